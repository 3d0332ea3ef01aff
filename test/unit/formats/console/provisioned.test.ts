import { expect, test } from 'vitest';
import { readConsole } from '../../../../shared/formats/console/read.ts';

const NESTED = `terraform_data.inner: Creating...

Error: Error in function call

Call to function "file" failed: function returned an inconsistent result.`;
const STARTED = `terraform_data.outer: Creating...\n${NESTED.replace(/^(?=.)/gm, 'terraform_data.outer (local-exec): ')}\n`;
const FAILED = `Error: local-exec provisioner error

  with terraform_data.outer,
  on main.tf line 2, in resource "terraform_data" "outer":
   2:   provisioner "local-exec" {

Error running command 'terraform apply': exit status 1. Output:
${NESTED.replace('returned an', 'returned\nan')}
`;
const boxed = (text: string) => `╷\n${text.replace(/^/gm, '│ ')}\n╵\n`;

const errorsIn = (text: string) =>
  readConsole(text, 'apply.txt').pieces.flatMap(({ diagnostics }) =>
    diagnostics.map(({ summary, breaches }) => [summary, breaches.length]),
  );

test("a provisioner's Terraform may fail in a healthy apply", () => {
  expect(errorsIn(`${STARTED}\nApply complete! Resources: 1 added, 0 changed, 0 destroyed.\n`)).toEqual([]);
});

test.each([
  ['bare', (text: string) => `${text}\n`],
  ['boxed', boxed],
])("a provisioner's %s error only quotes that failure, and the next error is ours", (_, frame) => {
  const own =
    'Error: Error in function call\n\nCall to function "file" failed: function returned an inconsistent result.';
  expect(errorsIn(`${STARTED}\n${frame(FAILED)}${frame(own)}`)).toEqual([
    ['local-exec provisioner error', 0],
    ['Error in function call', 1],
  ]);
});
