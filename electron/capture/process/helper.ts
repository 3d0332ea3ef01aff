import { spawn, type ChildProcess, type SpawnOptions } from 'node:child_process';
import { once } from 'node:events';

/** For a helper that has to last as long as the command, whatever is sent to every process of the job. */
export const UNSTOPPABLE = `trap '' HUP INT QUIT TERM PIPE USR1 USR2`;

/** Starts a small shell script beside the command. It never keeps us from exiting. */
export async function startHelper(script: string, options: SpawnOptions, ...args: string[]): Promise<ChildProcess> {
  const env = { PATH: `/usr/bin:/bin:${process.env.PATH}` };
  const helper = spawn('/bin/sh', ['-c', script, 'faultline', ...args], { cwd: '/', env, ...options });
  await once(helper, 'spawn');
  for (const stream of helper.stdio) stream?.on('error', () => {});
  helper.unref();
  return helper;
}
