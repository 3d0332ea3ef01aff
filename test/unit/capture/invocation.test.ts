import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { readInvocation } from '../../../electron/capture/invocation.ts';

const read = (line: string, env = {}) => readInvocation(line.split(' '), resolve('/infra'), env);

test.each([
  ['terraform apply', 'terraform state pull'],
  ['terraform -chdir=prod destroy -var a=1', 'terraform -chdir=prod state pull'],
  ['C:\\bin\\terraform_1.5.7.exe apply', 'C:\\bin\\terraform_1.5.7.exe state pull'],
  ['tofu apply -var a=b=c --var-file=x.tfvars', 'tofu state pull'],
  ['terragrunt --log-level debug apply', 'terragrunt state pull'],
  ['terragrunt --some-new-option value apply', 'terragrunt state pull'],
  ['terraform.cmd apply', 'terraform.cmd state pull'],
  ['terragrunt run --working-dir app -- apply', 'terragrunt state pull --working-dir=app'],
  ['terragrunt run --all apply', undefined],
  ['terragrunt run-all apply', undefined],
  ['make apply', undefined],
  ['./terraform-deploy.sh apply', undefined],
  ['terraform plan -out apply', undefined],
  ['terraform workspace new apply', undefined],
])('the state of `%s` comes from `%s`', (line, pull) => {
  expect(read(line).state).toEqual(pull && { pull: pull.split(' ') });
});

test("-state and -state-out take the backend's place", () => {
  const [a, b] = ['a', 'b'];
  expect(read('terraform apply -state a').state).toEqual({ before: a, after: a });
  expect(read('terraform apply -state=a -state-out=b').state).toEqual({ before: a, after: b });
});

test.each([
  ['terraform apply -auto-approve tfplan', 'tfplan'],
  ['terraform -chdir=prod apply -parallelism 2 ../saved', '../saved'],
  ['terraform plan -out=tfplan', 'tfplan'],
  ['terraform apply -var-file prod.tfvars -target a.b', undefined],
])('the plan file of `%s` is %s', (line, path) => {
  expect(read(line).planFile).toBe(path);
});

test('the environment adds arguments, which those that were typed overrule', () => {
  const env = { TF_CLI_ARGS: '-var a=all', TF_CLI_ARGS_apply: `-var 'a=two words'`, TF_CLI_ARGS_plan: '-var a=plan' };
  const { variables } = read('terraform apply -var a=typed', env);
  expect(variables.map(({ value }) => value)).toEqual(['a=two words', 'a=all', 'a=typed']);
});
