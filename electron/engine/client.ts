import { z } from 'zod';
import type { Answers, History, Home } from '../../shared/api/answers.ts';
import { ARGUMENTS } from '../../shared/api/arguments.ts';
import type { Argument, Method } from '../../shared/api/arguments.ts';
import type { EngineEvent, Result } from '../../shared/api/calls.ts';
import { fail, succeed } from '../../shared/result.ts';
import { EngineHandle, type EngineProcess } from './handle.ts';
import type { Offers } from './offers.ts';
import type { Target } from './protocol.ts';

export type { EngineProcess };

export interface Client {
  /** Takes whatever the page sent. */
  call(method: unknown, argument: unknown): Promise<Result<unknown>>;
  close(): Promise<void>;
}

interface ClientOptions {
  spawn(): EngineProcess;
  offers: Offers;
  emit(event: EngineEvent): void;
}

interface Early {
  target: Target;
  engine: EngineHandle;
  result: Promise<Result<Answers['open']>>;
  /** What it had to say before the page asked. */
  events: EngineEvent[];
}

type Call = { [M in Method]: { method: M; argument: Argument<M> } }[Method];

function validate(method: unknown, argument: unknown): Result<Call> {
  if (typeof method !== 'string' || !Object.hasOwn(ARGUMENTS, method)) return fail('invalid', 'No such method.');
  const parsed = ARGUMENTS[method as Method].safeParse(argument);
  return parsed.success
    ? succeed({ method, argument: parsed.data } as Call)
    : fail('invalid', `Bad argument to ${method}: ${z.prettifyError(parsed.error)}`);
}

/**
 * Serves one page. Each load gets an engine of its own: parsing cannot be interrupted, but its engine can be killed
 * while the last one goes on answering, and the secrets of a closed run leave memory with theirs.
 */
export function connect({ spawn, offers, emit }: ClientOptions): Client {
  let loading: EngineHandle | undefined;
  let shown: { engine: EngineHandle; target: Target; root?: string } | undefined;
  /** What the command line named is read while the page loads. */
  let early = offers.launched ? readEarly(offers.launched.id) : undefined;
  /** Started ahead, and answers for the history while nothing is open. */
  let spare = early ? undefined : start();
  let retired: Promise<unknown> = Promise.resolve();

  function start(): EngineHandle {
    const engine: EngineHandle = new EngineHandle(spawn(), (event) => {
      if (engine === early?.engine) return void (event.is === 'progress' || early.events.push(event));
      // An engine on its way out may still warn, but the page has moved on from its run.
      const wanted = event.is === 'progress' ? loading : event.is === 'warning' ? engine : shown?.engine;
      if (engine === wanted) emit(event);
    });
    return engine;
  }

  function readEarly(id: string): Early | undefined {
    const target = offers.find(id);
    if (!target) return undefined;
    const engine = start();
    return { target, engine, result: engine.load({ target }), events: [] };
  }

  /** The early load, if it is the one that is asked for and its files are still as it found them. */
  function adopt(target: Target, { root, run }: Argument<'reload'>): Early | undefined {
    const taken = early;
    early = undefined;
    const isStale = taken?.events.some(({ is }) => is === 'files-changed' || is === 'died');
    if (taken?.target === target && root === undefined && run === undefined && !isStale) return taken;
    void taken?.engine.kill();
    return undefined;
  }

  const idle = () => (spare?.alive ? spare : (spare = start()));

  async function load(target: Target, choice: Argument<'reload'>): Promise<Result<unknown>> {
    void loading?.kill();
    const begun = adopt(target, choice);
    const engine = (loading = begun?.engine ?? idle());
    if (engine === spare) spare = undefined;
    begun?.events.forEach(emit);
    const result = await (begun?.result ?? engine.load({ target, root: choice.root, run: choice.run }));
    if (loading === engine) loading = undefined;
    if (result.ok && result.value.is === 'opened') {
      retired = Promise.all([retired, shown?.engine.retire()]);
      shown = { engine, target, root: result.value.root ?? undefined };
    } else void engine.kill();
    return result;
  }

  async function home(): Promise<Result<Home>> {
    const { launched, example } = offers;
    if (early) return succeed({ launched, example });
    const history = await (shown?.engine.alive ? shown.engine : idle()).query('history', null);
    if (!history.ok) return history;
    return succeed({ launched, example, history: history.value as History });
  }

  async function answer({ method, argument }: Call): Promise<Result<unknown>> {
    switch (method) {
      case 'home':
        return home();
      case 'open':
        return load(offers.find(argument.id) ?? { is: 'history', id: argument.id }, argument);
      case 'paste':
        return load({ is: 'paste', text: argument.text }, {});
      case 'reload':
        return shown ? load(shown.target, { root: shown.root, ...argument }) : fail('refused', 'Nothing is open.');
      case 'cancel':
        await loading?.kill();
        return succeed(null);
      case 'erase':
        // Or a run that is still being kept would come back.
        await retired;
    }
    return (shown?.engine ?? idle()).query(method, argument);
  }

  return {
    async call(method, argument) {
      const call = validate(method, argument);
      return call.ok ? answer(call.value) : call;
    },
    async close() {
      await Promise.all([early?.engine.kill(), loading?.kill(), spare?.kill(), shown?.engine.retire(), retired]);
    },
  };
}
