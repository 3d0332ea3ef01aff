// A timeline as rows: its operations, and the changes that never started, inside their modules and blocks.
import { groupsOf, type Address } from '../model/address.ts';
import { groupBy } from '../model/collections.ts';
import type { Action } from '../model/plan.ts';
import type { Bar, Timeline } from '../model/timeline.ts';

export interface Entry {
  /** Among the bars, and then among the changes that never started. */
  position: number;
  address: Address;
  action: Action;
  /** Absent if it never started. */
  bar?: Bar;
  blockedBy?: Address;
  critical: boolean;
}

export interface Row {
  /** An entry's position, or the address of a module or of a block with several instances. */
  key: number | string;
  /** Its address without that of the group above it. */
  name: string;
  depth: number;
  /** Its one entry, or all those inside it. */
  entries: Entry[];
  /** Set for a group. */
  open?: boolean;
}

export function entriesOf({ bars, chain, unstarted }: Timeline): Entry[] {
  const critical = new Set(chain);
  return [
    ...bars.map((bar, position) => {
      const { address, action } = bar;
      return { position, address, action, bar, critical: critical.has(position) };
    }),
    ...unstarted.map((change, index) => ({ ...change, position: bars.length + index, critical: false })),
  ];
}

export const hasFailed = ({ bar }: Entry): boolean => bar?.status === 'failed' || bar?.status === 'refused';

interface Member {
  entry: Entry;
  groups: string[];
}

/** Each group comes where its first entry does. One that holds nothing but one row is left out. */
export function rowsOf(entries: Entry[], isOpen: (group: string, depth: number) => boolean): Row[] {
  const rows: Row[] = [];
  function add(members: Member[], level: number, depth: number, above: string): void {
    const parts = groupBy(members, ({ entry, groups }) => groups[level] ?? entry.position);
    for (const [key, inside] of parts) {
      const [first, ...others] = inside;
      const nameOf = (address: string) => address.slice(above.length).replace(/^\./, '');
      const entries = inside.map(({ entry }) => entry);
      const next = first?.groups[level + 1];
      if (typeof key === 'number' || others.length === 0)
        for (const entry of entries) rows.push({ key: entry.position, name: nameOf(entry.address), depth, entries });
      else if (next && others.every(({ groups }) => groups[level + 1] === next)) add(inside, level + 1, depth, above);
      else {
        const open = isOpen(key, depth);
        rows.push({ key, name: nameOf(key), depth, entries, open });
        if (open) add(inside, level + 1, depth + 1, key);
      }
    }
  }
  add(
    entries.map((entry) => ({ entry, groups: groupsOf(entry.address) })),
    0,
    0,
    '',
  );
  return rows;
}

/** How many levels of groups can be open without passing so many rows. A lone group is always open. */
export function depthWithin(entries: Entry[], most: number): number {
  const rowsTo = (depth: number) => rowsOf(entries, (_, at) => at < depth);
  let depth = 0;
  for (let rows = rowsTo(0); rows.some(({ open }) => open === false); depth++) {
    const more = rowsTo(depth + 1);
    if (more.length > most && rows.length > depth + 1) break;
    rows = more;
  }
  return depth;
}

/** When any of the entries ran. Gaps up to `least` seconds are closed, which bounds the number of stretches. */
export function stretchesOf(entries: Entry[], least: number): { start: number; end: number }[] {
  const stretches: ReturnType<typeof stretchesOf> = [];
  for (const { start, end } of entries.flatMap(({ bar }) => bar ?? []).sort((one, other) => one.start - other.start)) {
    const last = stretches.at(-1);
    if (last && start <= last.end + least) last.end = Math.max(last.end, end);
    else stretches.push({ start, end });
  }
  return stretches;
}

/** The others that were running as an operation failed; nothing where no time is known of that. */
export function runningAtFailure(entries: Entry[], failure: Entry): Entry[] {
  if (!hasFailed(failure) || !failure.bar || failure.bar.open) return [];
  const time = failure.bar.end;
  return entries.filter((other) => other !== failure && other.bar && other.bar.start < time && time < other.bar.end);
}
