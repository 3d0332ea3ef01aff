import type { Marks } from '../../shared/api/answers.ts';
import { effectsOf } from '../../shared/explain/review.ts';
import type { Reason, Review } from '../../shared/model/review.ts';
import { ask } from '../session/engine.ts';

/* eslint-disable svelte/prefer-svelte-reactivity -- the map and the set are never changed */

/** The review of the open plan, and how far its reviewer has got. */
export class Reviewing {
  readonly reasons: ReadonlyMap<string, Reason>;
  readonly effects: ReturnType<typeof effectsOf>;
  marks = $state.raw<Marks>({ ticked: [], since: null });

  /** The changes that the approved plan did not have, or had otherwise. */
  readonly news = $derived(new Set([...(this.marks.since?.added ?? []), ...(this.marks.since?.altered ?? [])]));

  constructor(
    readonly review: Review,
    marks: Marks,
  ) {
    this.reasons = new Map(review.reasons.map((reason) => [reason.id, reason]));
    this.effects = effectsOf(review);
    this.marks = marks;
  }

  isTicked = ({ id }: Reason) => this.marks.ticked.includes(id);
  isNew = ({ changes }: Reason) => changes.some((address) => this.news.has(address));
  numberOf = (reason: Reason) => this.review.reasons.indexOf(reason) + 1;

  async toggle(reason: Reason) {
    this.marks = await ask('marks', { tick: { id: reason.id, done: !this.isTicked(reason) } });
  }

  async approve(approve: boolean) {
    this.marks = await ask('marks', { approve });
  }
}

export async function openReviewing(): Promise<Reviewing | null> {
  const review = await ask('review', undefined);
  return review && new Reviewing(review, await ask('marks', {}));
}
