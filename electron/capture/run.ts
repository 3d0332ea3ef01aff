import { readFile } from 'node:fs/promises';
import { messageOf } from '../../shared/result.ts';
import { optionalIn, tryTo, warn, type RunOptions } from './capture.ts';
import { prepareLog } from './debug-log.ts';
import { readInvocation } from './invocation.ts';
import { pullState } from './pull-state.ts';
import { relay, statusOf } from './relay.ts';

/** Aborts, with the signal's name, at the next Ctrl-C or request to end. */
function nextInterrupt(): AbortSignal {
  const controller = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => controller.abort(signal));
  return controller.signal;
}

/** Runs a command and returns its exit status. Whatever goes wrong on our side costs evidence, and nothing else. */
export async function run(command: string[], options: RunOptions): Promise<number> {
  // If we died, the command would die at its next line of output.
  process.removeAllListeners('uncaughtException').on('uncaughtException', (error) => warn(messageOf(error)));
  for (const signal of ['SIGHUP', 'SIGQUIT']) process.on(signal, () => {});
  const cancelled = nextInterrupt();

  const gaps: string[] = [];
  const optional = optionalIn(gaps);
  const invocation = readInvocation(command, process.cwd());
  const { state } = invocation;
  const readState = (when: 'before' | 'after', cancel: AbortSignal) =>
    optional(`the state ${when} the apply`, () =>
      state && 'pull' in state ? pullState(state.pull, cancel) : state?.[when] && readFile(state[when], 'utf8'),
    );

  const log = await optional('a debug log', () => prepareLog(process.env));
  try {
    const before = await readState('before', cancelled);
    if (cancelled.aborted) return statusOf(cancelled.reason);

    const { status, output, clipped } = await relay(command, { ...process.env, ...log?.env });

    const abandoned = nextInterrupt();
    if (clipped) gaps.push('went without the start of the output, which was too long');
    await tryTo('diagnose the run', async () => {
      const after = await readState('after', abandoned);
      const written = await optional('a debug log', () => log?.written());
      const { conclude } = await import('./conclude.ts');
      await conclude(
        { invocation, output: Buffer.concat(output), log: written, before, after, gaps },
        options,
        abandoned,
      );
    });
    return status;
  } finally {
    await tryTo('delete the raw log', () => log?.remove());
  }
}
