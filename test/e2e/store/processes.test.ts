// Real processes on one real history.
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { build } from 'vite';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { directoryFor } from '../../../electron/store/directory.ts';
import { changeHistory, historyFile, readHistory } from '../../../electron/store/history-file.ts';
import { readNotes } from '../../../electron/store/notes.ts';
import { scratch } from '../../support/cases.ts';
import { start } from '../../support/command.ts';
import { useHome } from '../../support/engine.ts';
import { PROJECT } from '../../support/host.ts';

const built = mkdtempSync(join(tmpdir(), 'faultline-writer-'));
const WRITER = join(built, 'writer.mjs');
const OLD_LINUX = `data:text/javascript,process.dlopen = () => { throw new Error('GLIBC_2.34 not found'); }`;

beforeAll(async () => {
  const rolldownOptions = { output: { entryFileNames: 'writer.mjs' } };
  const options = { ssr: join(import.meta.dirname, 'writer.ts'), outDir: built, rolldownOptions };
  await build({ configFile: false, logLevel: 'error', ssr: { noExternal: true }, build: options });
  symlinkSync(join(PROJECT, 'node_modules'), join(built, 'node_modules'), 'junction');
});
afterAll(() => rmSync(built, { recursive: true }));

const write = (args: string[], flags: string[] = []) =>
  start([process.execPath, ...flags, WRITER, ...args], {
    env: { FAULTLINE_HOME: process.env.FAULTLINE_HOME },
  });
const SUCCESS = { status: 0, stderr: '' };
const notes = async () => (await readNotes(directoryFor('shared', null))).map(({ id }) => id);

async function midChange(flags: string[] = []) {
  const signal = join(scratch(), 'finish');
  const writer = write(['slow', 'slow', signal], flags);
  await writer.printed('changing');
  return { ...writer, finish: () => (writeFileSync(signal, ''), writer.ended) };
}

function age(lock: string, seconds: number) {
  const then = Date.now() / 1000 - seconds;
  for (const name of [...readdirSync(lock), '.']) utimesSync(join(lock, name), then, then);
}

/** Each claim that is made or withdrawn changes the folder. */
async function triedAgainAndAgain(lock: string) {
  const seen = new Set();
  await expect.poll(() => seen.add(statSync(lock).mtimeMs).size, { timeout: 30_000 }).toBeGreaterThan(4);
}

describe.each([
  ['the usual driver', []],
  ['a native driver that does not load', ['--import', OLD_LINUX]],
])('with %s', (_, flags) => {
  test('a change that takes minutes keeps its lock, and the next waits its turn', async () => {
    const lock = join(useHome(), 'history.lock');
    const slow = await midChange(flags);
    age(lock, 120);
    const quick = write(['quick', 'quick', '1']);
    await triedAgainAndAgain(lock);
    expect([await slow.finish(), await quick.ended]).toMatchObject([SUCCESS, SUCCESS]);
    expect(await notes()).toEqual(['slow', 'quick0']);
  });

  test('a kill in the middle of a change undoes only that, and leaves nothing', async () => {
    const home = useHome();
    await write(['quick', 'before', '1']).ended;
    const slow = await midChange(flags);
    slow.child.kill('SIGKILL');
    await slow.ended;
    const log = `${historyFile()}-wal`;
    expect(readFileSync(log).includes('unfinished')).toBe(true);
    if (process.platform !== 'win32') expect(statSync(log).mode & 0o777).toBe(0o600);

    expect(await write(['quick', 'after', '1'], flags).ended).toMatchObject(SUCCESS);
    expect(await notes()).toEqual(['before0', 'after0']);
    expect(readdirSync(home)).toEqual(['history.sqlite']);
    expect(readFileSync(historyFile()).includes('unfinished')).toBe(false);
  });

  test('a kill while a finished change is moved into the file loses nothing', async () => {
    useHome();
    await write(['quick', 'before', '1']).ended;
    const [file, killed] = [historyFile(), scratch()];
    await changeHistory((db) => {
      db.exec(`UPDATE notes SET note = json_set(note, '$.id', 'changed'); COMMIT; BEGIN`);
      copyFileSync(`${file}-wal`, join(killed, 'history.sqlite-wal'));
      const torn = readFileSync(file);
      writeFileSync(join(killed, 'history.sqlite'), torn.fill(255, torn.indexOf('"id":'), torn.indexOf('"text"')));
    });
    useHome(killed);
    expect(await write(['quick', 'after', '1'], flags).ended).toMatchObject(SUCCESS);
    expect(await notes()).toEqual(['changed', 'after0']);
  });
});

test('four at once, from no history and on both drivers, lose nothing', async () => {
  const home = useHome();
  const writers = ['a', 'b', 'c', 'd'].map((name, i) =>
    write(['quick', name, '25'], i % 2 ? ['--import', OLD_LINUX] : []),
  );
  for (const { ended } of writers) expect(await ended).toMatchObject(SUCCESS);
  expect(new Set(await notes()).size).toBe(100);
  expect(await readHistory((db) => db.all('PRAGMA integrity_check'))).toEqual([{ integrity_check: 'ok' }]);
  expect(readdirSync(home)).toEqual(['history.sqlite']);
});

test('a thread holds the lock against its own process until it is terminated', async () => {
  const lock = join(useHome(), 'history.lock');
  const worker = new Worker(WRITER, { argv: ['slow', 'slow', join(scratch(), 'never')] });
  onTestFinished(async () => void (await worker.terminate()));
  await expect.poll(() => statSync(`${historyFile()}-wal`).size, { timeout: 30_000 }).toBeGreaterThan(500_000);
  const read = notes();
  await triedAgainAndAgain(lock);
  await worker.terminate();
  expect(await read).toEqual([]);
});

test('a claim from another machine is waited for, until it is old', async () => {
  const lock = join(useHome(), 'history.lock');
  mkdirSync(lock, { recursive: true });
  const claim = join(lock, 'elsewhere_99999999_x');
  writeFileSync(claim, '');
  const quick = write(['quick', 'quick', '1']);
  await triedAgainAndAgain(lock);
  expect(existsSync(historyFile())).toBe(false);
  utimesSync(claim, 0, 0);
  expect(await quick.ended).toMatchObject(SUCCESS);
});

test('a change whose lock was taken away is refused', async () => {
  const lock = join(useHome(), 'history.lock');
  const slow = await midChange();
  rmSync(lock, { recursive: true });
  expect(await slow.finish()).toMatchObject({ status: 1, stderr: expect.stringContaining('took its lock') });
  expect(await notes()).toEqual([]);
});
