import { SvelteMap } from 'svelte/reactivity';
import type { Note } from '../../shared/model/analysis.ts';

export interface Subject {
  label: string;
  on: Note['on'];
}

/** What is typed and not yet saved. It outlasts the panel and the selection. */
export class NoteDrafts {
  /** By the note's id; the new note's is empty. */
  readonly texts = new SvelteMap<string, string>();
  /** Of the new note, from its first letter on. */
  subject = $state.raw<Subject>();
}
