import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { blockOf } from '../../../shared/model/address.ts';
import { CASES } from '../../support/cases.ts';
import { disagreements, replay } from './replay.ts';

/** Where the plan does not hold what was configured. */
const ALTERED = {
  // The provider keeps only a hash.
  'api-group-in-new-subnets': ['aws_launch_configuration.api.user_data'],
  'feature-flags-release-to-group': ['aws_launch_configuration.checkout.user_data'],
  // The dynamic block is empty, and the provider computes one.
  'menu-catalogue-publish': ['module.assets.aws_s3_bucket.this[0].versioning'],
  // The files were edited after the plan.
  'office-resolver-options': ['aws_cloudwatch_log_group.queries.tags'],
  // Terraform rounds the number in its plan, which is this run's fault.
  'quota-large-number': ['terraform_data.quota.input'],
};

const PLANNED = CASES.filter(({ workdir }) => existsSync(join(workdir, 'plan.json')));

test.each(PLANNED)('evaluating $name reproduces its plan', ({ name, workdir }) => {
  const run = replay(workdir);
  const { configuration, world, changes } = run;
  const { compared, differing, unrecorded } = disagreements(run);
  expect(configuration.problems).toEqual([]);
  expect(configuration.evaluator(world).instances()).toEqual(
    expect.arrayContaining(changes.map(({ address }) => address)),
  );
  expect(differing.map(({ address, name }) => `${address}.${name}`)).toEqual(ALTERED[name] ?? []);
  expect(unrecorded.filter(({ traced }) => traced.impurities().length === 0)).toEqual([]);

  const unforeseen = compared.flatMap(({ address, name, traced }) => {
    const readings = configuration.mayRead(blockOf(address), name);
    return traced
      .sources()
      .filter(
        ({ resource, path }) =>
          !readings.some(({ block, attribute }) => block === blockOf(resource) && (attribute ?? path[0]) === path[0]),
      );
  });
  expect(unforeseen).toEqual([]);
});
