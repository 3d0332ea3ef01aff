// What a paste alone, without its working directory, is good for.
import { describe, expect, test } from 'vitest';
import { applyText, errorText, overviewOf, planText, verdicts } from '../../support/diagnose.ts';

const paste = (...parts: string[]) => overviewOf({ 'paste.txt': parts.join('\n') });
const changed = (path: string, was: string, now: string) =>
  `${path}: was cty.StringVal(${JSON.stringify(was)}), but now cty.StringVal(${JSON.stringify(now)})`;
const resultText = (address: string, problem: string) =>
  `Error: Provider produced inconsistent result after apply\n\nWhen applying changes to ${address}, provider "x" produced an unexpected new value: ${problem}.\n`;
const said = ({ situation }) => situation.sentences.join(' ');

const TASK = 'arn:aws:ecs:eu-west-1:111122223333:task-definition/web:';
const SITE = '/subscriptions/0000/resourceGroups/a/providers/Microsoft.Web/sites/';
const element = (members: string) =>
  `.rule: planned set element cty.ObjectVal(map[string]cty.Value{${members}}) does not correlate with any element in actual`;

describe('the likeliest suspect', () => {
  test.each([
    [changed('.task', `${TASK}4`, `${TASK}5`), 'missed-unknown', /arn of some aws_ecs_task_definition/],
    [
      changed('.a', 'arn:aws:mq:eu-west-1:1:broker:x', 'arn:aws:mq:eu-west-1:1:broker:y'),
      'missed-unknown',
      /mq broker/,
    ],
    [changed('.a', `${SITE}one`, `${SITE}two`), 'missed-unknown', /Microsoft.Web\/sites/],
    [changed('.a', `${SITE}one`, `${SITE}one`.toLowerCase()), 'missed-unknown', /only in spelling/],
    [changed('.launch_template[0].version', '9', '10'), 'missed-unknown', /latest_version.*aws_launch_template/],
    [changed('.etag', 'a1'.repeat(16), 'b2'.repeat(16)), 'impure-input', /rebuilt/],
    [changed('.user_data', 'a1'.repeat(20), 'b2'.repeat(20)), 'missed-unknown', /digest/],
    [changed('.note', 'at 2025-01-02T03:04:05Z', 'at 2025-01-02T03:04:06Z'), 'impure-input', /clock/],
    ['.input[0].open: was null, but now cty.False', 'missed-unknown', /whole resource/],
    ['.open: was cty.False, but now null', 'unstable-replan', /default/],
    ['.size: was known, but now unknown', 'unstable-replan', /gave up/],
    ['.env: inconsistent values for sensitive attribute', 'missed-unknown', /hides both/],
    [element('"port":cty.NumberIntVal(1), "group":cty.UnknownVal(cty.String)'), 'unstable-replan', /group unknown/],
    [element('"group":cty.StringVal("sg-0123456789abcdef0")'), 'missed-unknown', /aws_security_group/],
  ])('for %s', async (problem, cause, reason) => {
    const [finding] = (await paste(errorText('x_app.a', problem))).findings;
    expect(finding).toMatchObject({ confidence: 'undetermined', cause: null });
    expect(finding.suspects[0]).toMatchObject({ cause, reason: expect.stringMatching(reason) });
  });

  test('is not an identifier that both values hold', async () => {
    const { findings } = await paste(errorText('x_app.a', changed('.text', `${TASK}4 red`, `${TASK}4 blue`)));
    expect(JSON.stringify(findings[0].suspects)).not.toContain('task_definition');
  });
});

describe('the rest of a paste', () => {
  const SIZE = '~ size = 1 -> 2';
  const error = errorText('x_app.a', changed('.url', 'https://old.example.test/a', 'https://new.example.test/a'));

  test('names the changed resource that held the old value', async () => {
    const plan = planText({ 'x_db.d': [SIZE, '  host = "old.example.test"'], 'x_db.e': [SIZE], 'x_app.a': [SIZE] });
    expect(verdicts(await paste(plan, applyText('x_db.d', 'x_db.e'), error))).toEqual([
      'inconsistent-plan x_app.a missed-unknown likely x_db.d.host',
    ]);
  });

  test('names the one updated resource of the type that the values have', async () => {
    const error = errorText('x_app.a', changed('.launch_template[0].version', '1', '2'));
    expect(verdicts(await paste(applyText('aws_launch_template.t', 'x_db.e'), error))).toEqual([
      'inconsistent-plan x_app.a missed-unknown likely aws_launch_template.t.latest_version',
    ]);
    const [{ cause, suspects }] = (await paste(applyText('aws_launch_template.t', 'aws_launch_template.u'), error))
      .findings;
    expect([cause, ...suspects.slice(0, 2).map(({ origin }) => origin.resource)]).toEqual([
      null,
      'aws_launch_template.t',
      'aws_launch_template.u',
    ]);
  });

  test('only suspects one in another module', async () => {
    const error = errorText('x_app.a', changed('.launch_template[0].version', '1', '2'));
    const [{ cause, suspects }] = (await paste(applyText('module.m.aws_launch_template.t'), error)).findings;
    expect([cause, suspects[0].origin.resource]).toEqual([null, 'module.m.aws_launch_template.t']);
  });

  test('rules out other resources where the plan changes none', async () => {
    const plan = planText({ 'x_app.a': ['~ policy = "a" -> (known after apply)'] });
    expect(verdicts(await paste(plan, errorText('x_app.a', '.open: was cty.False, but now null')))).toEqual([
      'inconsistent-plan x_app.a unstable-replan likely x_app.a.open',
    ]);
    const [{ cause, suspects }] = (
      await paste(plan, errorText('x_app.a', changed('.hash', 'a1'.repeat(16), 'b2'.repeat(16))))
    ).findings;
    expect([cause, ...suspects.map(({ cause }) => cause)]).toEqual([null, 'impure-input', 'unstable-replan']);
  });

  test('makes one story of two victims with one old value', async () => {
    const { findings } = await paste(
      errorText('x_app.a', changed('.task', `${TASK}4`, `${TASK}5`)),
      errorText('x_job.b', changed('.target', `run ${TASK}4`, `run ${TASK}5`)),
      errorText('x_job.c', changed('.target', 'red', 'blue')),
    );
    expect(findings.map(({ story }) => story === findings[0].story)).toEqual([true, true, false]);
  });
});

