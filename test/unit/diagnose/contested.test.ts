import { expect, test } from 'vitest';
import { applyText, COMPLETE, overviewOf, planText, stateText, verdicts } from '../../support/diagnose.ts';

/** The verdicts when an apply of `applied` is followed by a plan with the given diff on the first of them. */
async function after(config, applied: string[], diff: string[]) {
  const first = planText(Object.fromEntries(applied.map((address) => [address, ['~ size = 1 -> 2']])));
  const log = first + applyText(...applied) + COMPLETE + planText({ [applied[0]]: diff });
  return verdicts(await overviewOf({ 'main.tf': config, 'job.log': log }));
}

const UNTAG = ['~ tags = {', '    - "Team" = "core" -> null', '  }'];
const NET = 'resource "x_net" "n" { size = 2 }\n';
const TAG = 'resource "x_tag" "t" {\n target = x_net.n.id\n value = "core"\n}';

test('a resource that tags another is its rival', async () => {
  expect(await after(NET + TAG, ['x_net.n', 'x_tag.t'], UNTAG)).toEqual([
    'perpetual-diff x_net.n contested likely x_tag.t.value',
  ]);
});

test('unless the apply left it alone', async () => {
  expect(await after(NET + TAG, ['x_net.n'], UNTAG)).toEqual([]);
});

test('one that has the same tag itself is none', async () => {
  const subnet = 'resource "x_subnet" "s" {\n net = x_net.n.id\n tags = { Team = "core" }\n}';
  expect(await after(NET + subnet, ['x_net.n', 'x_subnet.s'], UNTAG)).toEqual([]);
});

test('two kinds of attachment to a third resource are rivals', async () => {
  const config = `resource "x_policy" "p" {}
    resource "x_policy_attachment" "all" {\n policy = x_policy.p.arn\n users = ["ann"]\n}
    resource "x_user_attachment" "bob" {\n policy = x_policy.p.arn\n user = "bob"\n}`;
  const diff = ['~ users = [', '      "ann",', '    - "bob",', '  ]'];
  expect(await after(config, ['x_policy_attachment.all', 'x_user_attachment.bob'], diff)).toEqual([
    'perpetual-diff x_policy_attachment.all contested likely x_user_attachment.bob.user',
  ]);
});

test('a document is claimed whatever its layout', async () => {
  const config = `${NET}resource "x_net_policy" "p" {\n net = x_net.n.id\n policy = jsonencode({ allow = "all" })\n}`;
  const diff = [`~ policy = ${JSON.stringify('{ "allow": "all" }')} -> "none"`];
  expect(await after(config, ['x_net.n', 'x_net_policy.p'], diff)).toEqual([
    'perpetual-diff x_net.n contested likely x_net_policy.p.policy',
  ]);
});

test('the standalone half is the victim when the apply set the inline one', async () => {
  const config = 'resource "x_net" "n" { size = 22 }\nresource "x_size" "s" {\n net = x_net.n.id\n value = 5\n}';
  const next = (found) =>
    planText({ 'x_net.n': ['~ size = 5 -> 22'] }) +
    applyText('x_net.n') +
    COMPLETE +
    planText({ 'x_size.s': [`~ value = ${found} -> 5`] });
  expect(verdicts(await overviewOf({ 'main.tf': config, 'job.log': next(22) }))).toEqual([
    'perpetual-diff x_size.s contested likely x_net.n.size',
  ]);
  expect(verdicts(await overviewOf({ 'main.tf': config, 'job.log': next(23) }))).toEqual([]);
});

test('a resource of another kind is no rival for having the same name', async () => {
  const files = {
    'job.log':
      planText({ 'x_net.n': ['~ size = 1 -> 2'], 'x_table.t': ['~ size = 1 -> 2'] }) +
      applyText('x_net.n', 'x_table.t') +
      COMPLETE +
      planText({ 'x_net.n': ['~ size = 30 -> 2'] }),
    'after.tfstate': stateText(2, {
      'x_net.n': { id: 'shop', size: 2 },
      'x_table.t': { name: 'shop', size: 2, days: 30 },
    }),
  };
  expect(verdicts(await overviewOf(files))).toEqual([]);
});

test('the answer says what is overwritten already, and how to drop a rival without deleting the object', async () => {
  const { situation, findings } = await overviewOf({
    'main.tf': `${NET}resource "x_net_policy" "p" {\n net = x_net.n.id\n policy = "open"\n}`,
    'job.log':
      planText({ 'x_net_policy.p': ['~ policy = "shut" -> "open"'] }) +
      applyText('x_net_policy.p') +
      COMPLETE +
      planText({ 'x_net.n': ['~ policy = "open" -> "shut"'] }),
  });
  expect(situation.sentences).toContain('Applying x_net_policy.p has already overwritten x_net.n.policy.');
  expect(findings[0].advice.workaround).toMatch(/can delete the object.*state rm x_net_policy\.p/);
});

test('a plan that only puts back what the apply removed is no harm', async () => {
  const overview = await overviewOf({
    'main.tf': `${NET}resource "x_net_tags" "t" {\n net = x_net.n.id\n tags = { Team = "core" }\n}`,
    'job.log':
      planText({ 'x_net.n': UNTAG }) +
      applyText('x_net.n') +
      COMPLETE +
      planText({ 'x_net_tags.t': ['~ tags = {', '    + "Team" = "core"', '  }'] }),
  });
  expect(verdicts(overview)).toEqual(['perpetual-diff x_net_tags.t contested likely x_net.n.tags']);
  expect(overview.situation.title).toBe('A change keeps coming back');
  expect(overview.situation.sentences).toContain('Applying x_net.n has already overwritten x_net_tags.t.tags.');
});

const inside = (opening: string, lines: string[]) => [`~ ${opening} {`, ...lines.map((line) => `    ${line}`), '  }'];
const RESPELLED = ['~ "a.io/wait" = "60s" -> "1m"'];

test.each([
  ['a key of a map', inside('tags =', RESPELLED), 'add tags["a.io/wait"] to'],
  [
    'a key in metadata',
    inside('metadata', inside('annotations =', RESPELLED)),
    'add metadata[0].annotations["a.io/wait"] to',
  ],
  ['a block that may be of a set', inside('rule', ['~ wait = "60s" -> "1m"']), 'add rule to'],
])('ignore_changes is advised for no more than it takes: %s', async (_, diff, advice) => {
  const plan = planText({ 'x_net.n': diff });
  const { findings } = await overviewOf({ 'job.log': plan + applyText('x_net.n') + COMPLETE + plan });
  expect(findings[0].advice.workaround).toContain(advice);
});

test('a rival is ignored by its own key', async () => {
  const first = planText({ 'x_net.n': ['~ size = 1 -> 2'], 'x_tag.t': ['~ size = 1 -> 2'] });
  const log = first + applyText('x_net.n', 'x_tag.t') + COMPLETE + planText({ 'x_net.n': UNTAG });
  const { findings } = await overviewOf({ 'main.tf': NET + TAG, 'job.log': log });
  expect(findings[0].advice.workaround).toContain('put tags["Team"] in the ignore_changes of x_net.n');
});
