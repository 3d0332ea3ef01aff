import { describe, expect, test } from 'vitest';
import { readText } from '../../../shared/formats/read.ts';

const appliesOf = (text: string) => readText(text, 'out.txt').pieces.filter((piece) => piece.is === 'apply');
const errorsOf = (text: string) => appliesOf(text).flatMap(({ diagnostics }) => diagnostics);

const boxed = (summary: string, detail = '') =>
  ['╷', ...`Error: ${summary}\n\n${detail}`.split('\n').map((line) => `│ ${line}`), '╵', ''].join('\n');
const bare = (summary: string, detail = '') => `a_b.c: Creating...\n\nError: ${summary}\n\n${detail}\n`;
const message = (type: string, fields: object, time = '10:00:00') =>
  `${JSON.stringify({ '@level': 'info', '@module': 'terraform.ui', '@timestamp': `2025-01-02T${time}Z`, type, ...fields })}\n`;
const streamed = (summary: string, detail = '') =>
  message('diagnostic', { diagnostic: { severity: 'error', summary, detail } });
const logged = (...records: string[]) =>
  ['[INFO]  Terraform version: 1.9.8', ...records].map((text, i) => `2025-01-02T10:00:0${i}.000Z ${text}\n`).join('');

const LOCK = `Error message: locked
Lock Info:
  ID:        3e7a-90c4
  Path:
  Operation: OperationTypeApply
  Who:       ci@pool 7
  Version:   1.9.8
  Created:   2025-05-14 06:41:09.3 +0200 CEST
  Info:`;

describe.each([boxed, bare, streamed])('the kind of an error (%#)', (print) => {
  test.each([
    ['Provider produced inconsistent final plan', '', { is: 'inconsistency', check: 'replan', blames: 'provider' }],
    ['Provider produced invalid plan', '', { is: 'inconsistency', check: 'plan' }],
    [
      'Cycle: module.m["a, b"].a_b.c (destroy deposed 1a), module.m.var.v (expand, input), provider["h/n/aws"].west',
      '',
      {
        nodes: [
          { is: 'resource', address: 'module.m["a, b"].a_b.c', destroys: true, deposed: true },
          { is: 'var', module: [{ name: 'm' }], name: 'v' },
          { is: 'provider', name: 'aws.west' },
        ],
      },
    ],
    [
      'Invalid for_each argument',
      'The keys cannot be\ndetermined until apply.\n\nAlternatively, you could use -exclude=module.m.a_b.c to go on.',
      { is: 'instances', argument: 'for_each', why: 'unknown', block: 'module.m.a_b.c' },
    ],
    ['Invalid for_each argument', 'Sensitive values, or values derived from them, cannot.', { why: 'sensitive' }],
    ['Invalid count argument', 'The given "count" argument value is null.', { argument: 'count', why: 'invalid' }],
    [
      'Error acquiring the state lock',
      LOCK,
      { is: 'lock', id: '3e7a-90c4', who: 'ci@pool 7', since: '2025-05-14T06:41:09.3+02:00', path: undefined },
    ],
    ['A resource with the ID "/a/b" already exists - import it', '', { is: 'exists', id: '/a/b' }],
    ['creating IAM Role (worker): EntityAlreadyExists: no', '', { is: 'exists', id: undefined, name: 'worker' }],
    ['Failed to persist state to backend', 'It has been written to the file.', { is: 'unsaved', rescued: 'file' }],
    ['Saved plan is stale', '', { is: 'stale-plan' }],
    [
      'local-exec provisioner error',
      "Error running command 'make': exit status 3. Output: it already exists",
      { is: 'provisioner', type: 'local-exec', command: 'make', status: 3, output: 'it already exists' },
    ],
    ['Resource postcondition failed', 'Too late.', { is: 'condition', of: 'postcondition', message: 'Too late.' }],
    ['expected "cidr_block" to contain a network', '', { is: 'rejected', argument: 'cidr_block' }],
    ["timeout while waiting for state to become 'up' (timeout: 1h10m0s)", '', { is: 'timeout', seconds: 4200 }],
    ['execution halted', '', { is: 'interrupt' }],
    ['reading x: ExpiredToken: the token is expired, status code: 403', '', { is: 'credentials', expired: true }],
    ['AccessDenied: not authorized to perform: iam:PassRole.', '', { is: 'denied', action: 'iam:PassRole' }],
    ['deleting a bucket: BucketNotEmpty', '', { is: 'in-use' }],
  ])('%s', (summary, detail, failure) => {
    expect(errorsOf(print(summary, detail)).map((error) => error.failure)).toMatchObject([failure]);
  });

  test('is left open for other words', () => {
    expect(errorsOf(print('the moon is full')).map((error) => error.failure)).toEqual([undefined]);
  });

  test('a protected instance is named', () => {
    const detail = 'Resource module.m.a_b.c["x y"] has\nlifecycle.prevent_destroy set.';
    expect(errorsOf(print('Instance cannot be destroyed', detail))).toMatchObject([
      { resource: 'module.m.a_b.c["x y"]', failure: { is: 'prevented-destroy' } },
    ]);
  });
});

