import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { historyFile } from '../../../electron/store/history-file.ts';
import { keepRun } from '../../../electron/store/keep.ts';
import { recall } from '../../../electron/store/recall.ts';
import type { Analysis } from '../../../shared/model/analysis.ts';
import { object, string, UNKNOWN, type Value } from '../../../shared/model/value.ts';
import { scratch, workdirOf } from '../../support/cases.ts';
import { analyse, useHome } from '../../support/engine.ts';

const NOTHING = { surprises: [], recurring: [] };

test('without a usable history there is nothing to recall, and nothing is made', async () => {
  const home = useHome();
  expect(await recall(scratch())).toEqual(NOTHING);
  expect(existsSync(home)).toBe(false);
  useHome(scratch());
  writeFileSync(historyFile(), 'damaged');
  expect(await recall(scratch())).toEqual(NOTHING);
});

test('a missed unknown is remembered in its own directory only', async () => {
  const home = useHome();
  const directory = workdirOf('pricing-rules-publish');
  const analysis = await analyse(directory);
  await keepRun(directory, analysis);
  expect((await recall(directory)).surprises).toContainEqual(analysis.overview.findings[0].origin);
  expect(await recall(scratch())).toEqual(NOTHING);
  expect(readdirSync(home).sort()).toEqual(['history.sqlite', 'key']);
});

test('a change recurs only when two distinct applies in a row made it', async () => {
  useHome();
  const healthy = await analyse(workdirOf('office-resolver-options'));
  const { overview } = healthy;
  const runOf = (day: number, { to = string('b') as Value, progress = 'finished', files = overview.files } = {}) => {
    const at = (value: Value) => ({ value: object([['mode', value]]), place: { file: 'plan' } });
    const stages = { prior: at(string('a')), planned: at(to) };
    const run = { ...overview.run, timestamp: day ? `2026-01-0${day}T00:00:00Z` : undefined };
    const resources = [
      { address: 'x.y', provider: 'x', action: 'update', progress, inState: true, forcedBy: [], stages },
    ];
    return { ...healthy, overview: { ...overview, run, files }, resources } as Analysis;
  };
  const recurs = async (...runs: Analysis[]) => {
    const directory = scratch();
    for (const run of runs) await keepRun(directory, run);
    return (await recall(directory)).recurring;
  };

  expect(await recurs(runOf(1), runOf(2))).toEqual([{ resource: 'x.y', path: ['mode'] }]);
  expect(await recurs(runOf(1), runOf(1))).toEqual([]);
  expect(await recurs(runOf(0), runOf(2))).toEqual([]);
  expect(await recurs(runOf(1, { progress: 'failed' }), runOf(2))).toEqual([]);
  expect(await recurs(runOf(1), runOf(2, { to: string('c') }), runOf(3))).toEqual([]);
  expect(await recurs(runOf(1, { to: UNKNOWN }), runOf(2, { to: UNKNOWN }))).toEqual([]);
  // One run, dated once by its plan and once by its log.
  const log = { path: 'log', format: 'debug-log', runs: [overview.run.id], gave: [], problems: [] };
  expect(await recurs(runOf(1), runOf(2, { files: [...overview.files, log] }))).toEqual([]);
});
