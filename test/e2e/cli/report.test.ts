import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { scratch } from '../../support/cases.ts';
import { faultFiles } from '../../support/fault.ts';

const BIN = join(import.meta.dirname, '../../../dist/cli/faultline.js');

function faultline(cwd: string, ...args: string[]) {
  return spawnSync(process.execPath, [BIN, ...args], {
    cwd,
    encoding: 'utf8',
    env: { ...process.env, FAULTLINE_HOME: join(cwd, 'home') },
  });
}

it('overwrites a file only when forced, and leaves nothing else', () => {
  const [run, cwd] = [scratch(faultFiles()), scratch({ 'report.html': 'mine' })];
  expect(faultline(cwd, 'report', run, '--out', 'report.html')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('--force'),
  });
  expect(readFileSync(join(cwd, 'report.html'), 'utf8')).toBe('mine');
  expect(faultline(cwd, 'report', run, '--out', 'report.html', '--force').status).toBe(0);
  expect(readFileSync(join(cwd, 'report.html'), 'utf8')).toMatch(/^<!doctype html>/);
  expect(readdirSync(cwd)).toEqual(['report.html']);
}, 30_000);

it('reports one finding of a bundle, with one more string masked', () => {
  const [run, cwd] = [scratch(faultFiles({ victims: 2, value: 'initech' })), scratch()];
  expect(faultline(cwd, 'report', run, '--out', 'run.zip').status).toBe(0);
  const { stdout } = faultline(cwd, 'report', 'run.zip', '--finding', '2', '--mask', 'initech');
  expect(stdout.match(/^### `shop_cache/gm)).toHaveLength(1);
  expect(stdout).not.toContain('initech');
  expect(faultline(cwd, 'report', 'run.zip', '--finding', '3')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('this run has 2 findings'),
  });
}, 30_000);
