import { expect, test } from 'vitest';
import { applyText, COMPLETE, errorText, overviewOf, planText } from '../../support/diagnose.ts';

const UNKNOWN = '~ value = "a" -> (known after apply)';

/** An apply that changes a store as given, and then stops at the reader of one of its attributes. */
async function stopped(body: string, diff: string[], read = 'version', more = {}, type = 'x_store') {
  const plan = planText({ [`${type}.s`]: diff, 'x_app.a': ['~ size = 1 -> 2'] });
  const error = errorText('x_app.a', '.text: was cty.StringVal("1"), but now cty.StringVal("2")');
  const { findings, situation } = await overviewOf({
    'main.tf': `resource "${type}" "s" {\n${body}\n}\nresource "x_app" "a" {\n size = 2\n text = ${type}.s.${read}\n}`,
    'job.log': plan + applyText(`${type}.s`) + error,
    ...more,
  });
  expect(findings).toMatchObject([{ cause: 'missed-unknown' }]);
  return { advice: findings[0].advice, retries: situation.commands.some((line) => / apply\b/.test(line)) };
}

test('no retry is advised where the clock changes the origin in every run', async () => {
  const { advice, retries } = await stopped('value = timestamp()', [UNKNOWN]);
  expect(advice.workaround).toMatch(/timestamp\(\) at main.tf:2 changes x_store.s.value in every run/);
  expect(retries).toBe(false);
});

test('a clock in the tags does not keep a renamed object from settling', async () => {
  const diff = ['~ name = "a" -> "b"', '~ tags = {', '    ~ "At" = "a" -> (known after apply)', '  }'];
  expect((await stopped('name = "b"\ntags = { At = timestamp() }', diff, 'arn')).retries).toBe(true);
});

test('nor is one advised for a reader that the clock leaves behind without an error', async () => {
  const { situation } = await overviewOf({
    'main.tf': 'resource "x_store" "s" { value = timestamp() }\nresource "x_app" "a" { text = x_store.s.version }',
    'job.log':
      planText({ 'x_store.s': [UNKNOWN, '  version = "1"'] }) +
      applyText('x_store.s') +
      COMPLETE +
      planText({ 'x_store.s': [UNKNOWN, '  version = "2"'], 'x_app.a': ['~ text = "1" -> "2"'] }),
  });
  expect(situation).toMatchObject({ title: 'Always one apply behind', commands: [] });
});

test.each([
  ['2.9.0', true],
  ['2.10.0', false],
])('a known issue is cited to version %s only if that lacks the fix', async (version, isCited) => {
  const lock = { '.terraform.lock.hcl': `provider "example.com/hashicorp/helm" { version = "${version}" }` };
  const { advice } = await stopped(
    'wait = true',
    ['~ wait = false -> true'],
    'metadata[0].revision',
    lock,
    'helm_release',
  );
  expect(advice.knownIssue !== undefined).toBe(isCited);
});
