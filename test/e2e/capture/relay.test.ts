import { once } from 'node:events';
import { openSync, readdirSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { faultline, faultlineAtTerminal } from '../../support/command.ts';
import { fakeTerraform } from './fake-terraform.ts';

const APPLY = ['run', '--', 'terraform', 'apply'];
const onLinux = test.runIf(process.platform === 'linux');

/** Far more than a pipe holds. A write to a closed pipe would end the script before its last word. */
const CHATTY = 'set -e; seq 200000; seq 200000 >&2; echo finished > "$NOTES/end"; exit 3';
/** Long enough for a signal that we should not have passed on to arrive. */
const FORWARDED_MS = 800;
const LISTENING = `
  for signal in INT TERM HUP; do trap "echo $signal >> \\"$NOTES/signals\\"; echo heard" $signal; done
  echo $PPID > "$NOTES/parent"; echo ready; await go; exit 7`;

describe.skipIf(process.platform === 'win32')('run relays', () => {
  test('the command exactly as typed, once', async () => {
    const tool = fakeTerraform({});
    const typed = ['apply', '-var', 'a=b c', '--report', '$HOME', '', '--', '--help'];
    await faultline(['run', '--', 'terraform', ...typed], tool).ended;
    await faultline(['run', 'terraform', ...typed], tool).ended;
    const calls = ['[state][pull]', typed.map((word) => `[${word}]`).join(''), '[state][pull]'];
    expect(tool.read('calls')).toEqual([...calls, ...calls]);
  });

  test('a prompt, its answer, colours and the exit status', async () => {
    const tool = fakeTerraform({
      apply: `printf '\\033[1mEnter a value:\\033[0m '; read answer; echo "got $answer"; echo oh >&2; exit 42`,
      pull: 'cat >> "$NOTES/stolen"',
    });
    const { child, printed, ended } = faultline(APPLY, tool);
    child.stdin.write('yes\n');
    await printed('Enter a value:');
    expect(await ended).toMatchObject({ status: 42, stdout: '\x1b[1mEnter a value:\x1b[0m got yes\n' });
    expect((await ended).stderr).toMatch(/^oh\n/);
    expect(tool.read('stolen')).toEqual(['']);
  });

  test('death by a signal, and a command that does not exist, as a shell does', async () => {
    expect((await faultline(APPLY, fakeTerraform({ apply: 'kill -KILL $$' })).ended).status).toBe(137);
    expect(await faultline(['run', '--', './terraform', 'apply'], fakeTerraform({})).ended).toMatchObject({
      status: 127,
      stderr: expect.stringMatching(/^[^\n]*\.\/terraform[^\n]*\n$/),
    });
  });

  test('to the end when its own output is closed', async () => {
    const tool = fakeTerraform({ apply: CHATTY });
    const { child, ended } = faultline(APPLY, tool);
    child.stdout.destroy();
    child.stderr.destroy();
    expect((await ended).status).toBe(3);
    expect(tool.read('end')).toEqual(['finished']);
  });

  onLinux('to the end when its own output goes to a full disk', async () => {
    const tool = fakeTerraform({ apply: CHATTY });
    const full = openSync('/dev/full', 'w');
    expect((await faultline(APPLY, { ...tool, stdio: ['ignore', full, full] }).ended).status).toBe(3);
    expect(tool.read('end')).toEqual(['finished']);
  });

  test('every byte to a reader that stalls, without holding the command up', async () => {
    const tool = fakeTerraform({ apply: CHATTY });
    const { child, ended } = faultline(APPLY, tool);
    child.stdout.pause();
    await expect.poll(() => tool.read('end'), { timeout: 20_000 }).toEqual(['finished']);
    child.stdout.resume();
    expect((await ended).stdout.split('\n')).toHaveLength(200_001);
  });

  test('without waiting for a daemon that the command leaves behind', async () => {
    const tool = fakeTerraform({ apply: '(await go; echo late) & exit 5' });
    const { child, ended } = faultline(APPLY, tool);
    expect(await once(child, 'exit')).toEqual([5, null]);
    tool.release('go');
    expect((await ended).stdout).toBe('late\n');
  });

  test.each([
    ['us', 1],
    ['the whole group', -1],
  ])('a SIGTERM to %s once, and no hang-up', async (_, sign) => {
    const tool = fakeTerraform({ apply: LISTENING });
    const { child, printed, ended } = faultline(APPLY, { ...tool, detached: true });
    await printed('ready');
    for (const signal of ['SIGHUP', 'SIGTERM']) process.kill(sign * child.pid, signal);
    await printed('heard');
    child.kill('SIGINT');
    await sleep(FORWARDED_MS);
    tool.release('go');
    expect((await ended).status).toBe(7);
    expect(tool.read('signals')).toEqual(['TERM']);
  });

  onLinux.each(['INT', 'TERM'])('a SIG%s at a terminal once', async (signal) => {
    const tool = fakeTerraform({ apply: LISTENING });
    const { child, printed, ended } = faultlineAtTerminal(APPLY, tool);
    await printed('ready');
    if (signal === 'INT') child.stdin.write('\x03');
    else process.kill(Number(tool.read('parent')), 'SIGTERM');
    await printed('heard');
    await sleep(FORWARDED_MS);
    tool.release('go');
    expect((await ended).status).toBe(7);
    expect(tool.read('signals')).toEqual([signal]);
  });

  onLinux('to the end, and leaves no log, when it is killed', async () => {
    const tool = fakeTerraform({ apply: `echo ready; await go; echo raw >> "$TF_LOG_PATH"; ${CHATTY}` });
    const { child, printed, ended } = faultline(APPLY, { ...tool, detached: true });
    await printed('ready');
    child.kill('SIGKILL');
    await once(child, 'exit');
    tool.release('go');
    expect((await ended).stdout).toMatch(/\n200000\n$/);
    expect([tool.read('end'), readdirSync(tool.env.TMPDIR)]).toEqual([['finished'], []]);
  });

  onLinux('its descriptors to the command alone', async () => {
    const tool = fakeTerraform({ apply: 'cat <&4', pull: 'cat <&4 >> "$NOTES/stolen"' });
    const { child, ended } = faultline(APPLY, { ...tool, stdio: ['ignore', 'pipe', 'pipe', 'ignore', 'pipe'] });
    child.stdio[4].end('once');
    expect((await ended).stdout).toBe('once');
    expect(tool.read('stolen').join('')).toBe('');
  });

  test('nothing when it is interrupted before the command has started', async () => {
    const tool = fakeTerraform({ pull: 'await never' });
    const { child, ended } = faultline(APPLY, tool);
    await expect.poll(() => tool.read('calls'), { timeout: 20_000 }).toEqual(['[state][pull]']);
    child.kill('SIGINT');
    expect((await ended).status).toBe(130);
    expect(tool.read('calls')).toEqual(['[state][pull]']);
  });

  test('the exit status when it is interrupted after the command has ended', async () => {
    const tool = fakeTerraform({ apply: 'touch applied; exit 9', pull: '[ ! -f applied ] || await never' });
    const { child, ended } = faultline(APPLY, tool);
    await expect.poll(() => tool.read('calls'), { timeout: 20_000 }).toHaveLength(3);
    child.kill('SIGINT');
    expect((await ended).status).toBe(9);
  });
});
