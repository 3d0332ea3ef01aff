import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { diagnosisText } from '../../../electron/cli/terminal/diagnosis.ts';
import { exportReport } from '../../../shared/report/export.ts';
import { copyOf, scratch } from '../../support/cases.ts';
import { investigationOf, overviewOf, stateText } from '../../support/diagnose.ts';
import { analyse } from '../../support/reports.ts';

const boxed = (summary: string, ...body: string[]) =>
  ['╷', ...[`Error: ${summary}`, '', ...body].map((line) => `│ ${line}`), '╵', ''].join('\n');

function about(address: string, summary: string, ...detail: string[]) {
  const [type, name] = address.replace(/\[.*/, '').split('.').slice(-2);
  const block = `resource "${type}" "${name}"`;
  return boxed(summary, `  with ${address},`, `  on main.tf line 3, in ${block}:`, `   3: ${block} {`, '', ...detail);
}
const creating = (address: string, ...error: [string, ...string[]]) =>
  `${address}: Creating...\n${about(address, ...error)}`;

async function said(output: string, files = {}) {
  const { overview } = await investigationOf(scratch({ 'apply.txt': output, ...files }));
  return diagnosisText(overview, {}).replace(/\s+/g, ' ');
}

const ROLE = 'creating IAM Role (deploy): EntityAlreadyExists: Role with name deploy already exists.';

test.each([
  [
    'a name that is the import ID',
    creating('aws_iam_role.a', ROLE),
    /main.tf:3: .*to = aws_iam_role.a \+ id = "deploy"/,
  ],
  [
    'a name that is not',
    creating('aws_iam_policy.a', 'creating IAM Policy (deploy): EntityAlreadyExists'),
    /documentation of aws_iam_policy.*id = "ID"/,
  ],
  [
    'a release without import blocks',
    `Terraform v1.4.6\n${creating('aws_iam_role.a["x"]', ROLE)}`,
    /terraform import 'aws_iam_role.a\["x"\]' deploy/,
  ],
  ['an update that collides', `a_b.c: Modifying... [id=1]\n${about('a_b.c', 'name already exists')}`, /^(?!.*import)/],
  [
    'a lock that names no holder',
    boxed('Error acquiring the state lock', 'Error message: AccessDenied on the table'),
    /^(?!.*force-unlock).*AccessDenied on the table.*names no holder/,
  ],
  [
    'a state that was only printed',
    `a_b.c: Creating...\n${boxed('Failed to persist state to backend', 'the raw state data is printed above as a JSON object.')}`,
    /save it as errored.tfstate.*terraform state push errored.tfstate $/,
  ],
  [
    'a plan of other providers',
    boxed('Inconsistent dependency lock file', 'The given plan file was created with a different set'),
    /^THE SAVED PLAN IS STALE.*other versions/,
  ],
  [
    'a time-out without a state',
    creating('a_b.c', "timeout while waiting for state to become 'up' (timeout: 40m0s)"),
    /timed out after 40m00s.*may be in the state as tainted/,
  ],
  [
    'a provisioner without a state',
    creating('a_b.c', 'local-exec provisioner error', "Error running command 'x': exit status 2. Output: no disk"),
    /a_b.c was left tainted.*status 2. \| no disk.*terraform untaint a_b.c/,
  ],
  [
    'two interrupts',
    `a_b.c: Creating...\nInterrupt received.\nTwo interrupts received. Exiting immediately.\n${boxed('operation canceled')}`,
    /a_b.c may exist without being in the state.*interrupted twice/,
  ],
  [
    'a denied action',
    creating('a_b.c', 'AccessDenied: User: u is not authorized to perform: sqs:CreateQueue on resource'),
    /permission was denied.*allow it sqs:CreateQueue/,
  ],
  [
    'an error of no known kind',
    creating('a_b.c', 'the moon is full'),
    /a_b.c could not be created. \| the moon is full/,
  ],
  [
    'the crash of a provider that an old release calls its own',
    'a_b.c: Creating...\n\nError: rpc error: code = Unavailable desc = transport is closing\n\n!!!!!! TERRAFORM CRASH !!!!!!\n',
    /The provider a stopped answering while working on a_b.c/,
  ],
  ['a missing init', boxed('Module not installed', 'Run "terraform init".'), /^RUN FAILED.*terraform init Then/],
])('%s', async (_, output, wanted) => {
  expect(await said(output)).toMatch(wanted);
});

test('an error that may be of a plan is no stopped apply', async () => {
  const error = about('a_b.c', 'expected "size" to be at least 2');
  expect(await said(error)).toMatch(/^RUN FAILED/);
  expect(await said(`Planning failed. Terraform encountered an error.\n${error}`)).toMatch(/^PLAN FAILED/);
});

test('a crash is told once, with the calls that it cancelled', async () => {
  const trace = [
    'Stack trace from the terraform-provider-aws_v5.1.0_x5 plugin:\n\npanic: nil map\n\ngoroutine 1 [running]:',
    'github.com/hashicorp/terraform-provider-aws/internal/sqs.create(0x0)\n\tinternal/sqs/queue.go:9 +0x1\n',
  ];
  const errors = about('aws_x.a', 'Plugin did not respond') + about('aws_x.b', 'Request cancelled');
  const { situation } = await overviewOf({
    'apply.txt': `aws_x.a: Creating...\naws_x.b: Creating...\n${errors}\n${trace.join('\n')}`,
  });
  expect(situation.errors).toMatchObject([{ kind: 'crash', resources: ['aws_x.a', 'aws_x.b'], message: 'nil map' }]);
  expect(situation.errors[0].headline).toContain('5.1.0 crashed in sqs.create (queue.go:9)');
  expect(situation.untracked).toEqual(['aws_x.a', 'aws_x.b']);
});

test('errors without an address go to the destroys whose ids they quote', async () => {
  const started = 'a_b.c: Destroying... [id=one]\na_b.d: Destroying... [id=two]\n';
  const { situation, notices } = await overviewOf({
    'apply.txt': started + boxed('deleting (two): BucketNotEmpty') + boxed('deleting (one): AccessDenied'),
  });
  expect(situation.errors.map(({ kind, resources }) => `${kind} ${resources}`)).toEqual([
    'in-use a_b.d',
    'denied a_b.c',
  ]);
  expect(notices.map(({ kind, resource }) => `${kind} ${resource}`)).toEqual(['error a_b.d', 'error a_b.c']);
});

test.each([
  ['west', /a_b.old has that name too/],
  ['east', /import \{/],
])('a name that the state holds is imported only in another region (%s)', async (region, wanted) => {
  const body = `      + name   = "jobs"\n      + region = "${region}"`;
  const plan = `Terraform will perform the following actions:\n\n  # a_b.new will be created\n  + resource "a_b" "new" {\n${body}\n    }\n\nPlan: 1 to add, 0 to change, 0 to destroy.\n`;
  const state = stateText(1, { 'a_b.old': { id: '1', name: 'jobs', region: 'west' } });
  expect(await said(plan + creating('a_b.new', 'already exists'), { 'terraform.tfstate': state })).toMatch(wanted);
});

test('a remote backend is not asked to save a plan', async () => {
  const dir = copyOf('static-site-manifest', (path) => path !== 'tfplan');
  const { situation } = await overviewOf(dir);
  expect(situation.commands).toEqual(['terraform plan -out=retry', 'terraform apply retry']);
  writeFileSync(join(dir, 'backend.tf'), 'terraform {\n  backend "remote" {}\n}\n');
  expect((await overviewOf(dir)).situation.commands).toEqual(['terraform apply']);
  const unplanned = await overviewOf({ 'main.tf': 'terraform {\n  backend "remote" {}\n}\nresource "a_b" "c" {}\n' });
  expect(unplanned.missing.flatMap(({ commands }) => commands)).toEqual(['terraform plan -no-color > tfplan.txt']);
});

test('a public report keeps the words of an import block, and not its ID', async () => {
  const output = creating('aws_iam_role.a', ROLE.replaceAll('deploy', 'quillfeather'));
  const { bytes } = await exportReport(await analyse(scratch({ 'apply.txt': output })), { format: 'md' });
  const report = new TextDecoder().decode(bytes);
  expect(report).toMatch(/import \{\n\+ {3}to = aws_iam_role.a\n\+ {3}id = "/);
  expect(report).not.toContain('quillfeather');
});

test('a report tells the error, without its secrets', async () => {
  const output = creating(
    'a_b.c',
    'local-exec provisioner error',
    "Error running command 'x': exit status 2. Output: bad Walnut-Ferry-4471",
  );
  const main = 'variable "db_password" { default = "Walnut-Ferry-4471" }';
  const { bytes } = await exportReport(await analyse(scratch({ 'apply.txt': output, 'main.tf': main })), {
    format: 'md',
  });
  const report = new TextDecoder().decode(bytes);
  expect(report).toMatch(/^# Apply stopped[^]*provisioner of `a_b.c` exited[^]*terraform untaint a_b.c/);
  expect(report).not.toContain('Walnut');
});

test('output that breaks off names what was under way', async () => {
  const output = 'a_b.c: Creating...\na_b.c: Creation complete after 0s [id=1]\na_b.d: Creating...\nKilled\n';
  expect(await said(output)).toMatch(/a_b.d was still being worked on .* If the run was killed, the state may lack/);
});

test('a finished apply with a failed check block is not told as nothing wrong', async () => {
  const warning =
    'Warning: Check block assertion failed\n\n  on main.tf line 6, in check "c":\n   6:     condition = false\n\nNot two.\n';
  const output = `a_b.c: Creating...\na_b.c: Creation complete after 0s [id=1]\n\n${warning}\nApply complete! Resources: 1 added, 0 changed, 0 destroyed.\n`;
  expect(await said(output)).toMatch(/^APPLIED, WITH A FAILED CHECK: .* failed at main.tf:6/);
});
