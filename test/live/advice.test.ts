// Each fault is brought about, and what is advised for it is done. An edit in words is made by hand.
import { cpSync } from 'node:fs';
import { expect, test } from 'vitest';
import { scratch } from '../support/cases.ts';
import { UNKNOWN } from './toy.ts';
import { item, SHELLS, user } from './user.ts';

const causesOf = ({ findings }) => findings.map(({ cause }) => cause);
const quoted = (text) => text.flatMap((piece) => piece.command ?? []);

const KEEPS_VERSION = { legacy: true, plan: (planned, prior) => ({ ...planned, version: prior?.version ?? UNKNOWN }) };
const READER =
  item('a', 'for_each = toset(["x y"])', 'value = "one"') + item('b', 'value = "${toy_item.a["x y"].version} one"');

test.each(Object.keys(SHELLS))('a missed unknown: planning again, then the origin first (%s)', async (shell) => {
  const me = await user('terraform', shell, READER, KEEPS_VERSION);
  await me.setUp();
  me.edit(/one/g, 'two');
  const answer = await me.apply();
  expect(causesOf(answer)).toEqual(['missed-unknown']);
  await me.type(answer.commands);
  await me.isSettled();

  me.edit(/two/g, 'three');
  await me.type(quoted(answer.findings[0].advice.prevention));
  await me.setUp();
  expect(me.items.get('b').value).toBe('3 three');
});

test('a reader that is one apply behind catches up', async () => {
  const me = await user('tofu', 'zsh', READER, KEEPS_VERSION);
  await me.setUp();
  me.edit('one', 'two');
  const { said, commands } = await me.apply();
  expect(said).toMatch(/^ONE APPLY BEHIND/);
  await me.type(commands);
  await me.isSettled();
});

test('a value that a missed unknown made invalid is told as that', async () => {
  const me = await user('tofu', 'bash', READER, KEEPS_VERSION);
  await me.setUp();
  me.faults.validate = ({ value }) => value === '2 two' && 'expected "value" to be odd';
  me.edit(/one/g, 'two');
  const answer = await me.apply();
  expect(causesOf(answer)).toEqual(['missed-unknown']);
  expect(answer.said).toContain('value was rejected');
  expect(answer.said).not.toContain('should recover');
});

test('a result in another form: untaint, and write it so', async () => {
  const me = await user('tofu', 'pwsh', item('a', 'count = 1', 'value = "Big"'), { keep: (v) => v.toLowerCase() });
  const answer = await me.apply();
  expect(causesOf(answer)).toEqual(['provider-result']);
  expect(answer.said).toMatch(/left tainted.*as the API returns it/);
  me.edit('Big', 'big');
  expect(await me.type(answer.commands)).toContain('No changes');
});

test('a read-only attribute is never to be written', async () => {
  const me = await user('terraform', 'bash', item('a'), { result: (stored) => ({ ...stored, version: UNKNOWN }) });
  const answer = await me.apply();
  expect(causesOf(answer)).toEqual(['unknown-after-apply']);
  expect(answer.said).toContain('left tainted');
  expect(answer.said).not.toMatch(/(set|write) version/i);
  expect(await me.type(answer.commands)).toContain('No changes');
});

test.each(['zsh', 'pwsh'])('an object that was lost is imported (%s)', async (shell) => {
  const me = await user('terraform', shell, item('a', 'for_each = toset(["k"])'), { result: () => null });
  const answer = await me.apply();
  expect(causesOf(answer)).toEqual(['read-after-write']);
  expect(await me.type(answer.commands, (line) => line.replace(/ ID\b/, ' a'))).toContain('No changes');
});

test('a plan against the configuration passes once the value is written so', async () => {
  const plan = (planned) => ({ ...planned, value: planned.value.toLowerCase() });
  const me = await user('tofu', 'bash', item('a', 'value = "Big"'), { plan });
  await me.record('plan.txt', 'plan');
  expect((await me.ask()).said).toMatch(/^PLAN FAILED.*value as the provider plans it/);
  me.edit('Big', 'big');
  await me.setUp();
});

