import { join } from 'node:path';
import { expect, test } from 'vitest';
import { formatRef } from '../../../shared/model/ref.ts';
import { scratch, workdirOf } from '../../support/cases.ts';
import { open, openCase, spell } from './support.ts';

const ecs = await openCase('ecs-worker-rename-with-scaling-alarm');
const asking = (run, ask, resource, ...path) => run.draw({ focus: { ask, resource, path } });

test('an unknown is traced to where it comes from, past the known values beside it', () => {
  const { sentence, roots, links } = asking(ecs, 'unknown', 'aws_appautoscaling_policy.shrink', 'resource_id');
  expect(roots.map(formatRef)).toEqual(['random_id.service.hex']);
  expect(sentence).toBe(
    'aws_appautoscaling_policy.shrink.resource_id is unknown because it comes from random_id.service.hex (known once replaced).',
  );
  expect(links.map(({ look }) => look)).toEqual(['unknown', 'unknown', 'unknown']);
});

test('an unknown that a provider computes is its own root', () => {
  expect(asking(ecs, 'unknown', 'random_id.service', 'hex').sentence).toMatch(
    /^random_id.service.hex is known only once random_id.service is replaced\./,
  );
});

test('a replacement is traced through other replacements to the change that forces it', () => {
  const { sentence, roots, cards } = asking(ecs, 'replacement', 'aws_appautoscaling_target.worker');
  expect(roots.map(formatRef)).toEqual(['random_id.service.keepers.generation']);
  expect(sentence).toBe(
    'aws_appautoscaling_target.worker is replaced because random_id.service.keepers.generation changes.',
  );
  expect(cards.map(({ action }) => action)).toEqual(['replace', 'replace', 'replace']);
});

test('a replacement is traced through replace_triggered_by', async () => {
  const change = (name, actions, after, more = {}) => ({
    address: `terraform_data.${name}`,
    mode: 'managed',
    type: 'terraform_data',
    name,
    provider_name: 'terraform.io/builtin/terraform',
    change: { actions, before: { input: 'old' }, after: { input: after }, after_unknown: {} },
    ...more,
  });
  const resource_changes = [
    change('release', ['update'], 'new'),
    change('server', ['delete', 'create'], 'old', { action_reason: 'replace_by_triggers' }),
  ];
  const run = await open(
    scratch({
      'plan.json': JSON.stringify({
        format_version: '1.2',
        terraform_version: '1.9.0',
        planned_values: {},
        resource_changes,
      }),
      'main.tf': `
        resource "terraform_data" "release" { input = "new" }
        resource "terraform_data" "server" {
          input = "old"
          lifecycle { replace_triggered_by = [terraform_data.release] }
        }`,
    }),
  );
  expect(asking(run, 'replacement', 'terraform_data.server').roots.map(formatRef)).toEqual(['terraform_data.release']);
});

test('readers are followed for as long as the value flows on', () => {
  const { sentence, links } = asking(ecs, 'readers', 'aws_ecs_cluster.render', 'name');
  expect(links.map(spell)).toEqual([
    'aws_ecs_cluster.render.name known aws_appautoscaling_target.worker.resource_id',
    'aws_appautoscaling_target.worker.resource_id unknown aws_appautoscaling_policy.shrink.resource_id',
  ]);
  expect(sentence).toBe(
    'aws_ecs_cluster.render.name is read by aws_appautoscaling_target.worker.resource_id, and through it by 1 other.',
  );
});

test.each([
  ['unknown', ['name'], 'aws_ecs_cluster.render.name is not unknown in this plan.'],
  ['replacement', [], 'This plan does not replace aws_ecs_cluster.render.'],
  ['readers', ['arn'], 'No resource in these files reads aws_ecs_cluster.render.arn.'],
])('a question about %s that has no answer says so', (ask, path, sentence) => {
  const graph = asking(ecs, ask, 'aws_ecs_cluster.render', ...path);
  expect(graph).toMatchObject({ sentence, roots: [], links: [], cards: [{ id: 'aws_ecs_cluster.render' }] });
});

test('a plan alone omits locals, and the answer admits it', async () => {
  const plan = await open(join(workdirOf('static-site-manifest'), 'plan.json'));
  expect(asking(plan, 'readers', 'aws_s3_bucket_object.page["pricing.html"]', 'etag').sentence).toMatch(
    /Without the configuration, edges may be missing\.$/,
  );
});

test('an item of a list is answered for as part of the list', async () => {
  const run = await openCase('acme-028');
  expect(asking(run, 'unknown', 'acme_network.mgmt', 'peers', 2).sentence).toMatch(
    /^acme_network.mgmt.peers\[2\] is part of peers, which is unknown/,
  );
});
