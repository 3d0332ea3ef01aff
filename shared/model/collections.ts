export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) addTo(groups, keyOf(item), item);
  return groups;
}

/** The same for items that have several keys. */
export function indexBy<Item, Key>(items: Iterable<Item>, keysOf: (item: Item) => Iterable<Key>): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) for (const key of keysOf(item)) addTo(groups, key, item);
  return groups;
}

function addTo<Item, Key>(groups: Map<Key, Item[]>, key: Key, item: Item): void {
  const group = groups.get(key);
  if (group) group.push(item);
  else groups.set(key, [item]);
}

/** The first item for each key. */
export function uniqueBy<Item>(items: Iterable<Item>, keyOf: (item: Item) => unknown): Item[] {
  const seen = new Set<unknown>();
  return [...items].filter((item) => seen.size < seen.add(keyOf(item)).size);
}

/** The first of the items with the highest score. */
export function maxBy<Item>(items: Iterable<Item>, scoreOf: (item: Item) => number): Item | undefined {
  let best: { item: Item; score: number } | undefined;
  for (const item of items) {
    const score = scoreOf(item);
    if (!best || score > best.score) best = { item, score };
  }
  return best?.item;
}

export const sum = (amounts: readonly number[]): number => amounts.reduce((total, amount) => total + amount, 0);

/** Computes each answer once. With no argument, it is a lazy value. */
export function memoize<Result, Key = void>(compute: (key: Key) => Result): (key: Key) => Result {
  // A large run has several of these for each instance, and most are never asked.
  let answers: Map<Key, Result> | undefined;
  return (key) => {
    answers ??= new Map();
    if (!answers.has(key)) answers.set(key, compute(key));
    return answers.get(key) as Result;
  };
}

/** Computes an answer once for each object, and forgets it with the object. */
export function memoizeWeakly<Result, Key extends object>(compute: (key: Key) => Result): (key: Key) => Result {
  const answers = new WeakMap<Key, Result>();
  return (key) => {
    if (!answers.has(key)) answers.set(key, compute(key));
    return answers.get(key) as Result;
  };
}

/** How many items, or characters, two sequences share at their start and at their end. */
export function sharedEnds(first: ArrayLike<unknown>, second: ArrayLike<unknown>): { head: number; tail: number } {
  const most = Math.min(first.length, second.length);
  let [head, tail] = [0, 0];
  while (head < most && first[head] === second[head]) head++;
  while (head + tail < most && first[first.length - 1 - tail] === second[second.length - 1 - tail]) tail++;
  return { head, tail };
}
