import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratch } from '../../support/cases.ts';
import { faultline } from '../../support/command.ts';
import { startEngine, useHome } from '../../support/engine.ts';

const SECRET = 'sdk-Slate-Moose-8846';

async function openExample() {
  const [home, directory] = [useHome(), scratch()];
  cpSync('examples/feature-flags', directory, { recursive: true });
  const engine = startEngine();
  const { overview } = await engine.open(directory);
  return { ...engine, home, directory, on: { finding: overview.findings[0].id } };
}

async function savedBundle(ask) {
  const path = join(scratch(), 'bundle.zip');
  writeFileSync(path, (await ask('export', { format: 'zip' })).file.base64, 'base64');
  return path;
}

test('a secret in a note on a kept run is masked, in the history and in an export', async () => {
  const { ask, home, directory, on } = await openExample();
  await expect.poll(async () => (await ask('history')).directories[0]?.runs.length, { timeout: 30_000 }).toBe(1);
  rmSync(directory, { recursive: true });
  await ask('open', { id: (await ask('history')).directories[0].runs[0].id });

  const [note] = await ask('saveNote', { on, text: `We tried (${SECRET}) twice.` });
  expect(note.text).toMatch(/^We tried \(masked-\w+\) twice\.$/);
  expect(readFileSync(join(home, 'history.sqlite')).includes(SECRET)).toBe(false);
  const { masked } = await ask('export', { format: 'md', realValues: true });
  const listed = masked.find(({ placeholder }) => note.text.includes(placeholder));
  expect(listed).toMatchObject({ canUnmask: false, part: 'faultline-report.md', line: expect.any(Number) });
});

test('each bundle opens with its own notes, and the command exports what the explorer shows', async () => {
  const { ask, open, directory, on } = await openExample();
  const [{ id }] = await ask('saveNote', { on, text: 'First thought' });
  const first = await savedBundle(ask);
  await ask('saveNote', { id, on, text: 'Second thought' });
  const second = await savedBundle(ask);
  const env = { FAULTLINE_HOME: process.env.FAULTLINE_HOME };
  expect((await faultline(['report', directory], { env }).ended).stdout).toContain('Second thought');

  await open(first);
  expect(await ask('notes')).toMatchObject([{ text: 'First thought' }]);
  await open(second);
  const [bundled] = await ask('notes');
  expect(bundled.text).toBe('Second thought');
  await ask('saveNote', { on: bundled.on, text: 'A reply' });
  expect((await faultline(['report', second], { env }).ended).stdout).toMatch(/Second thought[^]*A reply/);
});
