import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { gather } from '../../../electron/capture/gather.ts';
import { readInvocation } from '../../../electron/capture/invocation.ts';
import { scratch } from '../../support/cases.ts';

const NAMES = ['env', 'tfvars', 'file', 'flag', 'list'];
const output = Buffer.from('Apply complete! Resources: 0 added, 0 changed, 0 destroyed.\n');

test("a module outside the directory is read, and variables have Terraform's precedence", async () => {
  const top = scratch({
    'modules/m/main.tf': 'variable "all" {}\nresource "terraform_data" "x" { input = var.all }',
    'prod/main.tf': `${NAMES.map((name) => `variable "${name}" {}`).join('\n')}
      module "m" {
        source = "../modules/m"
        all    = join(" ", [var.env, var.tfvars, var.file, var.flag, var.list[1]])
      }`,
    'prod/.terraform/modules/modules.json': '{"Modules":[{"Key":"m","Source":"../modules/m","Dir":"../modules/m"}]}',
    'prod/terraform.tfvars': 'tfvars = "tfvars"\nfile = "tfvars"',
    'prod/z.auto.tfvars': 'file = "auto"',
    'vars/prod.json': '{"file": "file", "flag": "file"}',
  });
  onTestFinished(() => void vi.unstubAllEnvs());
  for (const name of NAMES) vi.stubEnv(`TF_VAR_${name}`, 'env');
  const flags = ['-var=file=flag', '-var-file=../vars/prod.json', '-var', 'flag=${a}="b"', '-var=list=["a", "b"]'];
  const invocation = readInvocation(['terraform', 'apply', ...flags], join(top, 'prod'));

  const { investigation } = await gather({ invocation, output, gaps: [] }, new Uint8Array(32));
  const input = investigation.scene.evaluator('planned').argument('module.m.terraform_data.x', 'input');
  expect(JSON.stringify(input.value)).toContain(JSON.stringify('env tfvars file ${a}="b" b'));
});
