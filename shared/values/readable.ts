// A difference as a person reads it: documents by their structure, and scripts by their lines.
import { diffLines } from 'diff';
import { sharedEnds } from '../model/collections.ts';
import { formatPath, type Path } from '../model/path.ts';
import { formatValue, shownText, type Value } from '../model/value.ts';
import { structureOf } from './decode.ts';
import { differences, type Difference } from './differences.ts';

/** Texts that differ in more lines than this are shown as wholly different. */
const MOST_EDITS = 400;

export interface Readable {
  /** `policy → Statement[0].Action`. */
  name: string;
  /** One value each, or the lines that go and come. Both are empty for a value that is hidden. */
  before: string[];
  after: string[];
  byLine: boolean;
}

const spell = (value: Value): string[] => (value.kind === 'null' ? [] : [formatValue(value)]);
const isHidden = (value: Value) => value.kind === 'unrecorded' && value.sensitive && !value.shown;

/** Mask the values first: a secret of several lines is not recognised by one of them. */
export function readable({ path, before, after }: Difference, outer: Path[] = []): Readable[] {
  const name = [...outer, path].map(formatPath).filter(Boolean).join(' → ');
  if (isHidden(before) && isHidden(after)) return [{ name, before: [], after: [], byLine: false }];
  const [from, to] = [structureOf(before), structureOf(after)];
  const parts = from && to ? differences(from, to) : [];
  if (parts.length > 0) return parts.flatMap((part) => readable(part, [...outer, path]));

  const [old, fresh] = [shownText(before), shownText(after)];
  if (old === undefined || fresh === undefined || !`${old.trimEnd()}${fresh.trimEnd()}`.includes('\n'))
    return [{ name, before: spell(before), after: spell(after), byLine: false }];
  const changes = diffLines(old, fresh, { maxEditLength: MOST_EDITS, ignoreNewlineAtEof: true });
  const lines = (side: 'added' | 'removed', whole: string) =>
    (changes ?? [{ value: whole, added: true, removed: true }]).flatMap((change) =>
      change[side] ? change.value.replace(/\n$/, '').split('\n') : [],
    );
  const found = { name, before: lines('removed', old), after: lines('added', fresh), byLine: true };
  return [
    found.before.length + found.after.length > 0
      ? found
      : { name, before: spell(before), after: spell(after), byLine: false },
  ];
}

/** Both texts cut to a width, from just before the place where they first differ. */
export function excerpts(first: string, second: string, width: number): string[] {
  const common = sharedEnds(first, second).head;
  const longest = Math.max(first.length, second.length);
  const start = longest <= width ? 0 : Math.max(0, Math.min(common - Math.floor(width / 3), longest - width + 1));
  return [first, second].map((text) => {
    const rest = start > 0 && text.length > start ? `…${text.slice(start)}` : text;
    return rest.length > width ? `${rest.slice(0, width - 1)}…` : rest;
  });
}
