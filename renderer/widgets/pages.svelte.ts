import { untrack } from 'svelte';
import type { Page } from '../../shared/api/answers.ts';
import { messageOf } from '../../shared/result.ts';

/** Rows are fetched in blocks of this many. */
const BLOCK = 100;

/** The part of a long list in the engine that is on screen. At most one request is under way, however fast it scrolls. */
export class Pages<Row> {
  #held = $state.raw<Page<Row> & { offset: number }>();
  #wanted?: () => Promise<void>;
  #busy = false;

  error = $state<string>();
  /** The rows that the list shows, from and to. */
  range = $state.raw<[number, number]>([0, 0]);
  readonly total = $derived(this.#held?.total);

  readonly #offset = $derived(Math.max(0, Math.floor(this.range[0] / BLOCK) - 1) * BLOCK);
  readonly #limit = $derived((Math.ceil(this.range[1] / BLOCK) + 1) * BLOCK - this.#offset);

  /** `source` is tracked: it reads the filter, and returns the way to fetch rows under it. */
  constructor(source: () => (offset: number, limit: number) => Promise<Page<Row>>) {
    $effect(() => {
      const [fetch, offset, limit] = [source(), this.#offset, this.#limit];
      this.#wanted = async () => void (this.#held = { ...(await fetch(offset, limit)), offset });
      untrack(() => this.#work());
    });
  }

  at = (index: number): Row | undefined => this.#held?.rows[index - this.#held.offset];

  async #work() {
    if (this.#busy) return;
    this.#busy = true;
    for (let next; (next = this.#wanted);) {
      this.#wanted = undefined;
      this.error = await next().then(() => undefined, messageOf);
    }
    this.#busy = false;
  }
}
