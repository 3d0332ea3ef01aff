import { statSync, writeFileSync } from 'node:fs';
import { statfs } from 'node:fs/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import { prepareLog } from '../../../electron/capture/debug-log.ts';
import { pullState } from '../../../electron/capture/process/pull-state.ts';

vi.mock('node:fs/promises', async (original) => ({ ...(await original()), statfs: vi.fn() }));
const free = (megabytes: number) => statfs.mockResolvedValue({ bavail: megabytes, bsize: 2 ** 20 });

test('there is no log on a disk that is short', async () => {
  free(900);
  await expect(prepareLog({})).rejects.toThrow('short of space');
});

test('the log gives way when the disk runs short during the apply', async () => {
  free(5000);
  const log = await prepareLog({});
  onTestFinished(log.remove);
  writeFileSync(log.written().path, 'a long log');
  free(100);
  await expect.poll(() => statSync(log.env.TF_LOG_PATH).size, { timeout: 20_000 }).toBe(0);
  expect(log.written).toThrow('ran short of space');
});

test('a state pull that hangs is ended', async () => {
  const hangs = [process.execPath, '-e', 'setInterval(() => {}, 1000)'];
  await expect(pullState(hangs, process.env, new AbortController().signal, 0.2)).rejects.toThrow('no answer in 0.2 s');
});
