import { expect, test } from 'vitest';
import { readConsole } from '../../../../shared/formats/console/read.ts';
import { appliesOf, finalPlanError, pasted, piecesOf, updateOf } from './reading.ts';

const kindsOf = (text: string) => piecesOf(text).map((piece) => piece.is);

test.each(['', 'Dear diary', 'Error: ENOENT\n    at main.js:1', '{"@level":"info","@message":"Error: x"}'])(
  'nothing is made of %j',
  (text) => expect(readConsole(text, 'file')).toBeUndefined(),
);

test('operations are followed to their end, or to the error that names them', () => {
  const [apply, ...others] = appliesOf(`aws_x.a: Destroying... [id=1]
aws_x.a: Destruction complete after 1s
aws_x.a: Creating...
module.m.aws_x.b[0]: Modifying... [id=2]
aws_x.c: Creating...
aws_x.c (local-exec): Error: only a script's
aws_x.c (local-exec): Error: words
aws_x.a: Still creating... [10s elapsed]

Error: denied

  on main.tf line 3, in resource "aws_x" "b":
   3: resource "aws_x" "b" {

aws_x.a: Creation complete after 11s [id=3]
Error: Process completed with exit code 1.
`);
  expect(others).toEqual([]);
  expect(apply.diagnostics).toMatchObject([{ summary: 'denied', resource: 'module.m.aws_x.b[0]' }]);
  expect(apply.operations).toMatchObject([
    { action: 'delete', status: 'finished', idBefore: '1' },
    { action: 'create', status: 'finished', idAfter: '3', line: 3 },
    { action: 'update', status: 'failed' },
    { action: 'create', status: 'started' },
  ]);
});

test('an apply of 0.11 keeps the diff that it printed', () => {
  const [{ operations, outcome }] = appliesOf('aws_x.y.0: Modifying... (ID: ab...yz)\n  size: "1" => "2"\n');
  expect(outcome).toBe('unrecorded');
  expect(operations[0].idBefore).toBeUndefined();
  expect(operations).toMatchObject([
    { address: 'aws_x.y[0]', replanned: { after: { members: { size: { value: '2' } } } } },
  ]);
});

test('reads before a plan are no apply, and a plan that fails has no operations', () => {
  const reads = 'data.aws_x.y: Reading...\ndata.aws_x.y: Read complete after 0s [id=1]\n';
  const heading = 'Terraform planned the following actions, but then encountered a problem:\n';
  const error = '╷\n│ Error: Invalid index\n╵\n';
  expect(kindsOf(reads + updateOf(''))).toEqual(['plan']);
  expect(piecesOf(reads + error)).toMatchObject([{ outcome: 'failed', operations: [] }]);
  expect(piecesOf(heading + updateOf('') + error)).toMatchObject([{ errored: true }, { operations: [] }]);
});

test('a thread gives its pieces in order, each post with its own versions', () => {
  const block = 'resource "aws_x" "a" {\n  script = <<EOF\n}\nEOF\n}\n\n# More\nlocals {\n  a = "}"\n}\n';
  const pieces = piecesOf(
    `Terraform v0.12.1\n+ provider.aws v2.0.0\n\nMy configuration:\n${block}\nIt gives\n` +
      `${finalPlanError('aws_x.a')}${finalPlanError('aws_x.b')}\nSame here.\n${finalPlanError('aws_x.c')}`,
  );
  expect(pieces).toMatchObject([
    { is: 'snippet', text: block, place: { line: 5 } },
    { diagnostics: [{}, {}], tool: { version: '0.12.1' }, providers: [{ name: 'aws', version: '2.0.0' }] },
    { diagnostics: [{ resource: 'aws_x.c' }], tool: undefined, providers: undefined },
  ]);
});

test('a plan in the old format does not take a newer version from another post', () => {
  const plan = '~ aws_x.y\n    a: "1" => "2"\n';
  expect(piecesOf(`Terraform v0.12.1\n\n${plan}`)).toMatchObject([{ tool: undefined }]);
  expect(piecesOf(`Terraform v0.11.1\n\n${plan}`)).toMatchObject([{ tool: { version: '0.11.1' } }]);
});

test('versions may follow the only error, or stand alone', () => {
  const versions = 'OpenTofu v1.8.0\non linux_amd64\n+ provider example.com/hashicorp/aws v5.1.0\n';
  const tool = { name: 'tofu', version: '1.8.0' };
  expect(appliesOf(finalPlanError('aws_x.a') + versions)).toMatchObject([
    { tool, providers: [{ namespace: 'hashicorp' }] },
  ]);
  expect(readConsole(versions, 'file')).toMatchObject({ tool, pieces: [] });
});

test('neither a state nor a plan without its address passes for configuration', () => {
  expect(kindsOf('# aws_x.y["a b"]:\nresource "aws_x" "y" {\n    id = "1"\n}\n')).toEqual([]);
  expect(readConsole(updateOf('').replace(/#.*/, ''), 'file')?.problems[0]).toMatch(
    /line 3 lacks the line with its address/,
  );
});

test("Terragrunt's units stay apart, and its recap is folded", () => {
  expect(piecesOf(pasted('terragrunt-two-units-opentofu.txt'))).toMatchObject([
    { unit: 'live/scheduler', diagnostics: [{}], tool: { name: 'tofu', terragrunt: true } },
    { unit: 'live/dns', diagnostics: [{}] },
  ]);
});

test('a session on one line gives its configuration, applies and plan', () => {
  const config = 'resource "aws_x" "y" { name = "${f("a = b")}" tags { a = 1 } }';
  const text = `Given \`\`\`hcl ${config} \`\`\` twice: \`\`\`console ${pasted('perpetual-legacy-plan.txt')} \`\`\``;
  expect(piecesOf(text.replace(/\s+/g, ' '))).toMatchObject([
    { text: 'resource "aws_x" "y" {\nname = "${f("a = b")}"\ntags {\na = 1\n}\n}\n' },
    { outcome: 'complete' },
    { is: 'plan', cutOff: undefined },
  ]);
});
