import type { CallFailure, Result } from './api/calls.ts';
import { Refusal } from './model/limits.ts';

export const succeed = <T>(value: T): Result<T> => ({ ok: true, value });
export const fail = (kind: CallFailure['kind'], message: string): Result<never> => ({
  ok: false,
  failure: { kind, message },
});

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** Errors do not survive a port, so they cross it as data. */
export async function attempt<T>(work: () => T | Promise<T>): Promise<Result<T>> {
  try {
    return succeed(await work());
  } catch (error) {
    return fail(error instanceof Refusal ? 'refused' : 'fault', messageOf(error));
  }
}
