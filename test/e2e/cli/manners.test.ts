import { cpSync, openSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { version } from '../../../package.json';
import { scratch, workdirOf } from '../../support/cases.ts';
import { faultline, faultlineAtTerminal } from '../../support/command.ts';

const CASE = workdirOf('static-site-manifest');
const onLinux = test.runIf(process.platform === 'linux');

test('every command has help with an example, and there is a version', async () => {
  const { stdout } = await faultline(['--help']).ended;
  const commands = [...stdout.matchAll(/^ {2}(\w+) \[options\]/gm)].map(([, name]) => name);
  expect(commands).toEqual(['check', 'diagnose', 'history', 'inspect', 'open', 'report', 'review', 'run']);
  for (const name of commands) {
    expect((await faultline([name, '--help']).ended).stdout).toMatch(new RegExp(`Examples:[^]*faultline ${name}`));
  }
  expect((await faultline(['--version']).ended).stdout).toBe(`${version}\n`);
});

test('a mistyped command gets a suggestion, unless a directory has that name', async () => {
  const { status, stderr } = await faultline(['diagnos', '.']).ended;
  expect([status, stderr]).toEqual([1, expect.stringContaining('Did you mean diagnose?')]);
  await faultline(['diagnos', '--no-launch'], { cwd: scratch({ 'diagnos/main.tf': '' }) }).printed('http://127.0.0.1');
});

test('a missing path is one line', async () => {
  for (const args of [['./absent'], ['diagnose', 'absent']]) {
    const { status, stderr } = await faultline(args).ended;
    expect([status, stderr]).toEqual([1, expect.stringMatching(/^faultline: .*absent.*no such file.*\n$/i)]);
  }
});

test('a closed pipe ends it quietly, with its status, on a path with spaces and accents', async () => {
  const path = join(scratch(), 'mon café');
  cpSync(CASE, path, { recursive: true });
  const { child, ended } = faultline(['diagnose', path]);
  child.stdout.destroy();
  expect(await ended).toMatchObject({ status: 2, stderr: '' });
});

onLinux('a full disk is a failure, told in one line', async () => {
  const { status, stderr } = await faultline(['diagnose', CASE], {
    stdio: ['ignore', openSync('/dev/full', 'w'), 'pipe'],
  }).ended;
  expect([status, stderr]).toEqual([1, expect.stringMatching(/^faultline: .*no space left.*\n$/)]);
});

onLinux('colour is for terminals, and NO_COLOR turns it off', async () => {
  const env = { TERM: 'xterm-256color', CI: undefined, FORCE_COLOR: undefined, NO_COLOR: undefined };
  const printed = async (start, more = {}) =>
    (await start(['diagnose', CASE], { env: { ...env, ...more } }).ended).stdout;
  expect(await printed(faultlineAtTerminal)).toContain('\x1b[');
  expect(await printed(faultlineAtTerminal, { NO_COLOR: '1' })).not.toContain('\x1b[');
  expect(await printed(faultline)).not.toContain('\x1b[');
});
