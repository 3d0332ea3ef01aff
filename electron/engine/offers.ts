import { randomUUID } from 'node:crypto';
import { basename, resolve } from 'node:path';
import type { Offer } from '../../shared/api/answers.ts';
import type { Files } from './protocol.ts';

/** The only way for a path to reach the engine. A host makes offers; the page can only name them. */
export class Offers {
  readonly example: Offer;
  launched: Offer | null = null;
  readonly #files = new Map<string, Files>();

  constructor(exampleDirectory: string) {
    this.example = this.offer([exampleDirectory]);
  }

  offer(paths: string[], { uploaded = false } = {}): Offer {
    const id = randomUUID();
    const absolute = paths.map((path) => resolve(path));
    this.#files.set(id, { is: 'files', paths: absolute, uploaded });
    return { id, name: absolute.map((path) => basename(path)).join(', ') };
  }

  /** Offers what the command line named, if anything. */
  launch(paths: string[]): void {
    if (paths.length > 0) this.launched = this.offer(paths);
  }

  find(id: string): Files | undefined {
    return this.#files.get(id);
  }
}
