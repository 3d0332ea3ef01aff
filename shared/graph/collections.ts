/** `Map.groupBy`, which Node 20 lacks. */
export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) entry(groups, keyOf(item), () => []).push(item);
  return groups;
}

/** The value under a key, made on first use. */
export function entry<Key, Item>(
  map: { get(key: Key): Item | undefined; set(key: Key, item: Item): unknown },
  key: Key,
  make: () => NoInfer<Item>,
): Item {
  let item = map.get(key);
  if (item === undefined) map.set(key, (item = make()));
  return item;
}

/** The first of the items that share a key. */
export function uniqueBy<Item>(items: Iterable<Item>, keyOf: (item: Item) => string): Item[] {
  const first = new Map<string, Item>();
  for (const item of items) entry(first, keyOf(item), () => item);
  return [...first.values()];
}
