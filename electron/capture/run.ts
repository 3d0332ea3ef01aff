import { readdir } from 'node:fs/promises';
import { optionalIn, tryTo, warn, type RunOptions } from './capture.ts';
import { prepareLog } from './debug-log.ts';
import { Explainer } from './explainer.ts';
import { readInvocation } from './invocation.ts';
import { descriptorsFor } from './process/descriptors.ts';
import { nextInterrupt } from './process/interrupts.ts';
import { persevere } from './process/persevere.ts';
import { relay } from './process/relay.ts';
import { stateReader } from './state.ts';

/** Runs a command and returns its exit status. Whatever goes wrong on our side costs evidence, and nothing else. */
export async function run(command: string[], options: RunOptions): Promise<number> {
  persevere();
  const interrupt = nextInterrupt();

  const gaps: string[] = [];
  const optional = optionalIn(gaps);
  const invocation = readInvocation(command, process.cwd());
  const readState = await optional('the state', () => stateReader(invocation));
  const log = await optional('a debug log', () => prepareLog(process.env));
  const explainer = await optional('a diagnosis', () => new Explainer());
  try {
    const before = await optional('the state before the apply', () => readState?.('before', interrupt));
    const present = await readdir(invocation.directory).catch(() => []);
    const startedAt = Date.now();
    const env = { ...process.env, ...log?.env };
    const launch = { command, env, descriptors: descriptorsFor(command), interrupt, onStart: log?.holdFor };
    const { status, transcript } = await relay(launch, optional);
    if (!transcript) return status;
    if (!explainer) {
      gaps.forEach(warn);
      return status;
    }

    const abandoned = nextInterrupt();
    if (transcript.clipped) gaps.push('went without the start of the output, which was too long');
    await tryTo('diagnose the run', async () => {
      const after = await optional('the state after the apply', () => readState?.('after', abandoned));
      const written = await optional('a debug log', () => log?.written());
      const { conclude } = await import('./conclude.ts');
      const output = Buffer.concat(transcript.chunks);
      const capture = {
        invocation,
        output,
        arrivals: transcript.arrivals(),
        log: written,
        before,
        after,
        startedAt,
        present,
        gaps,
      };
      await conclude(capture, options, explainer, abandoned);
    });
    return status;
  } finally {
    await explainer?.stop();
    await tryTo('delete the raw log', () => log?.remove?.());
  }
}
