import { setImmediate as nextTurn } from 'node:timers/promises';

const SLICE_MS = 15;

/** Works through the items, pausing often enough for queries to be answered in between. */
export async function slices<Item>(items: Iterable<Item>, work: (item: Item) => unknown): Promise<void> {
  let deadline = performance.now() + SLICE_MS;
  for (const item of items) {
    work(item);
    if (performance.now() < deadline) continue;
    await nextTurn();
    deadline = performance.now() + SLICE_MS;
  }
}
