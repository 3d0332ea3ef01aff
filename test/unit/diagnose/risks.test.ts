import { utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { groupRisks } from '../../../shared/explain/risks.ts';
import { formatRef } from '../../../shared/model/ref.ts';
import { formatText } from '../../../shared/model/text.ts';
import { copyOf, scratch } from '../../support/cases.ts';
import { investigationOf, isConfiguration, planText } from '../../support/diagnose.ts';

const beforeApply = (path) => isConfiguration(path) || /^(tfplan|plan\.txt|.*\.backup)$/.test(path);
async function risksOf(name) {
  const dir = copyOf(name, beforeApply);
  // A state that is fetched after planning is the newest file.
  utimesSync(join(dir, 'terraform.tfstate.backup'), 4e9, 4e9);
  const investigation = await investigationOf(dir);
  expect(investigation.scene.run.outcome).toBe('not-applied');
  return investigation.risks();
}

test.each([
  [
    'ecs-worker-rename-with-scaling-alarm',
    'aws_appautoscaling_policy.shrink.arn',
    /embeds the old value of resource_id/,
  ],
  ['ledger-table-consumers', 'module.ledger.aws_dynamodb_table.this.stream_arn', /turns on stream_enabled/],
  ['static-site-manifest', 'aws_s3_bucket_object.page["pricing.html"].etag', /follows its object's content/],
  ['api-config-rollout', 'aws_ssm_parameter.settings.version', /known for this/],
  ['search-generation-record', 'kubernetes_deployment_v1.indexer.metadata[0].generation', /changes spec/],
  ['payroll-rotation-date', 'vault_kv_secret_v2.bank["live"].metadata.created_time', /known for this/],
])('%s is foreseen, and nothing else', async (name, origin, reason) => {
  const risks = await risksOf(name);
  expect(risks.map((risk) => formatRef(risk.origin))).toEqual([origin]);
  expect(formatText(risks[0].reason)).toMatch(reason);
  expect(risks[0].likely).toBe(true);
});

test('a reader without a change would go stale, and one that ignores it would not', async () => {
  expect(await risksOf('pricing-rules-publish')).toMatchObject([
    { victims: ['aws_ssm_parameter.checkout'], silent: ['aws_ssm_parameter.checkout'] },
  ]);
});

test.each(['billing-api-release', 'search-fleet-image-update'])('%s is left in peace', async (name) => {
  expect(await risksOf(name)).toEqual([]);
});

test('an attribute with nothing against it is a risk once it has surprised', async () => {
  const dir = scratch({
    'main.tf': 'resource "x_db" "a" { size = 2 }\nresource "x_app" "b" { host = x_db.a.endpoint }',
    'plan.txt': planText({ 'x_db.a': ['~ size = 1 -> 2'] }),
  });
  const memory = { surprises: [{ resource: 'x_db.a', path: ['endpoint'] }], recurring: [] };
  expect((await investigationOf(dir)).risks()).toEqual([]);
  expect((await investigationOf(dir, { memory })).risks()).toMatchObject([
    { origin: memory.surprises[0], victims: ['x_app.b'] },
  ]);
});

test('an ARN embeds a path, and a data source hands it on', async () => {
  const dir = scratch({
    'main.tf': `resource "x_user" "u" { path = "/ops/" }
      data "x_document" "d" { who = x_user.u.arn }
      resource "x_policy" "p" { text = data.x_document.d.json }`,
    'plan.txt': planText({ 'x_user.u': ['  arn = "arn:x:user/ann"', '~ path = "/" -> "/ops/"'] }),
  });
  expect((await investigationOf(dir)).risks()).toMatchObject([{ origin: { path: ['arn'] }, silent: ['x_policy.p'] }]);
});

const risksIn = async (config: string, changes: Record<string, string[]>) =>
  (await investigationOf(scratch({ 'main.tf': config, 'plan.txt': planText(changes) }))).risks();
const named = (risks) => risks.map(({ origin, likely }) => `${formatRef(origin)} ${likely ? 'likely' : 'possible'}`);

test('a counter inside a block that the user writes is a risk, and its neighbours are none', async () => {
  const config = `resource "x_map" "m" {\n metadata { name = "m" }\n data = "b"\n}
    resource "x_app" "a" { stamps = [x_map.m.metadata[0].resource_version, x_map.m.metadata[0].uid, x_map.m.metadata[0].name] }`;
  expect(named(await risksIn(config, { 'x_map.m': ['~ data = "a" -> "b"'] }))).toEqual([
    'x_map.m.metadata[0].resource_version likely',
  ]);
});

test('a label moves a count of writes, and no generation', async () => {
  const config = `resource "x_map" "m" {\n metadata { labels = { team = "b" } }\n}
    resource "x_app" "a" { stamps = [x_map.m.metadata[0].resource_version, x_map.m.metadata[0].generation] }`;
  const diff = ['~ metadata {', '    ~ labels = {', '        ~ "team" = "a" -> "b"', '      }', '  }'];
  expect(named(await risksIn(config, { 'x_map.m': diff }))).toEqual(['x_map.m.metadata[0].resource_version likely']);
});

test.each(['13.1', ''])('the version "%s" counts no writes', async (version) => {
  const config = 'resource "x_db" "d" { size = 2 }\nresource "x_app" "a" { on = x_db.d.engine_version }';
  expect(await risksIn(config, { 'x_db.d': [`  engine_version = "${version}"`, '~ size = 1 -> 2'] })).toEqual([]);
});

test('risks are ranked by their evidence, and grouped by block', async () => {
  const config = `resource "x_db" "a" {\n count = 2\n size = 2\n}
    resource "x_file" "z" { content = "b" }
    resource "x_app" "a" { on = [x_db.a[*].revision, x_file.z.etag] }`;
  const size = ['~ size = 1 -> 2'];
  const risks = await risksIn(config, { 'x_db.a[0]': size, 'x_db.a[1]': size, 'x_file.z': ['~ content = "a" -> "b"'] });
  expect(risks).toHaveLength(3);
  expect(named(groupRisks(risks))).toEqual(['x_file.z.etag likely', 'x_db.a.revision possible']);
});
