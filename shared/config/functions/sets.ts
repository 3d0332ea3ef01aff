import { LIMITS } from '../../model/limits.ts';
import { sequenceOf } from '../evaluate/collection.ts';
import { invalid, unsupported } from '../evaluate/compute.ts';
import { setOf, unified } from '../evaluate/convert.ts';
import { fingerprint } from '../evaluate/primitives.ts';
import type { Term } from '../evaluate/term.ts';
import type { Builtin, Family } from './builtin.ts';
import { chosenBy, itemsOf, listed } from './lists.ts';

/** Keeps the elements for which `keep`, told which of the arguments hold them, is true. */
const combining =
  (keep: (held: boolean[]) => boolean): Builtin =>
  (sets) =>
    chosenBy(sets, () => {
      const all = unified(sets.flatMap(itemsOf)).map((item) => item());
      let start = 0;
      const contents = sets.map(
        (set) => new Set(all.slice(start, (start += set.steps().length)).map(({ value }) => fingerprint(value))),
      );
      return setOf(all.filter(({ value }) => keep(contents.map((content) => content.has(fingerprint(value))))));
    });

function product(lists: Term[]): Term {
  if (lists.length < 2) invalid();
  const factors = lists.map((list) => unified(itemsOf(list)));
  const sizes = factors.map(({ length }) => length);
  if (!sizes.includes(0) && sizes.reduce((total, size) => total * size, lists.length) > LIMITS.elements) unsupported();
  const rows = factors
    .reduce<Term[][]>(
      (done, items) => done.flatMap((row) => items.map((item) => [...row, item()])),
      sizes.includes(0) ? [] : [[]],
    )
    .map((row) => sequenceOf(row));
  return lists.some(({ head }) => head.kind === 'sequence' && head.type === 'set')
    ? setOf(rows)
    : sequenceOf(rows, 'list');
}

export const SETS: Family = {
  setunion: combining(() => true),
  setintersection: combining((held) => held.every(Boolean)),
  setsubtract: combining(([, second]) => !second),
  setproduct: (lists) => listed(lists, () => product(lists)),
};
