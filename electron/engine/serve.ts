import { createBirpc } from 'birpc';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Answers, History } from '../../shared/api/answers.ts';
import type { Argument } from '../../shared/api/arguments.ts';
import type { EngineEvent } from '../../shared/api/calls.ts';
import { Refusal } from '../../shared/model/limits.ts';
import { attempt, messageOf } from '../../shared/result.ts';
import { erase, listHistory } from '../store/history.ts';
import { compareRuns } from './compare.ts';
import { open } from './opening.ts';
import type { ClientCalls, EngineCalls, Port, Query } from './protocol.ts';
import { startSession, type Session } from './session.ts';

type Queries<Names extends Query> = { [M in Names]: (argument: Argument<M>) => Answers[M] | Promise<Answers[M]> };
type OfHistory = 'history' | 'erase' | 'compare';

/** A list of the history waits this long for the open run to join it; the `kept` event tells of a later arrival. */
const KEEPING_MS = 1000;

const history = (): Promise<History> =>
  listHistory().then(
    (directories) => ({ directories, problem: null }),
    (error) => ({ directories: [], problem: messageOf(error) }),
  );

/** Runs the engine behind a port, for `connect` at the other end. */
export function serve(port: Port): void {
  let session: Session | undefined;
  const emit = (event: EngineEvent) => void client.emit(event);

  const always: Queries<OfHistory> = {
    history: () => Promise.race([session?.kept(), sleep(KEEPING_MS)]).then(history),
    async erase({ id }) {
      await session?.kept();
      await erase([id]);
      return history();
    },
    compare: compareRuns,
  };

  const calls: EngineCalls = {
    load: (load) =>
      attempt(async () => {
        const loaded = await open(load, emit);
        if (loaded.is === 'root-choice') return loaded;
        session = startSession(loaded, load.scratch, emit);
        return session.opened;
      }),
    query: (method, argument) =>
      attempt(() => {
        const ofRun: Queries<Exclude<Query, OfHistory>> | undefined = session?.queries;
        const answer = { ...ofRun, ...always }[method];
        if (!answer) throw new Refusal('Nothing is open.');
        return answer(argument as never);
      }),
    finish: async () => void (await session?.kept()),
  };
  const client = createBirpc<ClientCalls, EngineCalls>(calls, { ...port, eventNames: ['emit'] });
}
