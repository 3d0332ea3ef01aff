import { expect, test } from 'vitest';
import { scratch } from '../../support/cases.ts';
import {
  applyText,
  COMPLETE,
  errorText,
  investigationOf,
  overviewOf,
  planText,
  stateText,
  verdicts,
} from '../../support/diagnose.ts';

const SIZE = ['~ size = 1 -> 2'];
const FAILURE = errorText('x_app.a', '.text: was cty.StringVal("1"), but now cty.StringVal("2")');

test('an old object that a failed replacement deposed is not destroyed', async () => {
  const plan = planText({ 'x_app.a': SIZE })
    .replace('will be updated in-place\n  ~', 'must be replaced\n+/-')
    .replace('0 to add, 1 to change, 0', '1 to add, 0 to change, 1');
  const state = stateText(2, { 'x_app.a': { size: 1 } }).replace('"attributes"', '"deposed":"5a1f57bc",$&');
  const { situation } = await overviewOf({ 'job.log': plan + FAILURE, 'after.tfstate': state });
  expect(situation).toMatchObject({ failed: ['x_app.a'], destroyed: [] });
});

test('the retry recalls the options that a log shows, without their values', async () => {
  const args =
    '2026-01-01T00:00:00.000Z [INFO]  CLI args: []string{"terraform", "apply", "-var", "key=hunter2", "-var-file=a.tfvars"}';
  const error = '2026-01-01T00:00:01.000Z [ERROR] vertex "x_app.a" error: Provider produced inconsistent final plan';
  const walk = '2026-01-01T00:00:00.500Z [DEBUG] Starting graph walk: walkApply';
  const { situation } = await overviewOf({ 'job.log': FAILURE, 'debug.log': [args, walk, error, ''].join('\n') });
  expect(situation.sentences.at(-1)).toBe('Give the plan the same -var and -var-file options as before.');
});

test('ids that the apply changed do not make its state a later one', async () => {
  const rename = (name) => [`  id = "${name}1"`, `~ name = "${name}1" -> "${name}2"`];
  const { scene } = await investigationOf(
    scratch({
      'job.log':
        planText({ 'x_user.a': rename('a'), 'x_user.b': rename('b'), 'x_db.d': SIZE }) +
        applyText('x_user.a', 'x_user.b', 'x_db.d').replace(
          /x_user\.(.): Modifications.*/g,
          (line, name) => `${line} [id=${name}2]`,
        ),
      'after.tfstate': stateText(2, {
        'x_user.a': { id: 'a2', name: 'a2' },
        'x_user.b': { id: 'b2', name: 'b2' },
        'x_db.d': { size: 2 },
      }),
    }),
  );
  expect(scene.run).toMatchObject({ after: { serial: 2 }, superseded: false });
});

test('a plan that undoes drift does not make the old state the new one', async () => {
  const update = (before, after) => [
    { address: 'x_db.d', mode: 'managed', type: 'x_db', name: 'd', change: { actions: ['update'], before, after } },
  ];
  const [saved, drifted] = [
    { size: 1, rev: 1 },
    { size: 9, rev: 2 },
  ];
  const plan = {
    format_version: '1.2',
    terraform_version: '1.5.7',
    planned_values: {},
    resource_drift: update(saved, drifted),
    resource_changes: update(drifted, { size: 1, rev: 2 }),
  };
  const { scene } = await investigationOf(
    scratch({
      'plan.json': JSON.stringify(plan),
      'job.log': applyText('x_db.d'),
      '1.tfstate': stateText(1, { 'x_db.d': saved }),
      '2.tfstate': stateText(2, { 'x_db.d': { size: 1, rev: 3 } }),
    }),
  );
  expect(scene.run.after?.serial).toBe(2);
});

test('up to 0.11, a resource that only handed a changed value on is no origin', async () => {
  const diff = (key, value) =>
    `*terraform.InstanceDiff{Attributes:map[string]*terraform.ResourceAttrDiff{"actions.${key}":*terraform.ResourceAttrDiff{Old:"", New:"${value}"}}}`;
  const files = {
    'main.tf': `resource "x_user" "u" { name = "bob" }
      resource "x_topic" "t" { label = "new \${x_user.u.arn}" }
      resource "x_alarm" "a" { actions = ["\${x_topic.t.label}"] }`,
    'job.log': `Terraform will perform the following actions:

  ~ x_alarm.a
      actions.11: "" => "new arn:ann"

  ~ x_topic.t
      label: "old arn:ann" => "new arn:ann"

  ~ x_user.u
      name: "ann" => "bob"

Plan: 0 to add, 3 to change, 0 to destroy.
x_user.u: Modifying... (ID: u)
  name: "ann" => "bob"
x_user.u: Modifications complete after 0s (ID: u)
x_topic.t: Modifying... (ID: t)
  label: "old arn:ann" => "new arn:bob"
x_topic.t: Modifications complete after 0s (ID: t)

Error: Error applying plan:

* x_alarm.a: diffs didn't match during apply.

    Terraform Version: 0.11.14
    Resource ID: x_alarm.a
    Mismatch reason: attribute mismatch: actions.11
    Diff One (usually from plan): ${diff(11, 'new arn:ann')}
    Diff Two (usually from apply): ${diff(22, 'new arn:bob')}
`,
    'after.tfstate': stateText(2, {
      'x_user.u': { id: 'u', name: 'bob', arn: 'arn:bob' },
      'x_topic.t': { id: 't', label: 'new arn:bob' },
      'x_alarm.a': { actions: [] },
    }),
  };
  expect(verdicts(await overviewOf(files))).toEqual(['inconsistent-plan x_alarm.a missed-unknown likely x_user.u.arn']);
});

test('a data source that was read with the old value leaves its reader stale', async () => {
  const state = (n) =>
    stateText(n, {
      'x_db.d': { size: n, arn: `arn:${n}` },
      'x_document.d': { who: 'arn:1', json: 'allow arn:1' },
      'x_policy.p': { text: 'allow arn:1' },
    }).replace('"managed","type":"x_document"', '"data","type":"x_document"');
  const files = {
    'main.tf': `resource "x_db" "d" { size = 2 }
      data "x_document" "d" { who = x_db.d.arn }
      resource "x_policy" "p" { text = data.x_document.d.json }`,
    'job.log':
      planText({ 'x_db.d': SIZE }) +
      applyText('x_db.d') +
      COMPLETE +
      planText({ 'x_policy.p': ['~ text = "allow arn:1" -> "allow arn:2"'] }),
    '1.tfstate': state(1),
    '2.tfstate': state(2),
  };
  expect(verdicts(await overviewOf(files))).toEqual(['stale-value x_policy.p missed-unknown likely x_db.d.arn']);
});
