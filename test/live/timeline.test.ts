import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { readBundle } from '../../shared/report/bundle.ts';
import type { Timeline } from '../../shared/model/timeline.ts';
import { blocksOf } from '../support/applies.ts';
import { scratch } from '../support/cases.ts';
import { faultline } from '../support/command.ts';
import { investigationOf } from '../support/diagnose.ts';
import { attempt, init, succeed, TOOLS } from './support.ts';

const sleeping = (seconds: number, then = 'true') =>
  `provisioner "local-exec" { command = "sleep ${seconds}; ${then}" }`;

/** `queue` is the longest single step, but not on the longest path. `dns` waits for `app` without needing it. */
const ESTATE = blocksOf({
  'terraform_data.net': sleeping(2),
  'terraform_data.queue': sleeping(4),
  'terraform_data.db': `input = terraform_data.net.id\n  ${sleeping(3.9)}`,
  'terraform_data.app': `input = [terraform_data.db.id, terraform_data.queue.id]\n  ${sleeping(2)}`,
  'terraform_data.dns': `input = terraform_data.net.id\n  depends_on = [terraform_data.app]\n  ${sleeping(3)}`,
});
const SLEEPS = { net: 2, db: 3.9, app: 2, dns: 3 };

const nameOf = (address: string) => address.replace('terraform_data.', '');
const APPLY = ['apply', '-auto-approve', '-no-color'];

function expectEstate({ bars, chain, clock }: Timeline, wanted: Timeline['clock']) {
  const path = chain.map((at) => bars[at]);
  expect(clock).toBe(wanted);
  expect(path.map(({ address, after }) => [nameOf(address), after?.tie])).toEqual([
    ['net', undefined],
    ['db', 'value'],
    ['app', 'value'],
    ['dns', 'depends_on'],
  ]);
  // A busy machine may take longer, but no sleep is over sooner. Estimates are in whole seconds.
  const rounding = clock === 'recorded' ? 0.2 : 1;
  for (const { address, start, end } of path) expect(end - start).toBeGreaterThan(SLEEPS[nameOf(address)] - rounding);
  expect(bars.filter(({ held }) => held).map(({ address }) => nameOf(address))).toEqual(['dns']);
  expect(bars.filter(({ queued }) => queued)).toEqual([]);
}

describe.each(TOOLS)('the timeline of an apply by %s', (tool) => {
  function project(configuration: string) {
    const cwd = scratch({ 'main.tf': configuration });
    init(tool, cwd);
    return cwd;
  }
  async function timelineFrom(cwd: string, output: string) {
    writeFileSync(join(cwd, 'apply.txt'), output);
    return (await investigationOf(cwd)).timeline();
  }

  test.each([
    ['the stream', 'recorded', ['-json'], undefined],
    ['plain output', 'estimated', [], undefined],
    ['a debug log', 'starts', [], 'debug'],
    ['a trace', 'recorded', [], 'trace'],
  ] as const)('%s gives the critical path', async (_, clock, flags, level) => {
    const cwd = project(ESTATE);
    const env = level ? { TF_LOG: level, TF_LOG_PATH: join(cwd, 'debug.log') } : {};
    expectEstate(await timelineFrom(cwd, succeed(tool, cwd, [...APPLY, ...flags], env)), clock);
  });

  test('`run` times the lines by its own clock', async () => {
    const [cwd, report] = [project(ESTATE), join(scratch(), 'report.zip')];
    const env = { FAULTLINE_HOME: scratch() };
    expect(await faultline(['run', '--report', report, '--', tool, ...APPLY], { cwd, env }).ended).toMatchObject({
      status: 0,
    });
    const { timeline, overview } = readBundle(readFileSync(report));
    expectEstate(timeline, 'recorded');
    expect(overview.pace.steps).toHaveLength(4);
  });

  test('what waits for a slot is told from what a failure stopped', async () => {
    const cwd = project(
      blocksOf({
        'terraform_data.worker': `count = 4\n  ${sleeping(2)}`,
        'terraform_data.broken': `input = terraform_data.worker[*].id\n  ${sleeping(1, 'false')}`,
        'terraform_data.later': 'input = terraform_data.broken.id',
      }),
    );
    const { bars, peak, unstarted } = await timelineFrom(
      cwd,
      attempt(tool, cwd, [...APPLY, '-json', '-parallelism=2']).output,
    );
    expect(peak).toBe(2);
    expect(bars.map(({ status, queued }) => (queued ? 'queued' : status))).toEqual([
      ...['finished', 'finished', 'queued', 'queued'],
      'failed',
    ]);
    expect(unstarted).toEqual([
      { address: 'terraform_data.later', action: 'create', blockedBy: 'terraform_data.broken' },
    ]);
  });
});
