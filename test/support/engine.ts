import { homedir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, vi } from 'vitest';
import { connect } from '../../electron/engine/client.ts';
import { Offers } from '../../electron/engine/offers.ts';
import { loadEvidence } from '../../electron/open/load.ts';
import { installationKey } from '../../electron/store/key.ts';
import { spawnWorker } from '../../electron/web/spawn.ts';
import type { Answers, Opened } from '../../shared/api/answers.ts';
import type { Argument, Method } from '../../shared/api/arguments.ts';
import type { EngineEvent, Result } from '../../shared/api/calls.ts';
import { investigate } from '../../shared/explain/investigate.ts';
import { createMask } from '../../shared/redact/create-mask.ts';
import { analysisOf } from '../../shared/report/analysis.ts';
import { scratch } from './cases.ts';
import { PROJECT } from './host.ts';

/** A data directory, not made yet, that this test has to itself. */
export function useHome(home = join(scratch(), 'home')) {
  vi.stubEnv('FAULTLINE_HOME', home);
  onTestFinished(() => void vi.unstubAllEnvs());
  return home;
}

/** The built engine in real workers, as a page would see it. */
export function startEngine() {
  const events: EngineEvent[] = [];
  const processes: ReturnType<typeof spawnWorker>[] = [];
  const offers = new Offers(join(PROJECT, 'examples/feature-flags'));
  const spawn = () => processes[processes.push(spawnWorker(join(PROJECT, 'dist/cli/worker.js'))) - 1];
  const { call, close } = connect({ spawn, offers, emit: (event) => events.push(event) });
  onTestFinished(close);

  async function ask<M extends Method>(method: M, argument?: Argument<M>) {
    const result = (await call(method, argument)) as Result<Answers[M]>;
    if (!result.ok) throw new Error(`${result.failure.kind}: ${result.failure.message}`);
    return result.value;
  }
  return {
    ask,
    call,
    close,
    events,
    offers,
    processes,
    open: (...paths: string[]) => ask('open', { id: offers.offer(paths).id }) as Promise<Opened>,
    async heard<Is extends EngineEvent['is']>(is: Is) {
      const find = () => events.findLast((event) => event.is === is) as EngineEvent & { is: Is };
      await expect.poll(find, { timeout: 30_000, interval: 10 }).toBeDefined();
      return find();
    },
  };
}

/** What `run` would keep of a directory. */
export async function analyse(directory: string) {
  const investigation = investigate(await loadEvidence([directory]), {});
  return analysisOf(
    investigation,
    createMask(investigation, { key: installationKey(), home: homedir() }),
    'everything',
  );
}
