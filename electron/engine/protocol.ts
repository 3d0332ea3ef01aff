import type { Answers } from '../../shared/api/answers.ts';
import type { Argument, Method } from '../../shared/api/arguments.ts';
import type { EngineEvent, Result } from '../../shared/api/calls.ts';

/** One end of any channel that carries structured clones. */
export interface Port {
  post(message: unknown): void;
  on(listener: (message: unknown) => void): void;
}

export interface Files {
  is: 'files';
  paths: string[];
  /** Copies in a temporary place, which is not worth remembering or watching. */
  uploaded?: boolean;
}
export type Target = Files | { is: 'paste'; text: string } | { is: 'history'; id: string };

export interface Load extends Argument<'reload'> {
  target: Target;
  /** A private directory for the working database, which the client removes. */
  scratch: string;
}

/** The client answers the other methods, by starting and stopping engines. */
export type Query = Exclude<Method, 'open' | 'paste' | 'reload' | 'cancel' | 'home'>;

/** An engine loads one thing in its life. It trusts its client, which has validated the arguments. */
export interface EngineCalls {
  load(load: Load): Promise<Result<Answers['open']>>;
  query(method: Query, argument: unknown): Promise<Result<unknown>>;
  /** Resolves once stopping the engine loses nothing. */
  finish(): Promise<void>;
}

export interface ClientCalls {
  emit(event: EngineEvent): void;
}
