import type { Graph, GraphStage, LinkLook } from '../graph.ts';
import { flatten, type Point, type Route } from '../layout/geometry.ts';
import { shape, type Shape } from './shapes.ts';

const TOOTH = { length: 7, height: 3 };
const ARROW = { length: 8, width: 4 };

const at = ([x, y]: Point): string => `${Math.round(x * 10) / 10},${Math.round(y * 10) / 10}`;

const endsOf = (route: Route): [Point, Point] => [route[0] ?? [0, 0], route.at(-1) ?? [0, 0]];

export const curveOf = ([start = [0, 0], ...rest]: Route): string => `M${at(start)}C${rest.map(at).join(' ')}`;

/** The fault line: a zigzag along the route, level at both ends. */
function zigzagOf(route: Route): string {
  const points = flatten(route, 24);
  const teeth: Point[] = [];
  let due = TOOTH.length;
  points.reduce(([x, y], next) => {
    const length = Math.hypot(next[0] - x, next[1] - y);
    const [dx, dy] = [(next[0] - x) / length, (next[1] - y) / length];
    for (; due < length; due += TOOTH.length) {
      const side = teeth.length === 0 ? 0 : teeth.length % 2 ? TOOTH.height : -TOOTH.height;
      teeth.push([x + dx * due + dy * side, y + dy * due - dx * side]);
    }
    due -= length;
    return next;
  });
  const [start, [x, y]] = endsOf(route);
  return `M${[start, ...teeth.slice(0, -2), [x - ARROW.length - 2, y] as const].map(at).join('L')}h4`;
}

/** Every link arrives heading right. The looks differ in line and arrowhead, so that none depends on colour. */
export function linkShapes(look: LinkLook, route: Route): Shape[] {
  const [[cx, cy], tip] = endsOf(route);
  const { length, width } = ARROW;
  const arrow = `M${at([tip[0] - length, tip[1] - width])}l${length - 1},${width}l${1 - length},${width}`;
  const isOpen = look === 'order' || look === 'suspected';
  return [
    shape('path', 'line', { d: look === 'missed' ? zigzagOf(route) : curveOf(route) }),
    shape('path', isOpen ? 'tip open' : 'tip', { d: isOpen ? arrow : `${arrow}z` }),
    ...(isOpen ? [] : [shape('circle', 'tip', { cx, cy, r: 3.5 })]),
  ];
}

const MEANINGS: Record<GraphStage, Record<'unknown' | 'missed', string>> = {
  prior: { unknown: 'will be unknown', missed: 'should become unknown' },
  planned: { unknown: 'known after apply', missed: 'should have been unknown' },
  actual: { unknown: 'became known', missed: 'changed, though planned as known' },
};

export function meaningOf(look: LinkLook, { missedUnknowns }: Graph, stage: GraphStage): string {
  if (look === 'missed' && !missedUnknowns) return 'fault line';
  return { known: 'known value', order: 'ordering only', suspected: 'suspected', ...MEANINGS[stage] }[look];
}

export const SAMPLE = { width: 44, height: 14 };
const SAMPLE_ROUTE: Route = [4, 17, 30, SAMPLE.width].map((x) => [x, SAMPLE.height / 2]);

/** The looks that occur in a graph, each with a sample. */
export const legendOf = (graph: Graph, stage: GraphStage) =>
  (['missed', 'suspected', 'unknown', 'known', 'order'] as const)
    .filter((look) => graph.links.some((link) => link.look === look))
    .map((look) => ({ look, meaning: meaningOf(look, graph, stage), shapes: linkShapes(look, SAMPLE_ROUTE) }));
