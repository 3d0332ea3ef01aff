import type { Offer } from './api/answers.ts';
import type { Method } from './api/arguments.ts';
import type { EngineEvent, Result } from './api/calls.ts';

/** What the loopback host answers on its socket. A file of an upload goes by `PUT upload?id=&path=&modified=`. */
export interface LoopbackServer {
  call(method: Method, argument: unknown): Promise<Result<unknown>>;
  beginUpload(): string;
  finishUpload(id: string): Promise<Result<Offer>>;
  abandonUpload(id: string): void;
}

export interface LoopbackPage {
  emit(event: EngineEvent): void;
}
