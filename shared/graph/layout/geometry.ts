import type { Measure } from '../drawing/typeset.ts';
import type { End, Graph, Link } from '../graph.ts';

export type Point = readonly [x: number, y: number];

export interface Size {
  width: number;
  height: number;
}

export interface Box extends Size {
  x: number;
  y: number;
}

/** Cubic Bézier segments: a start, then three points for each. */
export type Route = Point[];

/** Some of a graph, with the sizes of its cards. */
export interface Part extends Pick<Graph, 'cards' | 'groups' | 'links'> {
  measures: Map<string, Measure>;
}

/** Where the cards, frames and links of a part lie. */
export interface Placement extends Size {
  boxes: Map<string, Box>;
  routes: Map<Link, Route>;
}

export const NOWHERE: Box = { x: 0, y: 0, width: 0, height: 0 };

/** Edges meet a frame beside its title. */
const FRAME_ANCHOR = 17;

export function anchorOf(
  { measures }: Part,
  boxes: Placement['boxes'],
  { node, port = -1 }: End,
  side: 'left' | 'right',
): Point {
  const { x, y, width } = boxes.get(node) ?? NOWHERE;
  return [side === 'left' ? x : x + width, y + (measures.get(node)?.rows[port + 1]?.anchor ?? FRAME_ANCHOR)];
}

/** A curve that leaves and arrives level, heading right. */
export function sweep(from: Point, to: Point): Route {
  const reach = Math.max(Math.abs(to[0] - from[0]) / 2, 24);
  return [from, [from[0] + reach, from[1]], [to[0] - reach, to[1]], to];
}

/** Points along a route, `steps` to each of its segments. */
export function flatten(route: Route, steps: number): Point[] {
  const points = route.slice(0, 1);
  for (let start = 0; start + 3 < route.length; start += 3) {
    for (let step = 1; step <= steps; step++) {
      const [t, u] = [step / steps, 1 - step / steps];
      const weights = [u ** 3, 3 * u * u * t, 3 * u * t * t, t ** 3];
      const along = (axis: 0 | 1) =>
        weights.reduce((sum, weight, i) => sum + weight * (route[start + i]?.[axis] ?? 0), 0);
      points.push([along(0), along(1)]);
    }
  }
  return points;
}

export function boundsOf(points: readonly Point[]): Box {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const [x, y] of points)
    [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x), Math.max(bottom, y)];
  return { x: left, y: top, width: right - left, height: bottom - top };
}

export const intersect = (first: Box, second: Box): boolean =>
  first.x < second.x + second.width &&
  second.x < first.x + first.width &&
  first.y < second.y + second.height &&
  second.y < first.y + first.height;

export const contains = (outer: Box, { x, y, width, height }: Box): boolean =>
  x >= outer.x && y >= outer.y && x + width <= outer.x + outer.width && y + height <= outer.y + outer.height;

export const centreOf = ({ x, y, width, height }: Box): Point => [x + width / 2, y + height / 2];

/** How far something must shrink to fit. */
export const scaleToFit = (content: Size, view: Size): number =>
  Math.min(view.width / content.width, view.height / content.height);