describe('pasted blocks', () => {
  const database = 'resource "x_db" "d" {\n  size = var.size\n}\n';
  const reader = (value: string) => `resource "x_app" "a" {\n  url = ${value}\n}\n`;
  const failure = (module: string) => errorText(`${module}.x_app.a`, changed('.url', 'a', 'b'));

  test.each(['module.m', 'module.m["k"]', 'module.a[1].module.m'])('are placed in %s', async (module) => {
    const overview = await paste(database, reader('x_db.d.host'), applyText(`${module}.x_db.d`), failure(module));
    expect(verdicts(overview)).toEqual([
      `inconsistent-plan ${module}.x_app.a missed-unknown likely ${module}.x_db.d.host`,
    ]);
    expect(overview.findings[0].hops.at(-1).line).toBe(6);
  });

  test('are joined by the call, where that was pasted too', async () => {
    const call = 'module "m" {\n  source = "git::https://example.test/m"\n  url = x_db.d.host\n}\n';
    const module = `variable "url" {}\n${reader('var.url')}`;
    expect(verdicts(await paste(database, call, module, applyText('x_db.d'), failure('module.m')))).toEqual([
      'inconsistent-plan module.m.x_app.a missed-unknown likely x_db.d.host',
    ]);
  });

  test("do not take a variable's default for what an unseen call passed", async () => {
    const module = `variable "url" {\n  default = "a"\n}\n${reader('var.url')}`;
    const [{ cause, grounds }] = (await paste(module, failure('module.m'))).findings;
    expect([cause, grounds[0]]).toEqual([null, 'These files do not hold all that url is made of.']);
  });
});

describe('an error that is cut off', () => {
  test('is never confirmed', async () => {
    const error = resultText('x_app.a', changed('.name', 'a', 'bcd'));
    const confidences = [error, error.split('cd"')[0]].map(async (text) => (await paste(text)).findings[0].confidence);
    expect(await Promise.all(confidences)).toEqual(['proven', 'likely']);
  });

  test('inside its attribute gets neither an attribute nor a cause', async () => {
    const { findings } = await paste(
      'resource "x_app" "a" {\n  input = 1\n}',
      errorText('x_app.a', '.input').split('put.')[0],
    );
    expect(findings).toMatchObject([{ resource: 'x_app.a', attributes: [], cause: null }]);
  });
});

test.each([
  ['x_app.a', changed('.name', 'a ', 'a'), /If you set name, write it as the API returns it/],
  ['x_app.a', '.labels: was cty.MapValEmpty(cty.String), but now null', /leave it out instead/],
  ['x_app.a', changed('.updated_at', '1', '2'), /coming back, upgrade the provider/],
  ['x_app.a', changed('.value', 'a', '***'), /coming back, upgrade the provider/],
  [
    'kubernetes_manifest.a',
    '.object.spec.labels: new element "a.io/b" has appeared',
    /sets spec.labels, .* computed_fields/,
  ],
  [
    'kubernetes_manifest.a',
    changed('.object.spec.cpu', '2000m', '2'),
    /Write spec.cpu as the cluster returns it.*computed_fields/,
  ],
])('the way past a result of %s: %s', async (address, problem, advice) =>
  expect((await paste(resultText(address, problem))).findings[0].advice.workaround).toMatch(advice),
);

test("a log's warning alone is no failure", async () => {
  const overview = await paste(
    '2025-03-04T09:12:44.031Z [WARN]  Provider "x" produced an invalid plan for x_app.a, but we are tolerating it because it is using the legacy plugin SDK.\n',
  );
  expect(overview).toMatchObject({ findings: [], situation: { tone: 'calm' } });
  expect(said(overview)).toMatch(/x_app.a .* tolerated/);
});

describe('a plan alone', () => {
  test('that only removes something may come back', async () =>
    expect(said(await paste(planText({ 'x_app.a': ['- owner = "controller" -> null'] })))).toMatch(
      /only removes x_app.a.owner.*ignore_changes/,
    ));

  test('that only renews a time may come from the clock', async () =>
    expect(
      said(await paste(planText({ 'x_app.a': ['~ at = "2025-01-02T03:04:05Z" -> (known after apply)'] }))),
    ).toMatch(/x_app.a.at .*timestamp\(\)/));

  test('that edits a value is not said to', async () =>
    expect(said(await paste(planText({ 'x_app.a': ['~ size = 1 -> 0'] })))).not.toMatch(/come back/));

  test('says what is replaced, and which postponed read is behind it', async () => {
    const plan = `
  # data.x_net.n will be read during apply
  # (depends on a resource or a module with changes pending)
 <= data "x_net" "n" {
      + id = (known after apply)
    }

  # x_app.a must be replaced
-/+ resource "x_app" "a" {
      ~ net_id = "n-1" -> (known after apply) # forces replacement
    }

Plan: 1 to add, 0 to change, 1 to destroy.`;
    expect(said(await paste(plan))).toMatch(
      /replaces x_app.a, forced by net_id. data.x_net.n .*depends_on.* x_app.a follows/,
    );
  });
});
