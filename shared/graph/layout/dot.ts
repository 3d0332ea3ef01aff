import type { Graphviz } from '@hpcc-js/wasm-graphviz';
import { groupBy } from '../../model/collections.ts';
import { FRAME, frameTitleWidth } from '../drawing/typeset.ts';
import type { Card, End, Group, Link } from '../graph.ts';
import {
  anchorOf,
  boundsOf,
  flatten,
  intersect,
  sweep,
  type Box,
  type Part,
  type Placement,
  type Point,
  type Route,
} from './geometry.ts';

/** What we read of Graphviz's `json` output. Its y axis points up. */
interface Output {
  bb: string;
  objects: { name: string; pos?: string; bb?: string }[];
  edges?: { id: string; pos?: string }[];
}

/** How far a link keeps from the cards that it passes. */
const CLEARANCE = 6;

/** Graphviz sees only numbered names and sizes, never the user's text. */
export function placeWithDot(graphviz: Graphviz, part: Part): Placement {
  const names = new Map([
    ...part.cards.map(({ id }, index) => [id, `card${index}`] as const),
    ...part.groups.map(({ id }, index) => [id, `cluster${index}`] as const),
  ]);
  const output = JSON.parse(graphviz.dot(describe(part, names), 'json')) as Output;
  const [, , width = 0, height = 0] = output.bb.split(',').map(Number);
  const pointsOf = (text = ''): Point[] =>
    [...text.matchAll(/([-\d.e+]+),([-\d.e+]+)/g)].map(([, x, y]) => [Number(x), height - Number(y)]);

  const objects = new Map(output.objects.map((object) => [object.name, object]));
  const boxes = new Map<string, Box>();
  for (const [id, name] of names) {
    const { pos, bb } = objects.get(name) ?? {};
    const { x, y, ...framed } = boundsOf(pointsOf(pos ?? bb));
    const size = part.measures.get(id);
    boxes.set(
      id,
      size
        ? {
            x: Math.round(x - size.width / 2),
            y: Math.round(y - size.height / 2),
            width: size.width,
            height: size.height,
          }
        : { x, y, ...framed },
    );
  }

  const splines = new Map(output.edges?.map(({ id, pos }) => [Number(id), pointsOf(pos)]));
  const routes = part.links.map((link, index) => [link, routeOf(part, boxes, link, splines.get(index) ?? [])] as const);
  return { width, height, boxes, routes: new Map(routes) };
}

/** Graphviz's splines have kinks near ports, so a plain curve goes first wherever no card is in its way. */
function routeOf(part: Part, boxes: Placement['boxes'], { tail, head }: Link, spline: Route): Route {
  const [from, to] = [anchorOf(part, boxes, tail, 'right'), anchorOf(part, boxes, head, 'left')];
  const direct = sweep(from, to);
  const around = ([x, y]: Point): Box => ({
    x: x - CLEARANCE,
    y: y - CLEARANCE,
    width: 2 * CLEARANCE,
    height: 2 * CLEARANCE,
  });
  const span = boundsOf(
    [from, to].flatMap(([x, y]): Point[] => [
      [x, y - CLEARANCE],
      [x, y + CLEARANCE],
    ]),
  );
  const nearby = part.cards.flatMap(({ id }) => boxes.get(id) ?? []).filter((box) => intersect(box, span));
  const passes = flatten(direct, Math.ceil((span.width + span.height) / 20)).map(around);
  const isClear = from[0] < to[0] && !nearby.some((box) => passes.some((spot) => intersect(box, spot)));
  if (isClear || spline.length < 4) return direct;
  // Between two cards of one column, Graphviz may list a spline from its head.
  const distance = ([x, y]: Point = from) => Math.hypot(x - from[0], y - from[1]);
  const forward = distance(spline[0]) <= distance(spline.at(-1)) ? spline : spline.toReversed();
  return [from, ...forward.slice(1, -1), to];
}

function describe({ cards, groups, links, measures }: Part, names: Map<string, string>): string {
  const cardsIn = groupBy(cards, ({ parent }) => parent);
  const groupsIn = groupBy(groups, ({ parent }) => parent);
  const cell = (width: number, height: number, port = '') =>
    height > 0 ? `<tr><td fixedsize="true" width="${width}" height="${height}" ${port}></td></tr>` : '';
  const table = (cells: string) => `<<table border="0" cellpadding="0" cellspacing="0">${cells}</table>>`;

  // A port is the middle of its cell, so each row is split around its anchor.
  const describeCard = ({ id }: Card) => {
    const { width = 0, rows = [] } = measures.get(id) ?? {};
    const cells = rows.map(({ top, height, anchor }, row) => {
      const upper = Math.min(height, 2 * (anchor - top));
      return cell(width, upper, `port="row${row}"`) + cell(width, height - upper);
    });
    return `${names.get(id)} [label=${table(cells.join(''))}]`;
  };
  const describeGroup = ({ id, title }: Group) =>
    `subgraph ${names.get(id)} { margin=${FRAME.padding} label=${table(cell(frameTitleWidth(title), FRAME.top - FRAME.padding - 6))}\n${inside(id)} }`;
  const inside = (parent?: string): string =>
    [...(groupsIn.get(parent) ?? []).map(describeGroup), ...(cardsIn.get(parent) ?? []).map(describeCard)].join('\n');

  // Graphviz joins only nodes, so a card inside a frame stands in for it.
  const cardFor = (id: string): string =>
    measures.has(id) ? id : cardFor((cardsIn.get(id) ?? groupsIn.get(id))?.[0]?.id ?? '');
  const endOf = ({ node, port = -1 }: End, side: string) => `${names.get(cardFor(node))}:row${port + 1}:${side}`;
  const edges = links.map(
    ({ tail, head, look }, index) =>
      `${endOf(tail, 'e')} -> ${endOf(head, 'w')} [id=${index} weight=${look === 'missed' ? 8 : 1}]`,
  );
  // A wide fan needs more room to spread in.
  const fans = [...groupBy(links, ({ tail }) => tail.node).values()].map(({ length }) => length);
  return `digraph {
    rankdir=LR ranksep=${Math.min(1 + 0.1 * Math.max(...fans), 1.8)} nodesep=0.22 nslimit=8 mclimit=0.5
    node [shape=plain] edge [dir=none]
    ${inside()}
    ${edges.join('\n')}
  }`;
}
