import type { Argument } from '../../shared/api/arguments.ts';
import type { View } from '../workspace/view.ts';

/** One opening of some evidence. */
export interface Visit {
  id: string;
  /** How to open it again after the page is reloaded. Pasted text has none. */
  source?: Argument<'open'>;
}

/** An entry of the browser's history, which may reach the disk: it holds addresses, never values or typed text. */
interface Entry {
  depth: number;
  /** Absent on the start screen. */
  at?: { visit: Visit; view: View };
}

const current = (): Entry => history.state ?? { depth: 0 };

class Navigation {
  #entry = $state.raw(current());
  #furthest = $state(current().depth);

  readonly at = $derived(this.#entry.at);
  readonly canGoBack = $derived(this.#entry.depth > 0);
  readonly canGoForward = $derived(this.#entry.depth < this.#furthest);

  constructor() {
    addEventListener('popstate', () => (this.#entry = current()));
  }

  push(at: Entry['at']) {
    this.#entry = { depth: (this.#furthest = this.#entry.depth + 1), at };
    history.pushState(this.#entry, '');
  }

  replace(at: Entry['at']) {
    this.#entry = { depth: this.#entry.depth, at };
    history.replaceState(this.#entry, '');
  }
}

export const navigation = new Navigation();
