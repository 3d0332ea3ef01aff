import { formatPath } from '../model/path.ts';
import { formatValue, isPrimitive, leaves, type Sequence, type Value } from '../model/value.ts';
import { compare, isBlank, MOST_COMPARISONS } from './compare.ts';

/** Positions in the first and the second sequence; one is missing for an item without a partner. */
type Pair = [number | undefined, number | undefined];

/** What an item holds, blanks aside, as one line for each leaf. */
const traits = (item: Value): string[] =>
  leaves(item)
    .filter(([, leaf]) => !isBlank(leaf))
    .map(([path, leaf]) => `${formatPath(path)}=${isPrimitive(leaf) ? leaf.value : formatValue(leaf)}`)
    .sort();

/** Pairs lists by position, and anything else by content: equal items first, then the most alike. */
export function pairItems(first: Sequence, second: Sequence): Pair[] {
  const isList = (first.type ?? second.type) === 'list' && !first.partial && !second.partial;
  const partners = isList
    ? new Map(first.items.slice(0, second.items.length).map((_, i) => [i, i]))
    : byContent(first, second);
  const taken = new Set(partners.values());
  return [
    ...first.items.map((_, i): Pair => [i, partners.get(i)]),
    ...second.items.flatMap((_, j): Pair[] => (taken.has(j) ? [] : [[undefined, j]])),
  ];
}

function byContent(first: Sequence, second: Sequence): Map<number, number> {
  const partners = new Map<number, number>();
  const describe = (item: Value, index: number) => ({ item, index, traits: traits(item) });
  const waiting = new Map<string, ReturnType<typeof describe>[]>();
  for (const entry of second.items.map(describe).reverse()) {
    const key = entry.traits.join('\n');
    if (waiting.has(key)) waiting.get(key)?.push(entry);
    else waiting.set(key, [entry]);
  }
  const left = first.items.map(describe).filter(({ index, traits }) => {
    const twin = waiting.get(traits.join('\n'))?.pop();
    if (twin) partners.set(index, twin.index);
    return !twin;
  });
  const right = [...waiting.values()].flat().sort((a, b) => a.index - b.index);
  if (left.length * right.length > MOST_COMPARISONS) return partners;

  const onlyOne = left.length === 1 && right.length === 1;
  const offers = left.flatMap((mine) =>
    right.map((theirs) => {
      const shared = mine.traits.filter((trait) => theirs.traits.includes(trait)).length;
      const possible = onlyOne || compare(mine.item, theirs.item) !== 'different';
      return { from: mine.index, to: theirs.index, score: shared + (possible ? 0.5 : 0) };
    }),
  );
  const taken = new Set<number>();
  for (const { from, to } of offers.filter(({ score }) => score > 0).sort((a, b) => b.score - a.score)) {
    if (partners.has(from) || taken.has(to)) continue;
    partners.set(from, to);
    taken.add(to);
  }
  return partners;
}
