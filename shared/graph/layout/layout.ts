import { groupBy, maxBy, memoize } from '../../model/collections.ts';
import { FRAME, measure } from '../drawing/typeset.ts';
import type { Graph, Group } from '../graph.ts';
import { placeInColumns } from './columns.ts';
import { placeWithDot } from './dot.ts';
import { scaleToFit, type Box, type Part, type Placement, type Route, type Size } from './geometry.ts';
import { placeInLayers } from './layers.ts';
import { ancestry, extentOf, framed } from './nest.ts';

export interface Layout extends Size {
  /** Of the cards and the open groups, by id. */
  boxes: Map<string, Box>;
  /** In the order of the graph's links. */
  routes: Route[];
}

/** Graphviz gives every link room of its own, so beyond these sizes its picture sprawls, and it takes seconds. */
const MOST_FOR_DOT = { cards: 150, links: 160 };
const MOST_FOR_COLUMNS = { cards: 24, links: 30 };
const PART_GAP = 36;

/** A graph opens at full size. Where much of it would then be out of sight, columns are tried as well. They have to be clearly larger to win. */
const COMFORTABLE = 0.6;
const CLEARLY = 1.2;

/** The multiples that are tried: of the view's height for a column, and of the least width for a row of parts. */
const STRETCHES = [1, 1.15, 1.3, 1.5, 1.75, 2, 2.5, Infinity];

export const loadGraphviz = memoize(() => import('@hpcc-js/wasm-graphviz').then(({ Graphviz }) => Graphviz.load()));

const isWithin = ({ cards, links }: Part, most: typeof MOST_FOR_DOT) =>
  cards.length <= most.cards && links.length <= most.links;

/** Places a graph so that it suits a view of the given size. It blocks while it works. */
export async function layOut({ cards, groups, links, isSurvey }: Graph, view: Size): Promise<Layout> {
  const measures = new Map(cards.map((card) => [card.id, measure(card)]));
  const all = { cards, groups, links, measures };
  const { routes, ...placed } = isSurvey ? placeInLayers(all, view, 'tightly') : await place(all, view);
  return { ...placed, routes: links.map((link) => routes.get(link) ?? []) };
}

async function place(all: Part, view: Size): Promise<Placement> {
  const [only, another] = [...all.groups, ...all.cards].filter(({ parent }) => !parent);
  const outer = all.groups.find((group) => group === only && !another);
  if (outer) return placeInside(outer, all, view);

  const placements: Placement[] = [];
  for (const part of connectedParts(all)) {
    const suitsDot = part.links.length > 0 && isWithin(part, MOST_FOR_DOT);
    placements.push(suitsDot ? placeWithDot(await loadGraphviz(), part) : placeInLayers(part, view));
  }
  const packed = pack(placements, view);
  if (scaleToFit(packed, view) >= COMFORTABLE || !isWithin(all, MOST_FOR_COLUMNS)) return packed;
  const candidates = [packed, ...STRETCHES.map((times) => placeInColumns(all, times * view.height))];
  return maxBy(candidates, (next) => Math.min(scaleToFit(next, view), 1) * (next === packed ? CLEARLY : 1)) ?? packed;
}

/** A frame around everything is added afterwards, so that what is in it is as free as it would be without. */
async function placeInside(frame: Group, { cards, groups, ...rest }: Part, view: Size): Promise<Placement> {
  const freed = <Node extends { parent?: string }>(node: Node) =>
    node.parent === frame.id ? { ...node, parent: undefined } : node;
  const inside = { ...rest, cards: cards.map(freed), groups: groups.filter((group) => group !== frame).map(freed) };
  const placed = await place(inside, { ...view, height: Math.max(view.height - FRAME.top - FRAME.padding, 1) });
  const size = framed(placed, frame.title);
  const moved = combine([{ ...placed, x: FRAME.padding, y: FRAME.top }]);
  return { ...moved, ...size, boxes: moved.boxes.set(frame.id, { x: 0, y: 0, ...size }) };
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

/** Puts parts in rows, tallest first, to make a shape like the view's. Short parts are stacked beside a tall one. */
function pack(placements: Placement[], view: Size): Placement {
  const sorted = placements.toSorted((first, second) => second.height - first.height);
  const area = sorted.reduce((sum, { width, height }) => sum + width * height, 0);
  const least = sorted.reduce((most, { width }) => Math.max(most, width), Math.sqrt((area * view.width) / view.height));
  const inRows = (widest: number) => {
    let [x, y, top, right, bottom] = [0, 0, 0, -PART_GAP, -PART_GAP];
    return sorted.map((part) => {
      if (y + part.height > bottom || x + part.width > widest) [x, y] = [right + PART_GAP, top];
      if (x === 0 || x + part.width > widest) [x, y, top, right] = [0, bottom + PART_GAP, bottom + PART_GAP, 0];
      const placed = { ...part, x, y };
      [y, right, bottom] = [
        y + part.height + PART_GAP,
        Math.max(right, x + part.width),
        Math.max(bottom, y + part.height),
      ];
      return placed;
    });
  };
  const candidates = STRETCHES.map((times) => inRows(times * least));
  return combine(maxBy(candidates, (rows) => Math.min(scaleToFit(extentOf(rows), view), 1)) ?? []);
}

function combine(parts: (Placement & Box)[]): Placement {
  const all: Placement = { ...extentOf(parts), boxes: new Map(), routes: new Map() };
  for (const { x, y, boxes, routes } of parts) {
    for (const [id, box] of boxes) all.boxes.set(id, { ...box, x: box.x + x, y: box.y + y });
    for (const [link, route] of routes)
      all.routes.set(
        link,
        route.map((point) => [point[0] + x, point[1] + y]),
      );
  }
  return all;
}
