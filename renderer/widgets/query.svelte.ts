import { messageOf } from '../../shared/result.ts';

export interface Query<T> {
  /** The latest answer. It stays while the next one is on its way, so that views do not flicker. */
  readonly value: T | undefined;
  readonly error: string | undefined;
  readonly pending: boolean;
}

/** Asks again whenever the state that `ask` reads changes, and drops answers that were overtaken. */
export function query<T>(ask: () => Promise<T> | undefined): Query<T> {
  let value = $state.raw<T>();
  let error = $state<string>();
  let pending = $state(true);

  $effect(() => {
    let wanted = true;
    const settle = (answer?: T, failure?: string) => {
      if (wanted) [value, error, pending] = [answer, failure, false];
    };
    pending = true;
    Promise.resolve(ask()).then(settle, (reason) => settle(undefined, messageOf(reason)));
    return () => (wanted = false);
  });

  return {
    get value() {
      return value;
    },
    get error() {
      return error;
    },
    get pending() {
      return pending;
    },
  };
}
