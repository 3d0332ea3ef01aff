import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { reviewText } from '../../../electron/cli/terminal/review.ts';
import { commentOf } from '../../../shared/report/comment.ts';
import { GITHUB_BODY_LIMIT } from '../../../shared/report/markdown.ts';
import { scratch } from '../../support/cases.ts';
import { created, destroyed, planned, updated } from '../../support/plans.ts';
import { partsIn, reviewIn } from '../../support/reviews.ts';

const changing = (before, after, sensitive?) =>
  planned('resource "x_a" "a" { text = var.text }', {
    'x_a.a': { ...updated({ text: before }, { text: after }), sensitive },
  });
const commentOn = async (dir) => commentOf(await partsIn(dir));
const base64 = (text: string) => Buffer.from(text).toString('base64');

test.each([
  ['JSON', '{"a":[{"port":80}],"b":1}', '{"b":1,"a":[{"port":81}]}', ['text → a[0].port', '80', '81']],
  ['YAML', 'name: web\nlimits:\n  cpu: 1\n', 'name: web\nlimits:\n  cpu: 2\n', ['text → limits.cpu', '1', '2']],
  ['a script', '#!/bin/sh\nstart old\nexit\n', '#!/bin/sh\nstart new\nexit\n', ['text', 'start old', 'start new']],
  ['base64', base64('#!/bin/sh\nstart old\n'), base64('#!/bin/sh\nstart new\n'), ['text', 'start old', 'start new']],
])('%s is shown by the part that differs', async (_, old, fresh, [attribute, before, after]) => {
  expect((await reviewIn(changing(old, fresh))).reasons[0].values).toMatchObject([{ attribute, before, after }]);
});

test('a comment holds nothing that Terraform hides or prints encoded, and no secret that it prints', async () => {
  const marked = await commentOn(changing({ plum: 'a' }, { pear: 'b' }, { text: true }));
  expect(marked).toContain('text = (sensitive value)');
  expect(marked).not.toMatch(/plum|pear/);
  expect(await commentOn(changing(base64('#!/bin/sh\nstart plum\n'), base64('#!/bin/sh\nstart pear\n')))).not.toMatch(
    /plum|pear/,
  );
  const printed = await commentOn(changing('user=a\npassword=Heron-8162-pear\n', 'user=b\npassword=Otter-5540-plum\n'));
  expect(printed).toContain('user=b');
  expect(printed).not.toMatch(/plum|pear/);
});

test('a saved plan alone gives a comment without values, since it does not mark all that is sensitive', async () => {
  const read = (name) => readFileSync(join(import.meta.dirname, '../../../examples/weekly-release', name));
  const alone = await commentOn(scratch({ tfplan: read('tfplan') }));
  expect(alone).toContain('No values are shown');
  expect(alone).not.toMatch(/retail|shop-orders/);
  expect(await commentOn(scratch({ tfplan: read('tfplan'), 'plan.txt': read('plan.txt') }))).toContain(
    '"retail"  (on 7)',
  );
});

test('a moved block says so where its key is masked', async () => {
  const [key, held] = ['["123456789012"]', { name: 'audit', account_id: '123456789012' }];
  const dir = planned(
    'resource "x_a" "new" {\n for_each = toset(["123456789012"])\n name = "audit"\n account_id = each.key\n}',
    {
      [`x_a.old${key}`]: destroyed(held),
      [`x_a.new${key}`]: created(held),
    },
  );
  expect(await commentOn(dir)).toMatch(/# A key is masked here.*\nmoved \{\n {2}from = x_a\.old\["masked-/);
});

test("users' text stays text", async () => {
  const key = '`</details> @everyone';
  const comment = await commentOn(planned('', { [`x_a.a[${JSON.stringify(key)}]`]: destroyed({}) }));
  const outsideCode = comment.replace(/(`+)[^]*?(?<!`)\1(?!`)/g, '');
  expect([comment.includes('@everyone'), outsideCode.includes('@everyone')]).toEqual([true, false]);
});

test('a huge plan fits a comment and a screen, and still names what loses data', async () => {
  const names = Array.from({ length: 1500 }, (_, i) => `x_thing.a_rather_long_name_for_a_block_number_${i}`);
  const parts = await partsIn(
    planned('', Object.fromEntries([...names, 'aws_db_instance.main'].map((name) => [name, destroyed({})]))),
  );
  for (const comment of [
    commentOf(parts),
    commentOf(
      Array(800)
        .fill(parts[0])
        .map((part, i) => ({
          ...part,
          unit: `unit-${i}`,
          review: { ...part.review, dangers: part.review.dangers.slice(0, 1), reasons: [], changes: [] },
        })),
    ),
  ]) {
    expect(comment.length).toBeLessThanOrEqual(GITHUB_BODY_LIMIT);
    expect(comment).toContain('1501 changes');
  }
  expect(commentOf(parts)).toContain('**Loses data:** `aws_db_instance.main`');
  const screen = reviewText(parts, {});
  expect(screen.split('\n').length).toBeLessThanOrEqual(41);
  expect(screen).toContain('LOSES DATA aws_db_instance.main');
});
