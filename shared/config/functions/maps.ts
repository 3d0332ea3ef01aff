import { isPrimitive, object, UNRECORDED } from '../../model/value.ts';
import { index, stepFor } from '../evaluate/access.ts';
import { guarded } from '../evaluate/annotated.ts';
import { elementsOf, isOpaque, isOpen, lazyObject, lazySequence, partOf, type Lazy } from '../evaluate/collection.ts';
import { compute, invalid, obscured, undecided } from '../evaluate/compute.ts';
import { constant, Either, isConstant } from '../evaluate/leaves.ts';
import { stored } from '../evaluate/legacy.ts';
import { asItems, asText, sortedMembers } from '../evaluate/primitives.ts';
import type { Term } from '../evaluate/term.ts';
import { computing, structural, textList, type Family } from './builtin.ts';
import { itemsOf, listed, outlinesOf } from './lists.ts';

const membersOf = (map: Term) => (map.head.kind === 'object' ? elementsOf(map) : invalid());

/** Members that are written after the last unrecorded argument stay exact. */
function merge(all: Term[]): Term {
  const maps = all.filter(({ head }) => head.kind !== 'null');
  if (maps.some((map) => isOpaque(map) && (map.head.kind === 'unknown' || map.fails())))
    return undecided(maps, outlinesOf(maps.filter(isOpaque)));
  if (maps.some((map) => map.head.kind !== 'object' && !isOpaque(map))) invalid();

  const guards = outlinesOf(all);
  const open = maps.filter(isOpen);
  const members = new Map<string, Lazy>();
  for (const map of maps) {
    for (const key of map.steps()) {
      members.set(String(key), () => {
        const later = all.indexOf(map) + 1;
        const candidates = [map, ...all.slice(later).filter(isOpen)].map((each) => partOf(each, key));
        return guarded(
          candidates.length > 1 ? undecided(candidates, []) : partOf(map, key),
          guards.slice(later).filter((guard) => !isOpen(guard)),
        );
      });
    }
  }
  const merged = lazyObject(members, { guards, rest: open.length > 0 ? new Either(UNRECORDED, open) : undefined });
  return guarded(
    merged,
    guards.filter(({ head }) => head.sensitive),
  );
}

function lookup(map: Term, key: Term, ...[fallback]: Term[]): Term {
  if (!fallback) return index(map, key);
  if (isOpaque(key)) return undecided([map.anyItem(), fallback], [key, map.outline()]);
  if (map.head.kind !== 'object' && !isOpaque(map)) invalid();
  const name = stepFor('object', key.head) ?? invalid();
  const found = map.at(name);
  if (!found) return guarded(fallback, [key, map.outline()]);
  const mayBeAbsent = found.head.kind === 'unrecorded' && !found.fails() && !map.steps().includes(name);
  return guarded(mayBeAbsent && !isConstant(fallback) ? undecided([found, fallback], []) : found, [key]);
}

function zip(keys: Term[], values: Lazy[]): Term {
  if (keys.length !== values.length) invalid();
  if (keys.some(isOpaque))
    return obscured(
      values.map((value) => value()),
      keys,
    );
  const members = keys.map((key, i): [string, Lazy] => [asText(key.head), () => guarded(values[i]?.() ?? key, [key])]);
  return lazyObject(members, { guards: keys });
}

export const MAPS: Family = {
  merge,
  lookup: structural(lookup),
  values: structural((map) => listed([map], () => lazySequence(membersOf(map).map(([, member]) => member)))),
  keys: structural((map) => {
    if (isOpen(map)) return obscured([map.outline()], [map.outline()]);
    return guarded(constant(textList(membersOf(map).map(([key]) => String(key)))), [map.outline()]);
  }),
  zipmap: structural((keys, values) =>
    listed([keys, values], () =>
      zip(
        itemsOf(keys).map((key) => key()),
        itemsOf(values),
      ),
    ),
  ),
  map: (terms, { scope }) => {
    const store = (term: Term) =>
      scope.setting.legacy && isPrimitive(term.head) ? compute([term], () => stored(term.head)) : term;
    return zip(
      terms.filter((_, i) => i % 2 === 0),
      terms.filter((_, i) => i % 2 === 1).map((term) => () => store(term)),
    );
  },

  transpose: computing((map) => {
    const owners = new Map<string, string[]>();
    for (const [key, list] of sortedMembers(map)) {
      for (const name of asItems(list).map(asText)) if (!owners.get(name)?.push(key)) owners.set(name, [key]);
    }
    return object([...owners].map(([name, keys]) => [name, textList(keys)]));
  }),
};
