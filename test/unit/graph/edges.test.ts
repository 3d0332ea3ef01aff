import { join } from 'node:path';
import { expect, test } from 'vitest';
import { formatHop } from '../../../shared/model/ref.ts';
import { copyOf, workdirOf } from '../../support/cases.ts';
import { open, openCase, spell, stateOf, upTo } from './support.ts';

test('edges join attributes, through modules and locals', async () => {
  const { edges } = await openCase('ledger-table-consumers');
  expect(edges.map(spell).sort()).toEqual([
    'module.auditor.aws_iam_role.this.id known module.auditor.aws_iam_role_policy.this.role',
    'module.ledger.aws_dynamodb_table.this.arn known module.auditor.aws_iam_role_policy.this.policy',
    'module.ledger.aws_dynamodb_table.this.stream_arn missed module.auditor.aws_iam_role_policy.this.policy',
  ]);
  const namesFrom = (attribute) => edges.find(({ from }) => from.path[0] === attribute).hops.map(formatHop);
  const onward = [
    'local.ledger_arns',
    'module.auditor.var.resources',
    'module.auditor.local.statement',
    'module.auditor.aws_iam_role_policy.this.policy',
  ];
  expect(namesFrom('stream_arn')).toEqual(['module.ledger.output.feed', ...onward]);
  expect(namesFrom('arn')).toEqual(['module.ledger.output.arn', ...onward]);
});

test('an edge ends at the member that reads it, and comes from the one instance that is read', async () => {
  const { source } = await openCase('shard-settings-rollout');
  expect(source.edgesInto('terraform_data.node[1]').map(spell).sort()).toEqual([
    'aws_cloudwatch_log_group.shard[1].name known terraform_data.node[1].input.logs',
    'aws_ssm_parameter.shard[1].name known terraform_data.node[1].input.settings',
    'aws_ssm_parameter.shard[1].version missed terraform_data.node[1].input.settings',
  ]);
});

test('an unknown that propagated and a depends_on have looks of their own', async () => {
  expect((await openCase('billing-api-release')).edges.map(spell)).toContain(
    'aws_ssm_parameter.settings.version unknown null_resource.restart.triggers.settings',
  );
  expect((await openCase('uploads-bucket-access')).edges.map(spell)).toContain(
    'aws_s3_bucket.uploads order aws_cloudwatch_log_group.uploads',
  );
});

test('a plan alone gives the edges that its references record', async () => {
  const { edges } = await open(join(workdirOf('billing-api-release'), 'plan.json'));
  expect(edges.map(spell)).toContain('aws_ssm_parameter.settings.version unknown null_resource.restart.triggers');
  expect(edges.map(spell)).toContain('aws_s3_bucket.notes.id known aws_s3_bucket_object.notes.bucket');
});

test('a state alone gives its dependencies, without those that others imply', async () => {
  const { edges } = await open(copyOf('billing-api-release', (path) => path === 'terraform.tfstate'));
  expect(edges.map(spell).sort()).toEqual([
    'aws_s3_bucket.notes order aws_s3_bucket_object.notes',
    'aws_s3_bucket_object.notes order null_resource.restart',
    'aws_ssm_parameter.settings order null_resource.restart',
  ]);
});

test('a dependency stays within its own instance of a module', async () => {
  const { edges } = await open(
    stateOf(
      ['module.m["a"]', 'module.m["b"]'].flatMap((module) => [
        [module, 'first', [undefined]],
        [module, 'second', [undefined], ['module.m.demo_item.first']],
      ]),
    ),
  );
  expect(edges.map(spell)).toEqual([
    'module.m["a"].demo_item.first order module.m["a"].demo_item.second',
    'module.m["b"].demo_item.first order module.m["b"].demo_item.second',
  ]);
});

test('many instances that wait for many start their edges at the group, open or closed', async () => {
  const { edges, draw } = await open(
    stateOf([
      [undefined, 'first', upTo(200)],
      [undefined, 'second', upTo(200), ['demo_item.first']],
    ]),
  );
  expect(edges).toHaveLength(200);
  for (const expanded of [[], ['demo_item.first']]) {
    expect(draw({ scope: 'everything', expanded }).links).toMatchObject([
      { tail: { node: 'demo_item.first' }, head: { node: 'demo_item.second' }, count: 200 },
    ]);
  }
});
