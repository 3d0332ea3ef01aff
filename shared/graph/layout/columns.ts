// A few cards in a pane that is too low or too narrow for Graphviz's shape: they fill columns of a given height, and
// links run in lanes, in the gutter to the left of each column and, to get past a column, above them all.
import { groupBy } from '../../model/collections.ts';
import type { End, Link } from '../graph.ts';
import { anchorOf, NOWHERE, type Box, type Part, type Placement, type Point, type Route } from './geometry.ts';
import { ancestry, extentOf, nest, type Sibling } from './nest.ts';

const GAP = 16;
const LANE = 14;
const CORNER = 10;

/** Between a card and the nearest lane. An arrowhead needs more than a start. */
const CLEAR = { out: 16, in: 30 };

/** The stretch of a lane that the links of one look from one port share. */
interface Stretch {
  trunk: string;
  /** The gutter, by the column to its right; or above the columns. */
  where: number | 'above';
  start: number;
  end: number;
}

export function placeInColumns(part: Part, tallest: number): Placement {
  const { boxes } = nest(part, (layers, parent) => fill(layers, parent ? Infinity : tallest));
  const chainOf = ancestry(part);
  const outerOf = (id: string) => boxes.get(chainOf(id)[0] ?? id) ?? NOWHERE;
  const columns = [...groupBy(boxes.keys(), (id) => outerOf(id).x)].sort(([first], [second]) => first - second);
  const columnOf = ({ node }: End) => columns.findIndex(([x]) => x === outerOf(node).x);

  const courses = part.links.map((link) => {
    const [from, to] = [columnOf(link.tail), columnOf(link.head)];
    const side = from < to ? ('right' as const) : ('left' as const);
    return {
      link,
      side,
      first: from < to ? from + 1 : from,
      last: to,
      trunk: JSON.stringify([link.tail, link.look, side]),
    };
  });
  const lanes = lanesOf(
    courses.flatMap(({ link, first, last, trunk }): Stretch[] => {
      const [[, start], [, end]] = [anchorOf(part, boxes, link.tail, 'left'), anchorOf(part, boxes, link.head, 'left')];
      if (first === last) return [{ trunk, where: first, start, end }];
      return [
        { trunk, where: first, start, end: 0 },
        { trunk, where: 'above', start: first, end: last },
        { trunk, where: last, start: 0, end },
      ];
    }),
  );

  const top = LANE * lanes.count('above') + (lanes.count('above') > 0 ? GAP / 2 : 0);
  const placed = new Map<string, Box>();
  let right = 0;
  const lefts = columns.map(([x, ids], column) => {
    const gutter = lanes.count(column) > 0 ? CLEAR.in + LANE * (lanes.count(column) - 1) : 0;
    const left = right + (column > 0 ? CLEAR.out : 0) + gutter;
    const width = Math.max(...ids.map((id) => outerOf(id).width));
    for (const id of ids) {
      // Each level of frames indents by its padding, and all is widened to match on the right.
      const box = boxes.get(id) ?? NOWHERE;
      placed.set(id, { ...box, x: left + box.x - x, y: top + box.y, width: width - 2 * (box.x - x) });
    }
    right = left + width;
    return left;
  });

  const routes = courses.map(({ link, side, first, last, trunk }): [Link, Route] => {
    const [from, to] = [anchorOf(part, placed, link.tail, side), anchorOf(part, placed, link.head, 'left')];
    const xOf = (gutter: number) => (lefts[gutter] ?? 0) - CLEAR.in - LANE * lanes.of(trunk, gutter);
    const level = top - GAP / 2 - LANE * (lanes.of(trunk, 'above') + 0.5);
    const over: Point[] = first === last ? [] : [first, last].map((gutter) => [xOf(gutter), level]);
    return [link, rounded([from, [xOf(first), from[1]], ...over, [xOf(last), to[1]], to])];
  });
  return { ...extentOf(placed.values()), boxes: placed, routes: new Map(routes) };
}

/** Each layer starts a column, unless there is to be only one. */
function fill(layers: Sibling[][], tallest: number): Map<string, Box> {
  const boxes = new Map<string, Box>();
  let [x, y, right] = [0, 0, 0];
  for (const layer of layers) {
    layer.forEach(({ id, width, height }, index) => {
      if (y > 0 && (index === 0 ? tallest < Infinity : y + height > tallest)) [x, y] = [right, 0];
      boxes.set(id, { x, y, width, height });
      [y, right] = [y + height + GAP, Math.max(right, x + width)];
    });
  }
  return boxes;
}

/** Shorter stretches lie nearer to the cards, so that few cross. */
function lanesOf(stretches: Stretch[]) {
  const merged = [...groupBy(stretches, ({ trunk, where }) => `${where} ${trunk}`)].map(([key, same]) => {
    const ends = same.flatMap(({ start, end }) => [start, end]);
    return { key, where: same[0]?.where, start: Math.min(...ends), end: Math.max(...ends), lane: -1 };
  });
  merged.sort((first, second) => first.end - first.start - (second.end - second.start));
  for (const next of merged) {
    const rivals = merged.filter(
      ({ where, start, end }) => where === next.where && start <= next.end && next.start <= end,
    );
    const taken = rivals.map(({ lane }) => lane);
    while (taken.includes(next.lane)) next.lane++;
  }
  return {
    of: (trunk: string, where: Stretch['where']) => merged.find(({ key }) => key === `${where} ${trunk}`)?.lane ?? 0,
    count: (where: Stretch['where']) =>
      Math.max(0, ...merged.map((next) => (next.where === where ? next.lane + 1 : 0))),
  };
}

/** Straight lines through some points, with round corners. */
function rounded(points: Point[]): Route {
  const towards = ([x, y]: Point, other: Point = [x, y]): Point => {
    const share = Math.min(CORNER / Math.hypot(other[0] - x, other[1] - y), 0.5);
    return [x + (other[0] - x) * share, y + (other[1] - y) * share];
  };
  return points.flatMap((corner, index) => {
    if (index === 0) return [corner];
    if (index === points.length - 1) return [corner, corner, corner];
    const [entry, exit] = [towards(corner, points[index - 1]), towards(corner, points[index + 1])];
    return [entry, entry, entry, corner, corner, exit];
  });
}
