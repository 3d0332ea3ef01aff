import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { storedValueOf } from '../../shared/browse/attributes.ts';
import { copyOf } from '../../shared/browse/table.ts';
import { scratch } from '../support/cases.ts';
import { investigationOf } from '../support/diagnose.ts';
import { init, succeed, TOOLS } from './support.ts';

const declared = (name: string) =>
  `resource "terraform_data" "${name}" { for_each = toset(["plain", "a \\"$\${b}\\""]) }\n`;

test.each(TOOLS)('%s takes the import and moved blocks that are copied from a state', async (tool) => {
  const cwd = scratch({ 'main.tf': declared('old') });
  init(tool, cwd);
  succeed(tool, cwd, ['apply', '-auto-approve']);
  const { resources, resource } = await investigationOf(cwd);
  const rows = resources().map((summary) => ({ summary, value: storedValueOf(resource(summary.address)) }));
  const planWith = (configuration: string) => {
    writeFileSync(join(cwd, 'main.tf'), configuration);
    return succeed(tool, cwd, ['plan', '-no-color']);
  };

  const moved = planWith(
    declared('new') + copyOf(rows, [], 'moved').replaceAll('to   = terraform_data.old', 'to = terraform_data.new'),
  );
  expect(moved.match(/has moved to/g)).toHaveLength(2);
  expect(moved).toContain('0 to add, 0 to change, 0 to destroy');

  rmSync(join(cwd, 'terraform.tfstate'));
  expect(planWith(declared('old') + copyOf(rows, [], 'import'))).toContain('2 to import, 0 to add');
});
