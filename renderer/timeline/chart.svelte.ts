import { SvelteMap } from 'svelte/reactivity';
import { groupsOf } from '../../shared/model/address.ts';
import { groupBy } from '../../shared/model/collections.ts';
import type { LogRecord } from '../../shared/model/log.ts';
import type { Timeline } from '../../shared/model/timeline.ts';
import { depthWithin, entriesOf, hasFailed, rowsOf, type Entry, type Row } from '../../shared/timeline/outline.ts';

export const KINDS = ['all', 'critical', 'waited', 'retried', 'failed', 'unstarted'] as const;
export type Kind = (typeof KINDS)[number];

/** Groups start closed where they would make more rows. */
const MOST_ROWS = 80;

/** Which rows of a timeline are shown. */
export class Chart {
  readonly entries: Entry[];
  readonly #toggled = new SvelteMap<string, boolean>();

  kind = $state<Kind>('all');
  text = $state('');
  /** The retries and the throttled responses. They arrive once the log has been read. */
  hitches = $state.raw<LogRecord[]>();

  readonly #hitchesByResource = $derived(groupBy(this.hitches ?? [], ({ resource }) => resource));

  readonly #tests: Record<Kind, (entry: Entry) => unknown> = {
    all: () => true,
    critical: ({ critical }) => critical,
    waited: ({ bar }) => bar?.held ?? bar?.queued,
    retried: (entry) => this.hitchesOf(entry).length,
    failed: hasFailed,
    unstarted: ({ bar }) => !bar,
  };

  readonly #shown = $derived.by(() => {
    const words = this.text.toLowerCase().split(/\s+/);
    return this.having(this.kind).filter(({ address }) => words.every((word) => address.toLowerCase().includes(word)));
  });

  readonly #openDepth = $derived(depthWithin(this.#shown, MOST_ROWS));

  readonly rows = $derived.by((): Row[] => {
    const shown = this.#shown;
    // A path reads best in its order, whatever modules it passes.
    if (this.kind === 'critical')
      return shown.map((entry) => ({ key: entry.position, name: entry.address, depth: 0, entries: [entry] }));
    return rowsOf(shown, (group, depth) => this.#toggled.get(group) ?? depth < this.#openDepth);
  });

  constructor(readonly timeline: Timeline) {
    this.entries = entriesOf(timeline);
  }

  having = (kind: Kind): Entry[] => this.entries.filter(this.#tests[kind]);

  hitchesOf({ address, bar }: Entry): LogRecord[] {
    const logged = bar?.logged;
    const all = (logged && this.#hitchesByResource.get(address)) ?? [];
    return all.filter(({ file, line }) => file === logged?.file && line >= logged.line && line <= logged.lastLine);
  }

  shows = (entry: Entry): boolean => this.#shown.includes(entry);

  toggle({ key, open }: Row) {
    if (typeof key === 'string') this.#toggled.set(key, !open);
  }

  /** Makes sure that an entry has a row, and gives its index. */
  reveal(entry: Entry): number {
    if (!this.shows(entry)) [this.kind, this.text] = ['all', ''];
    for (const group of groupsOf(entry.address)) this.#toggled.set(group, true);
    return this.rows.findIndex(({ key }) => key === entry.position);
  }
}
