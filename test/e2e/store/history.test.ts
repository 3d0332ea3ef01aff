import { execFileSync, spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { directoryAt } from '../../../electron/store/directory.ts';
import { historyFile, readHistory } from '../../../electron/store/history-file.ts';
import { erase, findEntry, listHistory } from '../../../electron/store/history.ts';
import { keepRun } from '../../../electron/store/keep.ts';
import { installationKey } from '../../../electron/store/key.ts';
import { readNotes, saveNote } from '../../../electron/store/notes.ts';
import { recallById } from '../../../electron/store/recall.ts';
import { openDatabase } from '../../../electron/store/sqlite.ts';
import type { Analysis } from '../../../shared/model/analysis.ts';
import { formatText } from '../../../shared/model/text.ts';
import { string } from '../../../shared/model/value.ts';
import { scratch, workdirOf } from '../../support/cases.ts';
import { analyse, useHome } from '../../support/engine.ts';
import { PROJECT } from '../../support/host.ts';

const CASE = workdirOf('pricing-rules-publish');
const noteOf = (text: string) => ({ id: text, on: { resource: 'a.b', path: [] }, text });
const runIds = async () => (await listHistory()).flatMap(({ runs }) => runs.map(({ id }) => id));
const onDay = (analysis: Analysis, day: number): Analysis => ({
  ...analysis,
  overview: { ...analysis.overview, run: { ...analysis.overview.run, timestamp: `2026-01-0${day}T00:00:00Z` } },
});

test('a run comes back as it was kept, once however often it is kept, for its owner alone', async () => {
  const home = useHome();
  const analysis = await analyse(CASE);
  const { id, warnings } = await keepRun(CASE, analysis);
  const link = join(scratch(), 'link');
  symlinkSync(CASE, link, 'junction');
  expect(await keepRun(link, await analyse(CASE))).toEqual({ id, warnings });
  expect(await runIds()).toEqual([id]);
  expect((await findEntry(id)).run.analysis.whole()).toEqual(analysis);

  expect(readdirSync(home).sort()).toEqual(['history.sqlite', 'key']);
  const modes = ['.', 'history.sqlite', 'key'].map((name) => statSync(join(home, name)).mode & 0o777);
  if (process.platform !== 'win32') expect(modes).toEqual([0o700, 0o600, 0o600]);
});

test('each installation has its own lasting key', () => {
  useHome();
  const key = installationKey();
  expect(installationKey()).toEqual(key);
  useHome();
  expect(installationKey()).not.toEqual(key);
});

test('the cap drops the oldest runs without notes first, and says so', async () => {
  useHome();
  const analysis = await analyse(CASE);
  const keep = (day: number) => keepRun(CASE, onDay(analysis, day));
  const [first, , third] = [await keep(1), await keep(2), await keep(3)];
  await saveNote(directoryAt(CASE), first.id, noteOf('mind this'));
  const { bytes } = (await findEntry(first.id)).run.kept;

  vi.stubEnv('FAULTLINE_HISTORY_MB', String((3.5 * bytes) / 2 ** 20));
  const fourth = await keep(4);
  expect(fourth.warnings).toEqual([expect.stringContaining('dropped 1 old run of workdir')]);
  expect(await runIds()).toEqual([fourth.id, third.id, first.id]);

  vi.stubEnv('FAULTLINE_HISTORY_MB', '0.0001');
  const fifth = await keep(5);
  expect(await runIds()).toEqual([fifth.id]);
  expect(await readNotes(directoryAt(CASE))).toEqual([noteOf('mind this')]);
});

test('a run larger than the cap keeps its findings and their paths, says so, and drops no other', async () => {
  useHome();
  const analysis = await analyse(CASE);
  const earlier = await keepRun(CASE, analysis);
  const prior = { value: string(randomBytes(2 ** 20).toString('hex')), place: { file: 'state' } };
  const bulky = { ...analysis.resources[0], address: 'a.bulky', action: 'no-op' as const, stages: { prior } };

  vi.stubEnv('FAULTLINE_HISTORY_MB', '1');
  const { id, warnings } = await keepRun(CASE, onDay({ ...analysis, resources: [...analysis.resources, bulky] }, 1));
  expect(warnings).toEqual([expect.stringContaining('too large to keep whole')]);
  expect(await runIds()).toEqual([id, earlier.id]);
  const { overview, resources } = (await findEntry(id)).run.analysis.whole();
  expect(overview.findings).toEqual(analysis.overview.findings);
  expect(formatText(overview.missing.at(-1).what)).toContain('too large');
  expect(resources).toContainEqual(expect.objectContaining({ address: 'a.bulky', stages: {} }));
  const [{ origin }] = overview.findings;
  expect(resources).toContainEqual(analysis.resources.find(({ address }) => address === origin.resource));
});

test('failures go last, the only one of a directory last of all, and never for a healthy run', async () => {
  useHome();
  const failure = await analyse(CASE);
  const ended = (outcome): Analysis => ({
    ...failure,
    overview: { ...failure.overview, findings: [], run: { ...failure.overview.run, outcome } },
  });
  const [quiet, busy] = [scratch(), scratch()];
  let day = 0;
  const keep = async (directory: string, analysis: Analysis) => (await keepRun(directory, onDay(analysis, ++day))).id;
  const only = await keep(quiet, ended('failed'));
  const early = await keep(busy, failure);
  await saveNote(directoryAt(busy), await keep(busy, ended('complete')), noteOf('all well'));

  const room = (await listHistory()).flatMap(({ runs }) => runs).reduce((sum, { bytes }) => sum + bytes, 0);
  vi.stubEnv('FAULTLINE_HISTORY_MB', String((1.15 * room) / 2 ** 20));
  const late = await keep(busy, ended('plan-failed'));
  expect(await runIds()).toEqual([late, early, only]);
  const last = await keep(busy, failure);
  expect(await runIds()).toEqual([last, late, only]);

  vi.stubEnv('FAULTLINE_HISTORY_MB', '0.0001');
  await keep(busy, ended('complete'));
  const healthy = await keep(busy, ended('complete'));
  expect(await runIds()).toEqual([healthy, last, late, only]);
});

test('a history of version 1 is read untouched, and upgraded whole by the first change', async () => {
  const original = readFileSync(join(PROJECT, 'test/fixtures/history-v1.sqlite'));
  const home = useHome(scratch({ 'history.sqlite': original }));
  const [directory] = await listHistory();
  const content = async () => {
    const entry = await findEntry(directory.runs[0].id);
    return [
      entry.run.kept,
      entry.run.analysis.whole(),
      await readNotes(entry.directory),
      await recallById(directory.id),
    ];
  };
  const before = await content();
  expect([readdirSync(home), readFileSync(historyFile()).equals(original)]).toEqual([['history.sqlite'], true]);

  // The cap has to know the old run's size, and that it is a failure.
  const healthy = await analyse(workdirOf('office-resolver-options'));
  vi.stubEnv('FAULTLINE_HISTORY_MB', '0.0001');
  const { id } = await keepRun(CASE, healthy);
  expect(await content()).toEqual(before);
  expect(await runIds()).toEqual([id, directory.runs[0].id]);
  await erase([id, directory.id]);
  expect(await readHistory((db) => db.all('SELECT size FROM total'))).toEqual([{ size: 0 }]);
});

test('erasing leaves no bytes of a run, its notes or its directory', async () => {
  useHome();
  const analysis = await analyse(CASE);
  const directory = scratch();
  const kept = await keepRun(CASE, analysis);
  const size = statSync(historyFile()).size;
  const [first, second] = [await keepRun(directory, onDay(analysis, 1)), await keepRun(directory, onDay(analysis, 2))];
  await saveNote(directoryAt(directory), first.id, noteOf('first remark'));
  await saveNote(directoryAt(directory), second.id, noteOf('second remark'));
  const holds = (...texts: string[]) => texts.filter((text) => readFileSync(historyFile()).includes(text));
  const traces = [first.id, 'first remark', second.id, 'second remark', directoryAt(directory).name];
  expect(holds(...traces)).toEqual(traces);

  await expect(erase([first.id, 'unknown'])).rejects.toThrow('no longer');
  expect(await erase([first.id])).toEqual({ runs: 1, notes: 1 });
  expect(holds(...traces)).toEqual(traces.slice(2));
  expect(await erase([directoryAt(directory).id])).toEqual({ runs: 1, notes: 1 });
  expect([holds(...traces), await runIds(), statSync(historyFile()).size]).toEqual([[], [kept.id], size]);
});

function newer(file: string) {
  const db = openDatabase(file);
  db.exec('PRAGMA locking_mode = EXCLUSIVE; PRAGMA user_version = 99');
  db.close();
}

test.each([
  ['newer', newer, 'newer Faultline'],
  ['cut off', (file: string) => writeFileSync(file, readFileSync(file).subarray(0, 9000)), 'cannot be used'],
  ['overwritten inside', (file: string) => writeFileSync(file, readFileSync(file).fill(255, 8192)), 'cannot be used'],
  ['empty', (file: string) => writeFileSync(file, ''), 'not a history'],
])('a store that is %s is reported and left untouched', async (_, spoil, message) => {
  const home = useHome();
  const analysis = await analyse(CASE);
  await keepRun(CASE, analysis);
  spoil(historyFile());
  const before = readFileSync(historyFile());
  await expect(listHistory()).rejects.toThrow(message);
  await expect(keepRun(CASE, analysis)).rejects.toThrow('left untouched');
  expect(readFileSync(historyFile()).equals(before)).toBe(true);
  expect(readdirSync(home).sort()).toEqual(['history.sqlite', 'key']);
});

test('the locks and the draft of a killed process are cleared', async () => {
  const home = useHome();
  await saveNote(directoryAt(CASE), null, noteOf('before'));
  for (const lock of ['history.lock', 'history.sqlite.lock', 'history.sqlite.draft.lock']) mkdirSync(join(home, lock));
  writeFileSync(join(home, 'history.sqlite.draft'), 'half written');
  await saveNote(directoryAt(CASE), null, noteOf('after'));
  expect(await readNotes(directoryAt(CASE))).toEqual([noteOf('before'), noteOf('after')]);
  expect(readdirSync(home)).toEqual(['history.sqlite']);
});

test('the command lists and erases', async () => {
  const home = useHome();
  const command = [join(PROJECT, 'dist/cli/faultline.js'), 'history'];
  const history = (...args: string[]) => execFileSync(process.execPath, [...command, ...args], { encoding: 'utf8' });
  expect(history()).toContain('Nothing is kept');
  expect(existsSync(home)).toBe(false);

  const analysis = await analyse(CASE);
  const [first, second] = [await keepRun(CASE, onDay(analysis, 1)), await keepRun(CASE, onDay(analysis, 2))];
  expect(history()).toMatch(new RegExp(`${second.id}.*1 finding[^]*${first.id}`));
  const refused = spawnSync(process.execPath, [...command, 'delete', first.id, 'nonsense'], { encoding: 'utf8' });
  expect([refused.status, refused.stderr]).toEqual([1, expect.stringContaining('nonsense is not in the history')]);
  expect(history('delete', CASE)).toBe('Erased 2 runs and 0 notes.\n');
  expect(JSON.parse(history('--json')).directories).toEqual([]);
});
