import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { untaint } from '../../shared/explain/advice/retry.ts';
import { formatCommand } from '../../shared/model/command.ts';
import { scratch } from '../support/cases.ts';
import { investigationOf, overviewOf } from '../support/diagnose.ts';
import { attempt, succeed } from './support.ts';

const ENV = { TG_TF_PATH: 'terraform', TG_NON_INTERACTIVE: 'true' };

/** Reads a file that its own apply rewrites, and so fails once. */
const STACK = `
variable "file" {}
resource "terraform_data" "writer" {
  provisioner "local-exec" { command = "echo new > '\${var.file}'" }
}
resource "terraform_data" "reader" {
  input      = file(var.file)
  depends_on = [terraform_data.writer]
}
`;
const UNIT = `
terraform { source = "../../stack" }
inputs = { file = "\${get_terragrunt_dir()}/note" }
`;

test('the commands for each failed unit recover it from the top of the tree', async () => {
  const units = ['live/a', 'live/b'];
  const dir = scratch({
    'stack/main.tf': STACK,
    ...Object.fromEntries(
      units.flatMap((unit) => [
        [`${unit}/terragrunt.hcl`, UNIT],
        [`${unit}/note`, 'old'],
      ]),
    ),
  });
  const failed = attempt('terragrunt', dir, ['run', '--all', '--', 'apply'], ENV);
  writeFileSync(join(dir, 'job.log'), failed.output);

  const { findings, situation } = await overviewOf(dir);
  expect(findings.map(({ unit, cause }) => [unit, cause])).toEqual(units.map((unit) => [unit, 'impure-input']));
  expect(situation.commands).toHaveLength(4);
  for (const line of situation.commands) succeed('sh', dir, ['-c', line], ENV);
  succeed('terragrunt', dir, ['run', '--all', '--', 'plan', '-detailed-exitcode'], ENV);
});

test('Terragrunt takes the advised untaint, for which it has no shortcut', async () => {
  const dir = scratch({
    'terragrunt.hcl': '',
    'main.tf': 'resource "terraform_data" "a" {\n  provisioner "local-exec" { command = "exit 1" }\n}\n',
  });
  writeFileSync(join(dir, 'job.log'), attempt('terragrunt', dir, ['apply', '-auto-approve'], ENV).output);
  const { scene } = await investigationOf(dir);
  succeed('sh', dir, ['-c', formatCommand(untaint(scene, 'terraform_data.a'))], ENV);
  succeed('terragrunt', dir, ['plan', '-detailed-exitcode'], ENV);
});
