// The one contract between the page and the engine: calls, which never reject, and events.
import type { Answers } from './answers.ts';
import type { Argument, Method } from './arguments.ts';

export interface CallFailure {
  /** `refused`: the input cannot be used. `invalid`: bad arguments. `fault`: our bug. `died`: the engine is gone. */
  kind: 'refused' | 'invalid' | 'cancelled' | 'fault' | 'died';
  /** A sentence for the user. */
  message: string;
}
export type Result<T> = { ok: true; value: T } | { ok: false; failure: CallFailure };

/** No call rejects. */
export type Api = { [M in Method]: (argument: Argument<M>) => Promise<Result<Answers[M]>> };

export type EngineEvent =
  /** While `open`, `paste` or `reload` is pending. */
  | { is: 'progress'; doing: string; fraction?: number }
  | { is: 'files-changed' }
  | { is: 'log-grew' }
  /** The run is now in the history under this id. */
  | { is: 'kept'; id: string }
  /** Worth telling in passing: the history cannot be used, or old runs were dropped from it. */
  | { is: 'warning'; message: string }
  /** What was open is lost; `reload` opens it again. */
  | { is: 'died'; message: string };
