import { createReadStream, existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { logRecords } from '../../../shared/formats/log/records.ts';
import { readText } from '../../../shared/formats/read.ts';
import { TextReader } from '../../../shared/formats/text.ts';
import { CASES, workdirOf } from '../../support/cases.ts';
import { piecesOf, recorded } from '../../support/readings.ts';

const logOf = (name: string) => readText(recorded(name, 'debug.log'), 'debug.log');
const read = (...lines: string[]) => readText(lines.join('\n'), 'log');
const exchangesOf = (reading) => piecesOf(reading, 'command').at(-1).exchanges;
const failedIn = (reading) =>
  new Set(
    piecesOf(reading, 'apply').flatMap(({ diagnostics }) =>
      diagnostics.filter(({ severity }) => severity === 'error').map(({ resource }) => resource),
    ),
  );

test.each(CASES.filter(({ workdir }) => existsSync(join(workdir, 'debug.log'))))(
  '$name: the log names the tool, and the same failures as the console',
  ({ name, tool }) => {
    const log = logOf(name);
    expect(log).toMatchObject({ format: 'debug-log', problems: [], tool: { version: tool.split(' ')[1] } });
    expect(piecesOf(log, 'command').every(({ args }) => args.length > 1)).toBe(true);
    expect(piecesOf(log, 'apply').map(({ form }) => form)).toEqual(['log']);
    expect(failedIn(log)).toEqual(failedIn(readText(recorded(name, 'apply.txt'), 'apply.txt')));
  },
);

test('a tolerated result is read into values, with the providers and phases', () => {
  const log = logOf('ledger-table-consumers');
  const [plan, apply] = piecesOf(log, 'command');
  expect([plan, apply].map(({ phases }) => phases.at(-1).name)).toEqual(['plan', 'apply']);
  expect(apply.providers).toMatchObject([{ namespace: 'hashicorp', name: 'aws', version: '3.74.1' }]);
  expect(piecesOf(log, 'apply')[0].tolerated[0].breaches[0]).toMatchObject({
    check: 'result',
    resource: 'module.ledger.aws_dynamodb_table.this',
    path: ['stream_arn'],
    planned: { value: '' },
  });
});

test('the two diffs of 0.11 are read, once', () => {
  const [{ diagnostics }] = piecesOf(logOf('ecs-worker-rename-with-scaling-alarm'), 'apply');
  expect(diagnostics).toMatchObject([{ attempts: { planned: {} }, breaches: [{ path: ['alarm_actions'] }] }]);
});

test("the mismatch lines of 0.6 get their module from the step's error", () => {
  const lines = [
    "a_b.c.0: diffs didn't match",
    'a_b.c.0: reason: attribute mismatch: name',
    "root.m.n: eval: *terraform.EvalCompareDiff, err: a_b.c.0: diffs didn't match during apply. This is a bug.",
  ];
  expect(failedIn(read(...lines.map((line) => `2016/04/22 20:57:34 [ERROR] ${line}`)))).toEqual(
    new Set(['module.m.module.n.a_b.c[0]']),
  );
});

test('only a trace shows that an operation finished', () => {
  const statuses = (name) => new Set(piecesOf(logOf(name), 'apply')[0].operations.map(({ status }) => status));
  expect(statuses('storefront-certificate')).toEqual(new Set(['finished']));
  expect(statuses('intranet-firewall-ports')).toEqual(new Set(['started']));
});

test("a request is paired with its response and that response's late body", () => {
  const put = exchangesOf(logOf('static-site-manifest')).find(({ operation }) => operation === 'ssm/PutParameter');
  expect(put).toMatchObject({
    status: 200,
    sent: expect.stringMatching(/^\{"Allowed.*\}$/),
    received: '{"Version": 2, "Tier": "Standard"}',
  });
  expect(exchangesOf(logOf('chat-webhook-setup')).map(({ operation }) => operation)).toContain('POST /webhooks');
});

const provider = (text: string) =>
  `2024-05-01T10:00:00.123+0200 [DEBUG] provider.terraform-provider-a_v1.0.0_x5: ${text}`;

test('records with fields are paired by their id, whatever their order', () => {
  const request = (id: string) =>
    provider(
      `HTTP Request Sent: rpc.service=S rpc.method=Put tf_req_id=${id} tf_rpc=ApplyResourceChange tf_resource_type=a_b http.request.body="{\\"n\\": \\"${id}\\"}" x=1`,
    );
  const response = (id: string) =>
    provider(
      `HTTP Response Received: rpc.service=S rpc.method=Put tf_req_id=${id}\n  http.response.body=\n  | <${id}>\n  | </${id}>\n   http.status_code=200`,
    );
  const started = '2024-05-01T10:00:00.123+0200 [DEBUG] a_b.c: applying the planned Update change';
  expect(exchangesOf(read(started, request('a'), request('b'), response('b'), response('a')))).toMatchObject([
    { operation: 'S/Put', resource: 'a_b.c', sent: '{"n": "a"}', received: '<a>\n</a>', status: 200 },
    { sent: '{"n": "b"}', received: '<b>\n</b>' },
  ]);
});

test('dumps without ids that overlap are marked as uncertain', () => {
  const request = provider('[DEBUG] API Request Details:\n---[ REQUEST ]---\nGET /x HTTP/1.1\n');
  const response = provider('[DEBUG] API Response Details:\n---[ RESPONSE ]---\nHTTP/2.0 404 Not Found\n\ngone');
  const exchanges = exchangesOf(read(request, response, request, request, response, response));
  expect(exchanges[0]).toMatchObject({ operation: 'GET /x', status: 404, received: 'gone' });
  expect(exchanges.map(({ uncertain }) => uncertain)).toEqual([undefined, true, true]);
});

test('where the chunks end makes no difference', () => {
  const text = recorded('api-group-in-new-subnets', 'debug.log');
  const reader = new TextReader('debug.log');
  for (let at = 0; at < text.length; at += 997) reader.push(text.slice(at, at + 997));
  expect(reader.finish()).toEqual(logOf('api-group-in-new-subnets'));
});

test.each([
  ['a CI prefix', (text: string) => text.replace(/^/gm, 'deploy\tApply\t2024-05-01T10:00:00.1234567Z ')],
  ['a Markdown quote', (text: string) => text.replace(/^/gm, '> ')],
  ['CR alone', (text: string) => text.replaceAll('\n', '\r')],
  ['trailing spaces', (text: string) => text.replace(/(?<=change)$/gm, '  ')],
  ['CRLF', (text: string) => text.replaceAll('\n', '\r\n')],
])('a log reads the same with %s', (_, frame) => {
  const applyOf = (text: string) => piecesOf(readText(text, 'log'), 'apply');
  const text = recorded('acme-010', 'debug.log');
  expect(applyOf(frame(text))).toEqual(applyOf(text));
});

test('records come in order, tied to their instance and their request', async () => {
  const records = [];
  for await (const batch of logRecords(
    createReadStream(join(workdirOf('ledger-table-consumers'), 'debug.log'), 'utf8'),
    'debug.log',
  ))
    records.push(...batch);
  const lines = records.map(({ line }) => line);
  expect(lines).toEqual(lines.toSorted((first, second) => first - second));
  expect(records.find(({ line }) => line === 1224)).toMatchObject({
    level: 'warn',
    resource: 'module.ledger.aws_dynamodb_table.this',
    text: expect.stringContaining('- .stream_label'),
  });
  const { http } = records.findLast(({ http }) => http?.role === 'response');
  expect(records.find(({ line }) => line === http.exchange).http.role).toBe('request');
});
