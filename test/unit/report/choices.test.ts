// An export says what the explorer says.
import { expect, it } from 'vitest';
import { SECTIONS } from '../../../shared/model/analysis.ts';
import { analysisOf } from '../../../shared/report/analysis.ts';
import { readBundle } from '../../../shared/report/bundle.ts';
import { exportReport } from '../../../shared/report/export.ts';
import { copyOf, scratch, workdirOf } from '../../support/cases.ts';
import { isConfiguration } from '../../support/diagnose.ts';
import { faultFiles } from '../../support/fault.ts';
import { analyse, exported, masked } from '../../support/reports.ts';

const EXAMPLE = 'examples/feature-flags';
const asPlan = (name) => copyOf(name, (path) => isConfiguration(path) || /^(tfplan|plan\.(txt|json))$/.test(path));

it('reproduces the chosen finding, and never one that was left out', async () => {
  const { investigation, mask } = await masked(EXAMPLE);
  const [first, second] = investigation.overview.findings;
  const [left, chosen] = [first, second].map(
    ({ resource }) =>
      `resource "${resource
        .replace(/\[[^\]]*\]/g, '')
        .split('.')
        .slice(-2)
        .join('" "')}"`,
  );
  const choice = { format: 'md', findings: [second.id], sections: ['reproduction'] };

  const report = await exported(analysisOf(investigation, mask, 'export', [second.id]), choice);
  expect(report).toContain(chosen);
  expect(report).not.toContain(left);
  expect(await exported(await analyse(EXAMPLE, 'everything'), choice)).not.toContain(left);
});

it('masks a chosen text in any case', async () => {
  const report = await exported(await analyse(scratch(faultFiles({ value: 'Vell VELL vell' }))), {
    format: 'zip',
    also: ['Vell'],
  });
  expect(report).not.toMatch(/vell/i);
});

it('remembers in a bundle what was left out of it', async () => {
  const sections = SECTIONS.filter((section) => !['errors', 'log', 'source', 'reproduction'].includes(section));
  const { bytes } = await exportReport(await analyse(EXAMPLE), { format: 'zip', sections });
  const report = await exported(readBundle(bytes), { format: 'md' });
  expect(report).toContain('Left out of this report');
  expect(report).not.toMatch(/holds no error message|was not among the files|no line of it bears/);
});

it('exports the changes and the risks of a plan', async () => {
  const plan = await analyse(asPlan('ledger-table-consumers'), 'export');
  expect(await exported(plan, { format: 'md' })).toMatch(/^# 1 likely risk in this plan[^]*stream_arn/);
  expect(await exported(plan, { format: 'svg' })).toContain('aws_dynamodb_table');
  const { resources } = readBundle((await exportReport(plan, { format: 'zip' })).bytes);
  expect(resources.filter(({ action }) => action === 'update')).not.toEqual([]);
});

it('calls the value that the next plan starts from "read back", as the explorer does', async () => {
  const report = await exported(await analyse(workdirOf('mail-queue-with-dead-letters')), { format: 'md' });
  expect(report).toMatch(/^- read back [^`]*^\+ next plan /m);
});

it('holds its own root alone', async () => {
  const under = (root) => Object.entries(faultFiles()).map(([path, text]) => [`${root}/${path}`, text]);
  const { investigation, mask } = await masked(
    scratch(Object.fromEntries([...under('ours'), ...under('theirs')])),
    {},
    'ours',
  );
  const bundle = await exported(analysisOf(investigation, mask, 'export'), { format: 'zip' });
  expect(bundle).toContain('ours/main.tf');
  expect(bundle).not.toContain('theirs');
});

it('shows the lines of a script that differ, decoded', async () => {
  const analysis = await analyse(workdirOf('api-config-rollout'));
  const script = (last) => ({ kind: 'string', value: btoa(`${'echo unchanged\n'.repeat(20)}echo ${last}\n`) });
  Object.assign(analysis.overview.findings[0].victimValues[0], {
    from: { stage: 'planned', value: script('old') },
    to: { stage: 'replanned', value: script('new') },
  });
  expect(await exported(analysis, { format: 'md' })).toMatch(
    /decoded from base64\n\n```diff\n- planned +…\n- +echo unchanged\n- +echo old\n/,
  );
});

it('cuts a value of megabytes to where it differs, and no secret in two', async () => {
  const secret = 'Walnut-Ferry-4471';
  const { investigation, mask } = await masked(scratch({ ...faultFiles(), 'a.tfvars': `db_password = "${secret}"` }));
  const side = (middle) => ({
    kind: 'string',
    value: `${`${secret} `.repeat(9000)}${middle} ${`${secret} `.repeat(9000)}`,
  });
  Object.assign(investigation.overview.findings[0].victimValues[0], {
    from: { stage: 'planned', value: side('old') },
    to: { stage: 'replanned', value: side('new') },
  });
  const report = await exported(analysisOf(investigation, mask, 'page'), { format: 'html' });
  expect(report).toMatch(/<del>old<[^]*<ins>new</);
  expect(report).not.toMatch(/alnut|erry|4471/);
  expect(report.length).toBeLessThan(200_000);
});

it('masks no instance key because a secret holds the same word', async () => {
  const logins = 'variable "logins" {\n sensitive = true\n default = { user = "reporting", word = "walnutsleigh" }\n}';
  const files = { ...faultFiles({ key: 'reporting-eu', value: 'walnutsleigh' }), 'more.tf': logins };
  const report = await exported(await analyse(scratch(files)), { format: 'md' });
  expect(report).toContain('shop_cache.edge["reporting-eu"]');
  expect(report).not.toMatch(/walnutsleigh|\["masked/);
});

it('masks whatever reaches a write-only argument', async () => {
  const files = {
    ...faultFiles({
      body: 'value_wo = "correct horse battery"\ndata_json_wo = jsonencode({ a = local.handed })\nvalue_wo_version = 20260101',
    }),
    'more.tf': 'variable "plain" { default = "staple lantern moth" }\nlocals { handed = trimspace(var.plain) }',
  };
  const report = await exported(await analyse(scratch(files)), { format: 'zip' });
  expect(report).toContain('value_wo_version = 20260101');
  expect(report).not.toMatch(/horse|lantern/);
});

it('leaves values and source out of the review and the edits too', async () => {
  const without = (section) => ({ format: 'zip', sections: SECTIONS.filter((one) => one !== section) });
  const reviewed = await analyse('test/reviews/bakery-new-branch/workdir', 'everything');
  const failed = await analyse('test/plans/bakery-oven-alerts/workdir');
  for (const [analysis, section, sign] of [
    [reviewed, 'values', /"deltas": ?\[\s*\{/],
    [reviewed, 'source', /"expression":/],
    [failed, 'source', /"edits": ?\[\s*\{/],
  ]) {
    expect(await exported(analysis, { format: 'zip' })).toMatch(sign);
    expect(await exported(analysis, without(section))).not.toMatch(sign);
  }
});
