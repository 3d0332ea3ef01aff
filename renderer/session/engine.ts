import type { Answers } from '../../shared/api/answers.ts';
import type { Argument, Method } from '../../shared/api/arguments.ts';
import type { CallFailure, Result } from '../../shared/api/calls.ts';
import { connectHost } from '../host/connect.ts';

export const host = connectHost();

export class Failed extends Error {
  constructor(readonly failure: CallFailure) {
    super(failure.message);
  }
}

export function unwrap<T>(result: Result<T>): T {
  if (!result.ok) throw new Failed(result.failure);
  return result.value;
}

/** Calls the engine, and throws its failure. */
export const ask = async <M extends Method>(method: M, argument: Argument<M>): Promise<Answers[M]> =>
  unwrap(await host.api[method](argument));
