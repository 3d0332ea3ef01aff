import { expect, it } from 'vitest';
import { formatText } from '../../../shared/model/text.ts';
import { scratch, workdirOf } from '../../support/cases.ts';
import { faultFiles } from '../../support/fault.ts';
import { analyse } from '../../support/reports.ts';

async function reproduction(directory: string) {
  const [{ files, steps, caveats }] = (await analyse(directory)).reproductions;
  return {
    files: Object.fromEntries(files.map(({ path, text }) => [path, text])),
    steps: steps.map((step) => formatText(step)).join('\n'),
    caveats,
  };
}

it.each([
  ['ecs-worker-rename-with-scaling-alarm', 'queue_generation = "4"'],
  ['pricing-rules-publish', 'discount = 5'],
  ['static-site-manifest', '"pricing.html" = "<h1>From 9 per month</h1>"'],
])('works out the earlier variables of %s', async (name, assignment) => {
  expect((await reproduction(workdirOf(name))).files['before.tfvars']).toContain(assignment);
});

it('lists as edits what no variable explains', async () => {
  const { files, steps } = await reproduction(scratch(faultFiles()));
  expect(files).not.toHaveProperty(['before.tfvars']);
  expect(steps).toContain('set shop_page.home.title to "Old"; set shop_cache.edge["eu"].ttl to 60');
});

it('turns a secret into a variable', async () => {
  const { files } = await reproduction(scratch(faultFiles({ body: '  database = "postgres://app:hunter22@db"' })));
  const [, name] = /app:\$\{var\.(\w+)\}@db/.exec(files['main.tf']);
  expect(files['masked-variables.tf']).toContain(`variable "${name}"`);
});
