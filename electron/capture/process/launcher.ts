// Node cannot start a child with a signal ignored, and has forgotten whether `nohup` had it ignore one.
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';

/** Each becomes the program that follows it. The first is GNU's; the second serves where `sh` is bash or BusyBox. */
const LAUNCHERS = [
  ['/usr/bin/env', '--ignore-signal=HUP', '--'],
  ['/bin/sh', '-c', `trap '' HUP; exec "$@"`, 'faultline'],
];

/** Some shells drop a variable such as `TF_VAR_node-count`. */
async function keepsEnvironment([program = '', ...args]: string[]): Promise<boolean> {
  const { stdout } = await promisify(execFile)(program, [...args, '/usr/bin/env'], { maxBuffer: Infinity });
  return Object.entries(process.env).every(([name, value]) => !/\W/.test(name) || stdout.includes(`${name}=${value}`));
}

/** The command line that runs this one deaf to a hang-up, and otherwise as it is. */
export async function deafToHangUp(command: string[]): Promise<string[]> {
  // `env` would take such a program for an assignment.
  for (const launcher of LAUNCHERS.slice(command[0]?.includes('=') ? 1 : 0)) {
    if (await keepsEnvironment(launcher).catch(() => false)) return [...launcher, ...command];
  }
  return command;
}
