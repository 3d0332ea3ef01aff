/** The last item that passes a test, where all that pass it come before all that do not. */
export function lastThat<Item>(sorted: readonly Item[], passes: (item: Item) => boolean): Item | undefined {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (passes(sorted[middle] as Item)) low = middle + 1;
    else high = middle;
  }
  return sorted[low - 1];
}
