import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { formatRef } from '../../../shared/model/ref.ts';
import { leaves } from '../../../shared/model/value.ts';
import { CASES, copyOf, scratch, workdirOf } from '../../support/cases.ts';
import { open, openCase, spell } from './support.ts';

const ecs = await openCase('ecs-worker-rename-with-scaling-alarm');
const asking = (run, ask, resource, ...path) => run.draw({ focus: { ask, resource, path } });

test('an unknown is traced to where it comes from, past the known values beside it', () => {
  const { sentence, roots, links } = asking(ecs, 'unknown', 'aws_appautoscaling_policy.shrink', 'resource_id');
  expect(roots.map(formatRef)).toEqual(['random_id.service.keepers.generation']);
  expect(sentence).toBe(
    'aws_appautoscaling_policy.shrink.resource_id is unknown because it comes from random_id.service.hex (known once replaced). That is because random_id.service.keepers.generation changes.',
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
  expect(asking(run, 'replacement', 'terraform_data.server').roots.map(formatRef)).toEqual([
    'terraform_data.release.input',
  ]);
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
  ['readers', ['arn'], 'No resource or provider block in these files reads aws_ecs_cluster.render.arn.'],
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

test('an unknown is traced through a deferred data source to its depends_on', async () => {
  const run = await openCase('uploads-bucket-access');
  expect(asking(run, 'unknown', 'aws_iam_role_policy.uploader', 'policy').sentence).toMatch(
    /comes from data.aws_iam_policy_document.uploads.json .* deferred by the depends_on at main.tf:25\.$/,
  );
  expect(asking(run, 'unknown', 'data.aws_iam_policy_document.uploads', 'id').roots.map(formatRef)).toEqual([
    'data.aws_iam_policy_document.uploads.depends_on',
  ]);
});

test('an unknown is traced to a function, which gets a card', async () => {
  const run = await openCase('ticketing-deploy-stamps');
  const { sentence, cards, links } = asking(run, 'unknown', 'aws_cloudwatch_log_group.ticketing', 'tags');
  expect(sentence).toContain('comes from timestamp() at main.tf:14');
  expect(cards.map(({ title }) => title).sort()).toEqual(['ticketing', 'timestamp()']);
  expect(links).toHaveLength(1);
  // The provider planned the whole map as unknown.
  expect(asking(run, 'unknown', 'aws_cloudwatch_log_group.ticketing', 'tags', 'Team').sentence).toContain(
    'from timestamp()',
  );
});

test.each(CASES.filter((_, index) => index % 4 === 0))('every "Why?" in $name arrives', async ({ workdir }) => {
  const run = await open(workdir);
  const ends = run.resources.flatMap(({ address, action, stages: { planned } }) => {
    const unknowns = (planned ? leaves(planned.value) : []).filter(([, { kind }]) => kind === 'unknown');
    const answers = unknowns.map(([path]) => asking(run, 'unknown', address, ...path));
    return [...answers, ...(action === 'replace' ? [asking(run, 'replacement', address)] : [])].map(({ cards }) =>
      cards.flatMap(({ ports }) => ports.flatMap(({ role, remark }) => (role === 'root' ? [remark ?? 'untold'] : []))),
    );
  });
  const arrives = /^(changes|is new|is tainted|was named in|has no result until|is deferred by)/;
  expect(ends.filter((remarks) => remarks.length === 0 || !remarks.every((one) => arrives.test(one)))).toEqual([]);
});

test('a provider block and a count are readers too', async () => {
  const workdir = copyOf('api-config-rollout', (path) => path !== 'tfplan');
  writeFileSync(
    join(workdir, 'far.tf'),
    `provider "aws" {
      alias  = "far"
      region = aws_sns_topic.deploys.name
    }
    resource "aws_sqs_queue" "far" { provider = aws.far }
    resource "aws_sqs_queue" "each" { count = aws_sns_topic.deploys.id == "" ? 0 : 1 }`,
  );
  const run = await open(workdir);
  expect(asking(run, 'readers', 'aws_sns_topic.deploys', 'id').sentence).toContain('aws_sqs_queue.each[0].count');
  const { sentence, cards } = asking(run, 'readers', 'aws_sns_topic.deploys', 'name');
  expect(sentence).toBe('aws_sns_topic.deploys.name is read by provider.aws.far, and through it by 1 other.');
  expect(cards.map(({ title }) => title).sort()).toEqual(['deploys', 'far', 'provider.aws.far']);
});