test('the errors of 0.11 have kinds too', () => {
  const list = `Error running plan: 2 error(s) occurred:

* module.m.a_b.c: a_b.c: value of 'count' cannot be computed
* a_b.d: the plan would destroy this resource, but it currently has lifecycle.prevent_destroy set to true.
`;
  expect(errorsOf(list)).toMatchObject([
    { failure: { is: 'instances', argument: 'count', why: 'unknown', block: 'module.m.a_b.c' } },
    { resource: 'a_b.d', failure: { is: 'prevented-destroy' } },
  ]);
});

test('a crash has its provider and the top frame of its own code, on the console and in a log', () => {
  const trace = [
    'panic: nil map',
    'goroutine 7 [running]:',
    'example.com/sdk.(*Data).Set(0x0)',
    '\texample.com/sdk/data.go:9 +0x1',
    'example.com/terraform-provider-parcel/route.flatten({0x0})',
    '\texample.com/terraform-provider-parcel/route/flatten.go:58 +0x2f4',
  ];
  const plugin = 'terraform-provider-parcel_v1.14.2';
  const printed = `Stack trace from the ${plugin} plugin:\n\n${trace.join('\n')}\n\nError: The ${plugin} plugin crashed!\n`;
  for (const text of [printed, logged(...trace.map((line) => `[DEBUG] provider.${plugin}: ${line}`))])
    expect(errorsOf(text).map(({ failure }) => failure)).toEqual([
      {
        is: 'crash',
        provider: { name: 'parcel', version: '1.14.2' },
        panic: 'nil map',
        frame: { call: 'route.flatten', place: { file: 'flatten.go', line: 58 } },
      },
    ]);
});

test('the quoted source and its values are kept', () => {
  const snippet =
    '  on a.tf line 3, in module "m":\n   3:   count = a_b.c.n\n    ├───\n    │ a_b.c.n is a number, known only after apply';
  expect(errorsOf(boxed('Invalid count argument', snippet))[0].quotation).toMatchObject({
    block: 'module.m',
    code: '  count = a_b.c.n',
    values: [{ expression: 'a_b.c.n', value: { kind: 'unknown' } }],
  });
});

describe('a failed plan', () => {
  const REFRESH = 'a_b.c: Refreshing state... [id=1]\n';
  const failed = (text: string) => appliesOf(text).map(({ planFailed }) => Boolean(planFailed));

  test.each([
    `Planning failed. Terraform encountered an error while generating this plan.\n\n${boxed('no')}`,
    `$ tofu plan\n${boxed('no')}`,
    REFRESH + boxed('no'),
    'Error: Cycle: a_b.c, a_b.d\n',
    message('refresh_start', { hook: { resource: { addr: 'a_b.c' } } }) + streamed('no'),
    logged('[DEBUG] Starting graph walk: walkPlan', '[ERROR] vertex "a_b.c" error: no'),
  ])('is known as one (%#)', (text) => expect(failed(text)).toEqual([true]));

  test.each([
    boxed('no'),
    `${REFRESH}Plan: 1 to add, 0 to change, 0 to destroy.\n${boxed('no')}`,
    `${REFRESH}...\n${boxed('creating a thing: no')}`,
    logged('[DEBUG] Starting graph walk: walkApply', '[ERROR] vertex "a_b.c" error: no'),
  ])('is not assumed (%#)', (text) => expect(failed(text)).toEqual([false]));
});

describe('operations have their times', () => {
  const timed = { started: '2025-01-02T10:00:01Z', ended: '2025-01-02T10:01:04Z', seconds: 63 };

  test('from a CI log', () => {
    const text = `${timed.started} a_b.c: Creating...\n${timed.ended} a_b.c: Creation complete after 1m3s [id=1]\n`;
    expect(appliesOf(text)[0].operations).toMatchObject([timed]);
  });

  test('from the stream', () => {
    const hook = { resource: { addr: 'a_b.c' }, action: 'create' };
    const text = message('apply_start', { hook }, '10:00:01') + message('apply_errored', { hook }, '10:01:04');
    expect(appliesOf(text)[0].operations).toMatchObject([timed]);
  });

  test('from a log', () => {
    const text = logged('[DEBUG] a_b.c: applying the planned Create change', '[TRACE] vertex "a_b.c": visit complete');
    expect(appliesOf(text)[0].operations).toMatchObject([{ started: '2025-01-02T10:00:01.000Z', seconds: 1 }]);
  });

  test('as far as an interrupted one was seen to run', () => {
    const text = 'a_b.c: Creating...\na_b.c: Still creating... [id=1, 01m10s elapsed]\nInterrupt received.\n';
    expect(appliesOf(text)).toMatchObject([{ interrupted: 'once', operations: [{ status: 'started', seconds: 70 }] }]);
  });
});
