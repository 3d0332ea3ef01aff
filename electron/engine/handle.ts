import { createBirpc } from 'birpc';
import type { Answers } from '../../shared/api/answers.ts';
import type { EngineEvent, Result } from '../../shared/api/calls.ts';
import { fail } from '../../shared/result.ts';
import type { ClientCalls, EngineCalls, Load, Port, Query } from './protocol.ts';
import { remove, scratchDirectory } from './scratch.ts';

/** A worker or a utility process that runs `serve`. */
export interface EngineProcess extends Port {
  onExit(listener: () => void): void;
  kill(): void;
}

const DIED = 'The analysis stopped unexpectedly, perhaps for lack of memory.';

/** One running engine. Its calls never reject, whatever becomes of it. */
export class EngineHandle {
  readonly #process: EngineProcess;
  readonly #rpc;
  readonly #scratch = scratchDirectory();
  readonly #exited: Promise<void>;
  #killed = false;

  constructor(process: EngineProcess, emit: (event: EngineEvent) => void) {
    this.#process = process;
    this.#rpc = createBirpc<EngineCalls, ClientCalls>(
      { emit },
      { post: (message) => process.post(message), on: (listener) => process.on(listener), timeout: -1 },
    );
    this.#exited = new Promise<void>((resolve) => process.onExit(resolve)).then(() => {
      this.#rpc.$close();
      remove(this.#scratch);
      if (!this.#killed) emit({ is: 'died', message: DIED });
    });
  }

  get alive(): boolean {
    return !this.#rpc.$closed;
  }

  load(load: Omit<Load, 'scratch'>): Promise<Result<Answers['open']>> {
    return this.#rpc.load({ ...load, scratch: this.#scratch }).catch(() => this.#lost());
  }

  query(method: Query, argument: unknown): Promise<Result<unknown>> {
    return this.#rpc.query(method, argument).catch(() => this.#lost());
  }

  kill(): Promise<void> {
    this.#killed = true;
    this.#rpc.$close();
    this.#process.kill();
    return this.#exited;
  }

  /** Lets it finish keeping its run first. */
  async retire(): Promise<void> {
    await this.#rpc.finish().catch(() => undefined);
    await this.kill();
  }

  #lost(): Result<never> {
    return this.#killed ? fail('cancelled', 'Cancelled.') : fail('died', DIED);
  }
}
