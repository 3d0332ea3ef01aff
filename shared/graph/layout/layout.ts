import { groupBy, maxBy, memoize } from '../../model/collections.ts';
import { measure } from '../drawing/typeset.ts';
import type { Graph } from '../graph.ts';
import { placeInColumns } from './columns.ts';
import { placeWithDot } from './dot.ts';
import { scaleToFit, type Box, type Part, type Placement, type Route, type Size } from './geometry.ts';
import { placeInLayers } from './layers.ts';
import { ancestry, extentOf } from './nest.ts';

export interface Layout extends Size {
  /** Of the cards and the open groups, by id. */
  boxes: Map<string, Box>;
  /** In the order of the graph's links. */
  routes: Route[];
}

/** Graphviz takes about a second at these sizes, and its time grows faster than the graph. */
const MOST_FOR_DOT = { cards: 300, links: 500 };
const MOST_FOR_COLUMNS = { cards: 24, links: 30 };
const PART_GAP = 36;

/** Below this scale a graph is hard to read, and columns are tried as well. They have to be clearly larger to win. */
const COMFORTABLE = 0.8;
const CLEARLY = 1.2;

const loadGraphviz = memoize(() => import('@hpcc-js/wasm-graphviz').then(({ Graphviz }) => Graphviz.load()));

const isWithin = ({ cards, links }: Part, most: typeof MOST_FOR_DOT) =>
  cards.length <= most.cards && links.length <= most.links;

/** Places a graph so that it suits a view of the given size. It blocks while it works. */
export async function layOut({ cards, groups, links }: Graph, view: Size): Promise<Layout> {
  const all: Part = { cards, groups, links, measures: new Map(cards.map((card) => [card.id, measure(card)])) };
  const placements: Placement[] = [];
  for (const part of connectedParts(all)) {
    const suitsDot = part.links.length > 0 && isWithin(part, MOST_FOR_DOT);
    placements.push(suitsDot ? placeWithDot(await loadGraphviz(), part) : placeInLayers(part));
  }

  const packed = pack(placements, view);
  const isCramped = scaleToFit(packed, view) < COMFORTABLE && isWithin(all, MOST_FOR_COLUMNS);
  const others = isCramped
    ? [1, 1.15, 1.3, 1.5, 1.75, 2, 2.5, Infinity].map((times) => placeInColumns(all, times * view.height))
    : [];
  const best =
    maxBy([packed, ...others], (next) => Math.min(scaleToFit(next, view), 1) * (next === packed ? CLEARLY : 1)) ??
    packed;
  return { ...best, routes: links.map((link) => best.routes.get(link) ?? []) };
}

/** The parts that no link and no frame joins. Laid out together, they would make one tall column. */
function connectedParts(all: Part): Part[] {
  const chainOf = ancestry(all);
  const outermost = (id: string) => chainOf(id)[0] ?? id;
  const neighboursOf = memoize<string[], string>(() => []);
  for (const { tail, head } of all.links) {
    neighboursOf(outermost(tail.node)).push(outermost(head.node));
    neighboursOf(outermost(head.node)).push(outermost(tail.node));
  }
  const partOf = new Map<string, string>();
  for (const start of all.cards.map(({ id }) => outermost(id))) {
    const reached = new Set(partOf.has(start) ? [] : [start]);
    for (const id of reached) {
      partOf.set(id, start);
      for (const neighbour of neighboursOf(id)) reached.add(neighbour);
    }
  }
  const keyOf = (id: string) => partOf.get(outermost(id));
  const groups = groupBy(all.groups, ({ id }) => keyOf(id));
  const links = groupBy(all.links, ({ tail }) => keyOf(tail.node));
  return [...groupBy(all.cards, ({ id }) => keyOf(id))].map(([key, cards]) => ({
    ...all,
    cards,
    groups: groups.get(key) ?? [],
    links: links.get(key) ?? [],
  }));
}

/** Puts parts in rows, tallest first, to make a shape like the view's. */
function pack(placements: Placement[], view: Size): Placement {
  const area = placements.reduce((sum, { width, height }) => sum + (width + PART_GAP) * (height + PART_GAP), 0);
  const widest = placements.reduce(
    (most, { width }) => Math.max(most, width),
    Math.sqrt((area * view.width) / view.height),
  );
  const [boxes, routes] = [new Map() as Placement['boxes'], new Map() as Placement['routes']];
  const taken: Box[] = [];
  let [x, y, bottom] = [0, 0, 0];
  for (const part of placements.toSorted((first, second) => second.height - first.height)) {
    if (x > 0 && x + part.width > widest) [x, y] = [0, bottom + PART_GAP];
    for (const [id, box] of part.boxes) boxes.set(id, { ...box, x: box.x + x, y: box.y + y });
    for (const [link, route] of part.routes)
      routes.set(
        link,
        route.map((point) => [point[0] + x, point[1] + y]),
      );
    taken.push({ x, y, width: part.width, height: part.height });
    [x, bottom] = [x + part.width + PART_GAP, Math.max(bottom, y + part.height)];
  }
  return { ...extentOf(taken), boxes, routes };
}
