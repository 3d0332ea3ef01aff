import { readFileSync, renameSync, readdirSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { CASES, copyOf, workdirOf } from '../../support/cases.ts';
import { investigationOf, isConfiguration, overviewOf, verdicts } from '../../support/diagnose.ts';

const CONSOLE = ['plan.txt', 'apply.txt', 'replan.txt'];
const TIERS = {
  full: () => true,
  state: (path) => isConfiguration(path) || CONSOLE.includes(path) || path.endsWith('terraform.tfstate'),
  console: (path) => isConfiguration(path) || CONSOLE.includes(path),
  error: (path) => path === 'apply.txt',
};
const TIMELINE = ['tfplan', 'plan.txt', 'plan.json', 'apply.txt', 'debug.log', 'replan.txt', 'replan.json'];
/** Two attributes of one updated function reach a hidden value, and console text records neither. */
const UNSETTLED = ['thumbnailer-staging-deploy console'];

const top = (attribute) => attribute?.match(/[\w-]+/)?.[0];
const originOf = ({ origin, cause }) =>
  origin && origin.resource + (['missed-unknown', 'unknown-block'].includes(cause) ? `.${top(origin.attribute)}` : '');

/** Names that tell nothing, and times in the order of a real run. */
function disguise(dir) {
  for (const name of readdirSync(dir).filter((name) => TIMELINE.includes(name))) {
    const step = TIMELINE.indexOf(name);
    utimesSync(join(dir, name), 1e9 + step, 1e9 + step);
    renameSync(join(dir, name), join(dir, `${(step * 5) % 7}.out`));
  }
  return dir;
}

describe.each(Object.keys(TIERS))('with %s evidence', (tier) => {
  const cases = CASES.filter(
    ({ undecidableIn, workdir }) => !undecidableIn?.includes(tier) && readdirSync(workdir).some(TIERS[tier]),
  );
  test.each(cases)('$name', async ({ name, findings: truth }) => {
    const { findings } = await overviewOf(disguise(copyOf(name, TIERS[tier])));
    const isLabelled = ({ kind }) => kind !== 'stale-value' || truth.every((want) => !/^in/.test(want.kind));
    const victims = (list) => [...new Set(list.map(({ kind, resource }) => `${kind} ${resource}`))].sort();
    expect(victims(findings.filter(isLabelled))).toEqual(victims(truth));

    for (const want of truth) {
      const onVictim = findings.filter(({ resource }) => resource === want.resource);
      const got = onVictim.find(({ attributes }) => attributes.map(top).includes(want.attribute)) ?? onVictim[0];
      const mayAbstain = tier === 'error' || UNSETTLED.includes(`${name} ${tier}`);
      expect([want.cause, ...(mayAbstain ? [null] : [])]).toContain(got.cause);
      expect([originOf(want) ?? null, ...(mayAbstain ? [null] : [])]).toContain(originOf(got));
      if (got.cause === null) expect(got.suspects.length).toBeGreaterThan(0);
      if (tier === 'full' && want.cause === 'missed-unknown') {
        // A finding shows one path, although its origin may reach two of the victim's attributes.
        expect(truth.filter(({ resource }) => resource === want.resource).map(({ via }) => via)).toContainEqual(
          got.via,
        );
        if (name !== 'courier-account-rename') expect(got.confidence).toBe('proven');
      }
    }
  });
});

const pastes = join(import.meta.dirname, '../../pastes');
test.each(JSON.parse(readFileSync(join(pastes, 'index.json'), 'utf8')))(
  'the paste $file',
  async ({ file, findings: truth }) => {
    const { findings } = await overviewOf(join(pastes, file));
    const victims = (list) => [...new Set(list.map(({ kind, resource }) => `${kind} ${resource}`))].sort();
    expect(victims(findings)).toEqual(victims(truth));
    for (const { resource, attribute } of truth.filter((want) => want.attribute)) {
      expect(
        findings.filter((found) => found.resource === resource).flatMap(({ attributes }) => attributes.map(top)),
      ).toContain(attribute);
    }
  },
);

test('a saved plan without any state rules out what the error still shows', async () => {
  expect(verdicts(await overviewOf(copyOf('ledger-table-consumers', (path) => !/tfstate|debug/.test(path))))).toEqual([
    expect.stringMatching(/missed-unknown likely .*stream_arn/),
  ]);
});

test("without a plan, the user's own edit is no surprise", async () => {
  const overview = await overviewOf(copyOf('thumbnailer-staging-deploy', (path) => !/plan|debug/.test(path)));
  expect(verdicts(overview)).toEqual([expect.stringMatching(/missed-unknown likely .*source_code_hash/)]);
});

describe("without the apply's output", () => {
  test('a plan and the states show which change must have been refused', async () => {
    const overview = await overviewOf(copyOf('ledger-table-consumers', (path) => !/apply\.txt|debug\.log/.test(path)));
    expect(verdicts(overview)).toEqual([
      'inconsistent-plan module.auditor.aws_iam_role_policy.this missed-unknown likely module.ledger.aws_dynamodb_table.this.stream_arn',
    ]);
  });

  test('a log that keeps only the summary names the victim', async () => {
    const overview = await overviewOf(copyOf('ledger-table-consumers', (path) => path !== 'apply.txt'));
    expect(verdicts(overview)).toEqual([
      expect.stringMatching(/aws_iam_role_policy.this missed-unknown proven .*stream_arn/),
    ]);
  });

  test('two states give a suspect and no verdict', async () => {
    const { findings } = await overviewOf(
      copyOf('pricing-rules-publish', (path) => isConfiguration(path) || /tfstate/.test(path)),
    );
    expect(findings).toMatchObject([
      {
        resource: 'aws_ssm_parameter.checkout',
        cause: null,
        suspects: [{ origin: { resource: 'aws_s3_bucket_object.rules', attribute: 'etag' } }],
      },
    ]);
  });

  test.each(CASES.filter(({ findings }) => findings.length === 0))('$name stays healthy', async ({ name }) => {
    expect(
      verdicts(await overviewOf(disguise(copyOf(name, (path) => !/apply\.txt|debug\.log|replan/.test(path))))),
    ).toEqual([]);
  });
});

describe('the state of things', () => {
  const situationOf = async (name) => (await overviewOf(workdirOf(name))).situation;

  test('names what was destroyed and not recreated', async () => {
    expect(await situationOf('static-site-manifest')).toMatchObject({
      title: 'Apply stopped',
      destroyed: ['local_file.manifest'],
      finished: { length: 4 },
      commands: ['terraform plan -out=retry', 'terraform apply retry'],
    });
  });

  test('warns of a next plan that cuts access', async () => {
    const { title, tone, sentences, commands } = await situationOf('bastion-access-rules');
    expect({ title, tone, commands }).toEqual({ title: 'Do not apply the new plan', tone: 'harm', commands: [] });
    expect(sentences[0]).toContain('module.monitoring.aws_security_group_rule.scrape');
  });

  test("says to import what may exist untracked, in the user's own tool", async () => {
    const { untracked, commands } = await situationOf('backup-role-permissions');
    expect(untracked).toEqual(['aws_iam_role_policy_attachment.snapshots']);
    expect(commands[0]).toBe('tofu import aws_iam_role_policy_attachment.snapshots ID');
  });

  test('puts an unsaved state before all else', async () => {
    const dir = copyOf('static-site-manifest');
    renameSync(join(dir, 'terraform.tfstate'), join(dir, 'errored.tfstate'));
    expect((await overviewOf(dir)).situation.commands).toEqual(['terraform state push errored.tfstate']);
  });

  test('never says to push one that an earlier run left', async () => {
    const dir = copyOf('static-site-manifest');
    renameSync(join(dir, 'terraform.tfstate.backup'), join(dir, 'errored.tfstate'));
    expect((await overviewOf(dir)).situation.commands.join()).not.toContain('push');
  });
});

test('what forces a replacement comes from the text, where a saved plan of 0.12 lacks it', async () => {
  const { scene } = await investigationOf(workdirOf('storefront-certificate'));
  const replaced = [...scene.run.instances.values()].filter(({ nextChange }) => nextChange?.action === 'replace');
  expect(replaced.flatMap(({ nextChange }) => nextChange.forcedBy.map(([name]) => name))).toContain(
    'subject_alternative_names',
  );
});

describe('advice', () => {
  const adviceFor = async (name) => (await overviewOf(workdirOf(name))).findings[0].advice;

  test("goes to the origin's tracker, with the known issue", async () => {
    expect(await adviceFor('ecs-worker-rename-with-scaling-alarm')).toMatchObject({
      provider: { name: 'aws', version: '1.60.0' },
      tracker: 'hashicorp/terraform-provider-aws',
      knownIssue: { urls: ['https://github.com/hashicorp/terraform-provider-aws/issues/7963'], fixedIn: '2.30.0' },
    });
  });

  test('offers a substitute for a version, and none for an identifier', async () => {
    expect((await adviceFor('api-config-rollout')).prevention).toContain('use what changed (value)');
    expect((await adviceFor('ecs-worker-rename-with-scaling-alarm')).prevention).not.toContain('use what changed');
  });

  test('does not ask for the value that a provider planned in place of an unknown', async () => {
    expect((await adviceFor('cookie-key-rotation')).workaround).toMatch(/^Make rotation_rfc3339 known/);
  });

  test('names no tracker for a mistake in the configuration, or for a private provider', async () => {
    expect(await adviceFor('bastion-access-rules')).toMatchObject({ blame: 'configuration', tracker: undefined });
    expect(await adviceFor('acme-010')).toMatchObject({ blame: 'provider', tracker: undefined });
  });
});
