import { readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { formatValue, valueAt } from '../../../shared/model/value.ts';
import { copyOf, scratch, workdirOf } from '../../support/cases.ts';
import { investigationOf, isConfiguration, overviewOf, planText, stateText, verdicts } from '../../support/diagnose.ts';

const filesOf = ({ plans, applies, before, after, nextPlans }) => ({
  plans: plans.map(({ place }) => place.file),
  applies: applies.map(({ place }) => place.file),
  before: before?.place.file,
  after: after?.place.file,
  next: nextPlans.map(({ place }) => place.file),
});
const runsOf = async (dir) => (await investigationOf(dir)).scenes.map(({ run }) => filesOf(run));

test('content sorts the evidence, even against the file times', async () => {
  const dir = copyOf('storefront-certificate');
  [
    'replan.txt',
    'replan.json',
    'apply.txt',
    'terraform.tfstate',
    'terraform.tfstate.backup',
    'plan.json',
    'plan.txt',
    'tfplan',
  ].forEach((name, i) => utimesSync(join(dir, name), 1e9 + i, 1e9 + i));
  expect(await runsOf(dir)).toEqual([
    {
      plans: ['plan.json', 'tfplan', 'plan.txt'],
      applies: ['apply.txt', 'debug.log'],
      before: 'terraform.tfstate.backup',
      after: 'terraform.tfstate',
      next: ['replan.json', 'replan.txt'],
    },
  ]);
});

test('two states can share a serial', async () => {
  expect(await runsOf(workdirOf('ecs-worker-rename-with-scaling-alarm'))).toMatchObject([
    { before: 'terraform.tfstate.backup', after: 'terraform.tfstate' },
  ]);
});

test("after a retry, the backup is the failed run's result", async () => {
  expect((await runsOf(workdirOf('courier-account-rename'))).at(-1)).toMatchObject({
    before: undefined,
    after: 'terraform.tfstate.backup',
  });
});

test('an old plan, a newer state and a log of five commands are not compared across runs', async () => {
  const dir = copyOf(
    'static-site-manifest',
    (path) => isConfiguration(path) || /^(plan\.json|terraform\.tfstate|debug\.log)$/.test(path),
  );
  const state = JSON.parse(readFileSync(join(dir, 'terraform.tfstate'), 'utf8'));
  for (const { attributes } of state.resources
    .filter(({ type }) => type === 'aws_s3_bucket_object')
    .flatMap(({ instances }) => instances)) {
    Object.assign(attributes, { content: 'rewritten a week later', etag: 'another' });
  }
  writeFileSync(join(dir, 'terraform.tfstate'), JSON.stringify({ ...state, serial: state.serial + 9 }));
  const logOf = (name) => readFileSync(join(workdirOf(name), 'debug.log'), 'utf8');
  const lastCommand = (log) => log.slice(log.lastIndexOf('\n', log.lastIndexOf('Terraform version:')) + 1);
  writeFileSync(
    join(dir, 'debug.log'),
    logOf('intranet-firewall-ports') + logOf('storefront-certificate') + lastCommand(logOf('intranet-firewall-ports')),
  );

  const { scenes, overview } = await investigationOf(dir);
  expect(scenes.filter(({ run }) => run.plans.length > 0).map(({ run }) => filesOf(run))).toMatchObject([
    { applies: [], after: undefined },
  ]);
  expect(verdicts(overview)).toEqual([]);
});

test('what plan text hides is unchanged, and what it hides and changes is unrecorded', async () => {
  const dir = scratch({
    'plan.txt': planText({ 'x_db.a': ['~ size = 1 -> 2', '~ password = (sensitive value)'] }),
    'old.tfstate': stateText(1, { 'x_db.a': { size: 1, zone: 'a', password: 'before' } }),
  });
  const instance = (await investigationOf(dir)).scene.run.instances.get('x_db.a');
  const at = (stage) =>
    ['size', 'zone', 'password'].map((name) => formatValue(valueAt(instance.at(stage).value, [name])));
  expect([at('prior'), at('planned')]).toEqual([
    ['1', '"a"', '"before"'],
    ['2', '"a"', '(sensitive value)'],
  ]);
});

test('a victim that was never applied has no actual value', async () => {
  const victim = (await investigationOf(workdirOf('api-config-rollout'))).scene.run.instances.get(
    'null_resource.restart',
  );
  expect([victim.progress, victim.at('actual')]).toEqual(['failed', undefined]);
});

test('the configuration in a saved plan wins over files edited since', async () => {
  const dir = copyOf('static-site-manifest');
  writeFileSync(join(dir, 'main.tf'), '# all gone\n');
  expect((await overviewOf(dir)).findings).toMatchObject([
    { confidence: 'proven', via: ['local.inventory', 'local.fingerprint'] },
  ]);
});
