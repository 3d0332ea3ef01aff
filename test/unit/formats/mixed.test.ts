import { expect, test } from 'vitest';
import { readText } from '../../../shared/formats/read.ts';
import { piecesOf, readingOf, recorded } from '../../support/readings.ts';

const STREAM = recorded('shard-settings-rollout', 'apply.txt');
const [LOG, CONSOLE, STATE, PLAN] = ['debug.log', 'apply.txt', 'terraform.tfstate', 'plan.json'].map((file) =>
  recorded('acme-004', file),
);

const kinds = ({ pieces }) => pieces.map(({ is, form }) => (form ? `${form} ${is}` : is));
const lineAt = (text: string, { line }: { line?: number }) => text.split('\n')[line - 1];

test('a -json stream gives its plan, its operations and its error', () => {
  const reading = readText(STREAM, 'file');
  expect(reading).toMatchObject({ format: 'json-stream', tool: { name: 'terraform', version: '1.15.5' } });
  const actions = (plan) =>
    plan
      .changes()
      .flatMap(({ address, action }) => (action === 'no-op' ? [] : `${address} ${action}`))
      .sort();
  const exact = readText(recorded('shard-settings-rollout', 'plan.json'), 'plan.json');
  expect(actions(reading.pieces[0])).toEqual(actions(exact.pieces[0]));
  const [apply] = piecesOf(reading, 'apply');
  expect(apply).toMatchObject({
    outcome: 'failed',
    diagnostics: [{ resource: 'terraform_data.node[1]', breaches: [{ check: 'replan' }] }],
  });
  expect(new Set(apply.operations.map(({ status }) => status))).toEqual(new Set(['finished']));
});

const MESSAGES = STREAM.trim()
  .split('\n')
  .map((line) => JSON.parse(line));

test.each([
  ['gathered in an array', JSON.stringify(MESSAGES, null, 2)],
  ['spread out by jq', MESSAGES.map((message) => JSON.stringify(message, null, 2)).join('\n')],
  [
    'in another order of keys',
    MESSAGES.map((message) => JSON.stringify({ diagnostic: undefined, ...message })).join('\n'),
  ],
  ['behind a CI prefix', STREAM.replace(/^/gm, '[deploy] 10:00:01 ')],
])('messages are read when %s', (_, text) => {
  const reading = readText(text, 'file');
  expect(kinds(reading)).toEqual(['stream plan', 'stream apply']);
  expect(lineAt(text, piecesOf(reading, 'apply')[0].diagnostics[0].place)).toMatch(/"@level": ?"error"/);
});

test('a stream that is cut off says so', () => {
  const reading = readText(STREAM.slice(0, STREAM.indexOf('planned_change') + 80), 'file');
  expect(reading).toMatchObject({ pieces: [{ cutOff: true }], problems: [expect.stringContaining('cut off')] });
});

test('a paste of everything gives every piece, in order and at its own line', () => {
  const text = ['$ terraform show -json tfplan', PLAN, LOG, CONSOLE, '```', STATE, '```', STREAM].join('\n');
  const reading = readText(text, 'file');
  expect(kinds(reading)).toEqual([
    'json plan',
    'command',
    'command',
    'log apply',
    'text apply',
    'state',
    'stream plan',
    'stream apply',
  ]);
  expect(lineAt(text, piecesOf(reading, 'apply')[1].diagnostics[0].place)).toContain('Error: ');
});

test('a state that is cut off does not hide the error after it', () => {
  const reading = readText(`${STATE.slice(0, 2000)}\n${CONSOLE}`, 'file');
  expect(reading).toMatchObject({ pieces: [{ outcome: 'failed' }], problems: [expect.stringContaining('cut off')] });
});

test("a log too large to hold still yields the console's errors", async () => {
  const noise = '2024-05-01T10:00:00.123Z [TRACE] vertex "a_b.c": starting visit\n'.repeat(20_000);
  const reading = await readingOf(noise, noise, noise, noise, CONSOLE, noise);
  const [{ diagnostics }] = piecesOf(reading, 'apply');
  const [alone] = piecesOf(readText(CONSOLE, 'file'), 'apply')[0].diagnostics;
  expect(diagnostics).toMatchObject([{ breaches: alone.breaches, place: { line: alone.place.line + 80_000 } }]);
});

test("another program's log is not taken for Terraform's", () => {
  expect(readText('2024-05-01T10:00:00Z [INFO] listening\n{"@level":"info","@message":"ready"}\n', 'file').format).toBe(
    'other',
  );
});
