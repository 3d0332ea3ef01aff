import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { copyOf, retried } from '../../support/cases.ts';
import { overviewOf } from '../../support/diagnose.ts';

function withState(rewrite: (state: string, backup: string) => string) {
  const dir = copyOf('static-site-manifest', (path) => path !== 'debug.log');
  const path = join(dir, 'terraform.tfstate');
  writeFileSync(path, rewrite(readFileSync(path, 'utf8'), readFileSync(`${path}.backup`, 'utf8')));
  return dir;
}

const conflict = (ours: string, theirs: string) => `<<<<<<< HEAD\n${ours}\n=======\n${theirs}\n>>>>>>> main\n`;
const commandsIn = ({ situation, findings }) =>
  [situation, ...findings.map(({ advice }) => advice)].flatMap(({ commands }) => commands);

test.each([
  ['is empty', () => '', /is empty/],
  ['is two states in conflict', conflict, /merge conflict/],
  [
    'has a conflict in one line',
    (state) => state.replace(/ *"serial".*\n/, (line) => conflict(line, line)),
    /merge conflict/,
  ],
  ['is cut off', (state) => state.slice(0, 900), /damaged/],
])('a state that %s comes before all else, and nothing is to be typed', async (_, rewrite, words) => {
  const overview = await overviewOf(withState(rewrite));
  expect(overview.situation).toMatchObject({ title: expect.stringMatching(words), tone: 'harm' });
  expect(overview.problems).toEqual([{ path: 'terraform.tfstate', problem: expect.stringMatching(words) }]);
  expect(overview.findings).toHaveLength(1);
  expect(commandsIn(overview)).toEqual([]);
});

test('the empty file that a move to a backend leaves behind is no harm', async () => {
  const dir = copyOf('static-site-manifest', (path) => !/debug|tfplan/.test(path));
  writeFileSync(join(dir, 'terraform.tfstate'), '');
  appendFileSync(join(dir, 'main.tf'), 'terraform {\n backend "s3" {}\n}\n');
  expect(await overviewOf(dir)).toMatchObject({ situation: { title: 'Apply stopped' }, problems: [] });
});

test('no retry is advised once a later state has what the apply destroyed', async () => {
  const overview = await overviewOf(retried());
  expect(overview.situation.title).toBe('Recovered since');
  expect(overview.situation.sentences[0]).toMatch(/null_resource\.restart, but a later state, terraform\.tfstate,/);
  expect(commandsIn(overview)).toEqual([]);
});

test('a later state that still lacks it changes nothing', async () => {
  const dir = retried();
  const left = JSON.parse(readFileSync(join(dir, 'terraform.tfstate.backup'), 'utf8'));
  writeFileSync(join(dir, 'terraform.tfstate'), JSON.stringify({ ...left, serial: left.serial + 1 }));
  expect((await overviewOf(dir)).situation.title).toBe('Apply stopped');
});
