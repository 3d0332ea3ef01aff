import { describe, expect, it } from 'vitest';
import { readBundle } from '../../../shared/report/bundle.ts';
import { exportReport } from '../../../shared/report/export.ts';
import { GITHUB_BODY_LIMIT } from '../../../shared/report/markdown.ts';
import { SECTIONS, type Section } from '../../../shared/model/analysis.ts';
import { FORMATS } from '../../../shared/report/options.ts';
import { CASES, copyOf, scratch, workdirOf } from '../../support/cases.ts';
import { faultFiles } from '../../support/fault.ts';
import { analyse, exported } from '../../support/reports.ts';

const ECS = 'ecs-worker-rename-with-scaling-alarm';
const markdown = async (directory: string) => exported(await analyse(directory), { format: 'md' });

describe('Markdown', () => {
  it('answers what a maintainer asks, under the headings of the form', async () => {
    const report = await markdown(workdirOf(ECS));
    for (const part of [
      '# `aws_appautoscaling_policy.arn`: planned as unchanged, then changed',
      'https://github.com/hashicorp/terraform-provider-aws/issues?q=is%3Aissue+aws_appautoscaling_policy+arn',
      '## Terraform and AWS Provider Version\n\n```text\nTerraform 0.11.14',
      '```mermaid',
      '["${aws_appautoscaling_policy.shrink.arn}"]',
      'resource "random_id" "service"',
      'worker-f8c2ca:policyName/shrink-qa',
      'worker-24041b:policyName/shrink-qa',
      "diffs didn't match during apply",
      '`aws/aws_appautoscaling_policy/arn/missed-unknown`',
    ]) {
      expect(report).toContain(part);
    }
    expect(report).not.toContain('backlog_stuck');
  });

  it("names the origin's provider and clears the victim's", async () => {
    const report = await markdown(workdirOf('static-site-manifest'));
    expect(report).toMatch(
      /This starts in the provider `hashicorp\/aws 2.70.0`. The error blames `hashicorp\/local`, which is not at fault/,
    );
  });

  it('asks for a file and accuses nobody when the error is all there is', async () => {
    const report = await markdown(copyOf('static-site-manifest', (path) => path === 'apply.txt'));
    expect(report).toMatch(/^> .*does not settle where this starts.*please send/m);
    expect(report).not.toContain('/issues/new');
  });

  it('is short for a healthy run', async () => {
    const report = await markdown(CASES.find(({ findings }) => findings.length === 0).workdir);
    expect(report).toMatch(/^# Nothing wrong/);
    expect(report.length).toBeLessThan(3000);
  });

  it('fits an issue, and still shows where huge values differ', async () => {
    const report = await markdown(scratch(faultFiles({ value: 'long '.repeat(20_000), victims: 3 })));
    expect(report.length).toBeLessThanOrEqual(GITHUB_BODY_LIMIT);
    expect(report).toMatch(/long +1"\n\+ .*long +2"/);
  });

  it('fits an issue with thousands of findings, and says that it is shortened', async () => {
    const analysis = await analyse(scratch(faultFiles()));
    const [finding] = analysis.overview.findings;
    analysis.overview.findings = Array.from({ length: 3000 }, (_, n) => ({
      ...finding,
      id: `${n}`,
      story: `${n % 100}`,
      resource: `a_b.c[${n}]`,
    }));
    const report = await exported(analysis, { format: 'md' });
    expect(report.length).toBeLessThanOrEqual(GITHUB_BODY_LIMIT);
    expect(report).toMatch(/was shortened.*\n$/);
  });
});

describe('choices', () => {
  it.each(FORMATS)('puts notes into %s, and masks one more string in an analysis alone', async (format) => {
    const analysis = await analyse(scratch(faultFiles({ key: 'initech' })));
    analysis.notes = [
      { id: 'a', on: { resource: 'shop_page.home', path: ['revision'] }, text: 'Twice a week at initech' },
    ];
    const text = await exported(analysis, { format, also: ['initech'] });
    expect(text).toContain('Twice a week at masked-');
    expect(text).not.toContain('initech');
  });

  it('leaves the other findings out of a bundle', async () => {
    const analysis = await analyse(scratch(faultFiles({ victims: 2 })));
    const [, second] = analysis.overview.findings;
    const { bytes } = await exportReport(analysis, { format: 'zip', findings: [second.id], realValues: true });
    expect(readBundle(bytes).overview.findings).toEqual([
      { ...second, id: expect.any(String), story: expect.any(String) },
    ]);
  });

  it.each<[Section[], string]>([
    [['errors'], 'ResourceAttrDiff'],
    [['errors', 'values', 'log'], '97c60008'],
    [['source', 'reproduction'], 'aws_appautoscaling_policy.shrink.arn}'],
    [['graph'], 'flowchart'],
    [['triage'], 'Thanks for the report'],
  ])('without %s, a bundle holds no %s', async (omitted, text) => {
    const analysis = await analyse(workdirOf(ECS));
    const sections = SECTIONS.filter((section) => !omitted.includes(section));
    expect(await exported(analysis, { format: 'zip' })).toContain(text);
    expect(await exported(analysis, { format: 'zip', sections })).not.toContain(text);
  });

  it('exports no more of a kept run than of its files', async () => {
    const [findings, everything] = [await analyse(workdirOf(ECS)), await analyse(workdirOf(ECS), 'everything')];
    expect(everything.resources.length).toBeGreaterThan(findings.resources.length);
    expect(await exported(everything, { format: 'zip' })).not.toContain('Render on-call');
  });

  it('exports nothing of a file that merely lies there', async () => {
    const analysis = await analyse(scratch({ ...faultFiles(), 'diary.txt': 'Nobody reads this' }), 'everything');
    expect(JSON.stringify(analysis)).not.toContain('Nobody reads this');
  });
});