test('a plan that differs once its input is known passes the second time', async () => {
  const plan = (planned, prior) =>
    prior && planned.value instanceof UNKNOWN.constructor ? { ...planned, version: prior.version } : planned;
  const me = await user('terraform', 'bash', item('a', 'value = "one"') + item('b', 'value = toy_item.a.version'), {
    plan,
  });
  await me.setUp();
  me.edit('one', 'two');
  const answer = await me.apply();
  expect(causesOf(answer)).toEqual(['unstable-replan']);
  await me.type(answer.commands);
  await me.isSettled();
});

const ignore = (name: string) => [/}\n$/, `lifecycle { ignore_changes = [${name}] }\n}\n`];

test.each([
  ['normalized', 'value = "Big"', (v) => v.toLowerCase(), /value as the API returns it/, ['Big', 'big']],
  ['reordered', 'value = jsonencode(["b", "a"])', () => '["a","b"]', /in the order/, ['"b", "a"', '"a", "b"']],
  ['not-persisted', 'value = "Big"', () => null, /Remove what the API does not keep/, ['value = "Big"', '']],
  ['normalized', 'secret = "Big"', (v) => v.toLowerCase(), /^(?!.*Write).*secret to ignore_changes/, ignore('secret')],
  ['not-persisted', 'secret = "Big"', () => null, /^(?!.*Remove).*secret to ignore_changes/, ignore('secret')],
  ['impure-input', 'value = uuid()', undefined, /value to ignore_changes/, ignore('value')],
])('%s, with %s, stops coming back', async (cause, argument, keep, advice, [from, to]) => {
  const me = await user('terraform', 'bash', item('a', argument), { legacy: true, keep });
  const answer = await me.apply({ replan: true });
  expect(causesOf(answer)).toEqual([cause]);
  expect(answer.said).toMatch(advice);
  me.edit(from, to);
  await me.isSettled();
});

test('a file that the apply rewrites is read anew by the next plan', async () => {
  const writer = item('a', 'provisioner "local-exec" { command = "printf new > stamp.txt" }');
  const me = await user('tofu', 'bash', writer + item('b', 'value = file("stamp.txt")', 'depends_on = [toy_item.a]'));
  me.write('stamp.txt', 'old');
  const answer = await me.apply();
  expect(causesOf(answer)).toEqual(['impure-input']);
  await me.type(answer.commands);
  await me.isSettled();
});

test('of two resources that write one object, one is kept', async () => {
  const rival = 'resource "toy_item" "rival" {\n  name = "site"\n  value = "two"\n  depends_on = [toy_item.site]\n}\n';
  const me = await user('terraform', 'bash', item('site', 'value = "one"') + rival, { overwrites: true });
  const answer = await me.apply({ replan: true });
  expect(causesOf(answer)).toEqual(['contested']);
  await me.type(quoted(answer.findings[0].advice.workaround));
  me.edit(rival, '');
  await me.setUp();
  await me.isSettled();
  expect(me.items.get('site').value).toBe('one');
});

test('without its depends_on, a data source is read in the plan', async () => {
  const read = 'data "toy_item" "old" {\n  name = "old"\n  depends_on = [toy_item.a]\n}\n';
  const main = item('a', 'value = uuid()') + read + item('b', 'value = data.toy_item.old.version');
  const me = await user('tofu', 'bash', main);
  me.items.set('old', { name: 'old', id: 'old', version: '7', value: null, secret: null });
  const answer = await me.apply({ replan: true });
  expect(answer.said).toContain('Drop the depends_on of data.toy_item.old');
  me.edit('depends_on = [toy_item.a]', '');
  expect(await me.run('plan')).not.toContain('toy_item.b will be');
});

test('a plan from another directory is made again in this one', async () => {
  const me = await user('terraform', 'bash', item('a', 'value = abspath("site")'));
  const elsewhere = scratch();
  cpSync(me.cwd, elsewhere, { recursive: true });
  await me.record('plan.txt', `-chdir=${elsewhere}`, 'plan', `-out=${me.cwd}/tfplan`);
  await me.record('apply.txt', 'apply', 'tfplan');
  const answer = await me.ask();
  expect(causesOf(answer)).toEqual(['environment']);
  await me.type(answer.commands);
  await me.isSettled();
});
