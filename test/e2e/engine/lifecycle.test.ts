import { appendFileSync, cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { listHistory } from '../../../electron/store/history.ts';
import { copyOf, retried, scratch, workdirOf } from '../../support/cases.ts';
import { startEngine, useHome } from '../../support/engine.ts';

const LEDGER = 'ledger-table-consumers';
const withoutLog = (name: string) => copyOf(name, (path) => path !== 'debug.log');

test('what the page sends is checked, and a path is no id', async () => {
  useHome();
  const { call, ask, offers } = startEngine();
  const failureOf = async (method: unknown, argument?: unknown) => (await call(method, argument)).failure;
  for (const method of ['load', 'constructor', '__proto__', 7]) expect((await failureOf(method)).kind).toBe('invalid');
  expect((await failureOf('search', { text: 1 })).kind).toBe('invalid');
  expect((await failureOf('log', { filter: {}, offset: 0, limit: 1e6 })).kind).toBe('invalid');
  expect(await failureOf('facets')).toEqual({ kind: 'refused', message: 'Nothing is open.' });
  expect(await ask('home')).toEqual({
    launched: null,
    example: offers.example,
    history: { directories: [], problem: null },
  });
  expect((await failureOf('open', { id: workdirOf(LEDGER) })).kind).toBe('refused');
  expect(await failureOf('open', { id: offers.offer([scratch()]).id })).toMatchObject({
    kind: 'refused',
    message: expect.stringContaining('no files'),
  });
});

test('files that say nothing open, and are not kept', async () => {
  useHome();
  const { open, close } = startEngine();
  expect((await open(scratch({ 'list.txt': 'milk, eggs' }))).overview.files).toMatchObject([{ format: 'other' }]);
  await close();
  expect(await listHistory()).toEqual([]);
});

test('cancelling ends the engine that loads, and leaves what was open', async () => {
  useHome();
  const { ask, call, open, offers, heard, events, processes } = startEngine();
  await ask('paste', { text: readFileSync(join(workdirOf(LEDGER), 'apply.txt'), 'utf8') });
  const before = await ask('facets');
  events.length = 0;

  const log = readFileSync(join(workdirOf(LEDGER), 'debug.log'), 'utf8');
  const loading = call('open', { id: offers.offer([scratch({ log: log.repeat(60e6 / log.length) })]).id });
  const exited = new Promise((resolve) => processes.at(-1).onExit(resolve));
  await heard('progress');
  await ask('cancel');
  await exited;
  expect((await loading).failure.kind).toBe('cancelled');
  expect(await ask('facets')).toEqual(before);
  expect(events.map(({ is }) => is)).not.toContain('died');
  expect((await open(withoutLog(LEDGER))).overview.findings).toHaveLength(1);
});

test('an engine that dies is reported, and reload brings the run back', async () => {
  useHome();
  const { ask, open, heard, processes } = startEngine();
  const opened = await open(withoutLog(LEDGER));
  await heard('kept');
  processes[0].kill();
  await heard('died');
  await expect(ask('facets')).rejects.toThrow('died');
  expect((await ask('home')).history.directories).toHaveLength(1);
  expect(await ask('reload', {})).toEqual(opened);
});

test('several root modules ask for a choice, which is remembered', async () => {
  useHome();
  const { ask, offers, heard } = startEngine();
  const directory = scratch();
  cpSync(withoutLog(LEDGER), join(directory, 'a'), { recursive: true });
  cpSync(workdirOf('pricing-rules-publish'), join(directory, 'b'), { recursive: true });
  const { id } = offers.offer([directory]);
  expect(await ask('open', { id })).toEqual({ is: 'root-choice', roots: [{ name: 'a' }, { name: 'b' }] });
  const opened = await ask('open', { id, root: 'b' });
  expect(opened.overview.findings.map(({ kind }) => kind)).toEqual(['stale-value']);
  await heard('kept');
  expect((await ask('history')).directories.map(({ name }) => name)).toEqual(['b']);
  expect((await ask('open', { id: opened.directory })).root).toBe('b');
});

test('notes survive changed files, and a kept run opens after its files are gone', async () => {
  useHome();
  const { ask, open, heard, events } = startEngine();
  const directory = withoutLog(LEDGER);
  const { overview } = await open(directory);
  const [finding] = overview.findings;
  const [first] = await ask('saveNote', { on: { finding: finding.id }, text: 'draft' });
  await ask('saveNote', { on: finding.origin, text: 'the key is fake/Lantern+Otter/7731/notARealKey' });
  const notes = await ask('saveNote', { ...first, text: 'seen on Tuesday' });
  expect(notes.map(({ text }) => text)).toEqual(['seen on Tuesday', expect.stringMatching(/^the key is masked-/)]);
  const { id } = await heard('kept');
  const resource = await ask('resource', { address: finding.origin.resource });
  const graph = await ask('graph', { scope: 'everything', focus: null, expanded: [], collapsed: [] });

  appendFileSync(join(directory, 'modules/table/main.tf'), '\n');
  await heard('files-changed');
  events.length = 0;
  await ask('reload', {});
  expect(await ask('notes')).toEqual(notes);
  expect((await heard('kept')).id).toBe(id);

  rmSync(directory, { recursive: true });
  expect(await ask('open', { id })).toEqual(expect.objectContaining({ from: 'history', live: false, overview }));
  expect(await ask('resource', { address: finding.origin.resource })).toEqual(resource);
  expect(await ask('graph', { scope: 'everything', focus: null, expanded: [], collapsed: [] })).toEqual(graph);
  expect((await ask('source', resource.declared)).text).toContain('aws_dynamodb_table');
  await expect(ask('reveal', { address: resource.address, stage: 'actual', path: [] })).rejects.toThrow('refused');
  expect(await ask('deleteNote', { id: first.id })).toEqual(notes.slice(1));
  expect(await ask('erase', { id })).toEqual({ directories: [], problem: null });
});

test('the preview is the export, and a bundle opens with its notes', async () => {
  useHome();
  const { ask, open } = startEngine();
  const { overview } = await open(withoutLog(LEDGER));
  await ask('saveNote', { on: overview.findings[0].origin, text: 'ask Marlowe' });

  const report = await ask('export', { format: 'md' });
  const text = Buffer.from(report.file.base64, 'base64').toString();
  expect(report.parts).toEqual([{ name: report.file.name, text }]);
  expect(text).toContain('ask Marlowe');
  const account = report.masked.find(({ reason }) => /account/.test(reason));
  const edited = await ask('export', {
    format: 'md',
    realValues: true,
    also: ['Marlowe'],
    except: [account.placeholder],
  });
  expect(edited.parts[0].text).not.toMatch(new RegExp(`Marlowe|${account.placeholder}`));
  expect(edited.masked.map(({ reason }) => reason)).toContain('chosen by you');

  const { file, parts } = await ask('export', { format: 'zip', realValues: true });
  expect(parts.map(({ name }) => name)).toContain('report.md');
  const bundle = await open(join(scratch({ bundle: Buffer.from(file.base64, 'base64') }), 'bundle'));
  const withOtherIds = overview.findings.map((one) => ({ ...one, id: expect.any(String), story: expect.any(String) }));
  expect([bundle.from, bundle.live, bundle.overview.findings]).toEqual(['bundle', false, withOtherIds]);
  expect((await ask('notes')).map(({ text }) => text)).toEqual(['ask Marlowe']);
});

test('two kept runs compare', async () => {
  useHome();
  const { ask, open, heard, events } = startEngine();
  const directory = copyOf(LEDGER, (path) => /\.tf|plan/.test(path) && !path.includes('tfstate'));
  const keep = async () => {
    await open(directory);
    events.length = 0;
    return (await heard('kept')).id;
  };
  const earlier = await keep();
  cpSync(withoutLog(LEDGER), directory, { recursive: true, preserveTimestamps: true });
  const later = await keep();

  const { findings, differences } = await ask('compare', { earlier, later });
  expect([findings.gone, findings.stayed, findings.appeared.length]).toEqual([[], [], 1]);
  const table = differences.rows.find(({ address }) => address === findings.appeared[0].origin.resource);
  expect(table.attributes.map(({ path }) => path)).toContainEqual(['stream_arn']);
  expect((await ask('compare', { earlier: later, later })).differences.total).toBe(0);
});

test('beside the state of a good retry, the finding has gone and one resource differs', async () => {
  useHome();
  const { ask, open, heard, events } = startEngine();
  const { overview } = await open(retried());
  const earlier = (await heard('kept')).id;
  events.length = 0;
  await ask('reload', { run: overview.runs.find(({ id }) => id !== overview.run.id).id });
  const { findings, differences } = await ask('compare', { earlier, later: (await heard('kept')).id });
  expect([findings.gone.length, findings.stayed]).toEqual([1, []]);
  expect(differences.rows.map(({ address }) => address)).toEqual(['null_resource.restart']);
});

test('notes last for the run where there can be no data directory', async () => {
  useHome(join(scratch({ file: '' }), 'file/home'));
  const { ask } = startEngine();
  const text = ['debug.log', 'apply.txt'].map((name) => readFileSync(join(workdirOf(LEDGER), name), 'utf8')).join('');
  const { overview } = await ask('paste', { text });
  await ask('saveNote', { on: { finding: overview.findings[0].id }, text: 'for now' });
  expect((await ask('notes')).map(({ text }) => text)).toEqual(['for now']);
  expect((await ask('log', { filter: {}, offset: 0, limit: 1 })).rows).toMatchObject([{ line: 1 }]);
});

test('the explorer works beside a history that it cannot use', async () => {
  const home = scratch({ 'history.sqlite': 'not a database' });
  useHome(home);
  writeFileSync(join(home, 'key'), 'short');
  const { ask, open, events, close } = startEngine();
  const { overview } = await open(withoutLog(LEDGER));
  await ask('saveNote', { on: overview.findings[0].origin, text: 'for now' });
  expect((await ask('export', { format: 'md' })).parts[0].text).toContain('for now');
  expect((await ask('history')).problem).toContain('left untouched');
  await close();
  expect(events.filter(({ is }) => is === 'warning')).toHaveLength(3);
  expect(readFileSync(join(home, 'history.sqlite'), 'utf8')).toBe('not a database');
});
