import { groupBy } from '../../model/collections.ts';
import type { Link } from '../graph.ts';
import { anchorOf, type Box, type Part, type Placement, type Point, type Route } from './geometry.ts';
import { nest, type Sibling } from './nest.ts';

const GAP = 22;
const GUTTER = 36;
const LANE = 16;
const CORNER = 14;

/** For a few cards in a narrow window: one below the other, with the links in lanes to their left. */
export function placeInColumn(part: Part): Placement {
  const { width, height, boxes } = nest(part, stack);
  const lanes = lanesOf(part, boxes);
  const left = lanes.size > 0 ? GUTTER + LANE * Math.max(...lanes.values()) + 6 : 0;
  // Each level of frames indents by its padding, and everything is widened to match on the right.
  for (const [id, box] of boxes) boxes.set(id, { ...box, x: left + box.x, width: width - 2 * box.x });

  const routes = [...lanes].map(([link, lane]) => {
    const [from, to] = [anchorOf(part, boxes, link.tail, 'left'), anchorOf(part, boxes, link.head, 'left')];
    return [link, bracket(from, to, left - GUTTER - LANE * lane)] as const;
  });
  return { width: left + width, height, boxes, routes: new Map(routes) };
}

function stack(layers: Sibling[][]): Map<string, Box> {
  let y = 0;
  return new Map(
    layers.flat().map(({ id, width, height }) => {
      const box = { x: 0, y, width, height };
      y += height + GAP;
      return [id, box];
    }),
  );
}

/** Links of one look from one port share a lane. Shorter ones lie further in, so that few cross. */
function lanesOf(part: Part, boxes: Placement['boxes']): Map<Link, number> {
  const trunks = [...groupBy(part.links, ({ tail, look }) => JSON.stringify([tail, look])).values()].map((links) => {
    const levels = links.flatMap(({ tail, head }) => [tail, head].map((end) => anchorOf(part, boxes, end, 'left')[1]));
    return { links, top: Math.min(...levels), bottom: Math.max(...levels), lane: -1 };
  });
  trunks.sort((first, second) => first.bottom - first.top - (second.bottom - second.top));
  for (const trunk of trunks) {
    const taken = trunks
      .filter(({ top, bottom }) => top <= trunk.bottom && trunk.top <= bottom)
      .map(({ lane }) => lane);
    while (taken.includes(trunk.lane)) trunk.lane++;
  }
  return new Map(trunks.flatMap(({ links, lane }) => links.map((link) => [link, lane])));
}

/** Out to the lane, along it and back in, with round corners. */
function bracket(from: Point, to: Point, lane: number): Route {
  const turn = CORNER * Math.sign(to[1] - from[1]);
  const straight = (start: Point, end: Point): Point[] => [start, end, end];
  const [upper, lower]: [Point, Point] = [
    [lane, from[1]],
    [lane, to[1]],
  ];
  const [out, down, along, back]: [Point, Point, Point, Point] = [
    [lane + CORNER, from[1]],
    [lane, from[1] + turn],
    [lane, to[1] - turn],
    [lane + CORNER, to[1]],
  ];
  return [
    from,
    ...straight(from, out),
    upper,
    upper,
    down,
    ...straight(down, along),
    lower,
    lower,
    back,
    ...straight(back, to),
  ];
}
