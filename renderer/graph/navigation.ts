import type { Spot } from '../../shared/graph/drawing/notes.ts';
import type { Card, End, Link, Role } from '../../shared/graph/graph.ts';
import { centreOf, NOWHERE } from '../../shared/graph/layout/geometry.ts';
import { maxBy } from '../../shared/model/collections.ts';
import type { Picture } from './layouts.ts';

/** A header stands for all of its card. */
export const touches = ({ node, port = -1 }: End, { card, row }: Spot): boolean =>
  node === card.id && (row === 0 || row === port + 1);

type Side = 'tail' | 'head';

/** The links to follow from a spot: its own before its card's, and a fault line before any other. */
export function linksAt({ graph }: Picture, spot: Spot, side: Side): Link[] {
  const weightOf = (link: Link) => 2 * Number(touches(link[side], spot)) + Number(link.look === 'missed');
  return graph.links.filter((link) => link[side].node === spot.card.id).sort((a, b) => weightOf(b) - weightOf(a));
}

/** A step along one of the links of a spot. */
export interface Way {
  from: Spot;
  side: Side;
  rank: number;
  link: Link;
  to: Spot;
}

/** After the last of the links comes the first again. */
export function stepAlong(picture: Picture, from: Spot, side: Side, rank = 0): Way | undefined {
  const links = linksAt(picture, from, side);
  const link = links.at(rank % links.length);
  if (!link) return undefined;
  const { node, port = -1 } = link[side === 'tail' ? 'head' : 'tail'];
  const card = spotIn(picture, node)?.card;
  return card && { from, side, rank, link, to: { card, row: port + 1 } };
}

/** A card by its id, or the topmost one in an open group. */
export function spotIn({ graph, layout }: Picture, node: string): Spot | undefined {
  const inside = graph.cards.filter(({ id }) => id === node || id.startsWith(`${node}.`) || id.startsWith(`${node}[`));
  const card = maxBy(inside, ({ id }) => {
    const { x, y } = layout.boxes.get(id) ?? NOWHERE;
    return -x - y;
  });
  return card && { card, row: 0 };
}

/** Through a card's rows, and on to the nearest card. */
export function stepDown(picture: Picture, spot: Spot, direction: 1 | -1): Spot | undefined {
  const { cards } = picture.graph;
  const row = spot.row + direction;
  if (row >= 0 && row <= spot.card.ports.length) return { card: spot.card, row };
  const centre = (id: string) => centreOf(picture.layout.boxes.get(id) ?? NOWHERE);
  const [x, y] = centre(spot.card.id);
  const beyond = cards.filter(({ id }) => (centre(id)[1] - y) * direction > 0);
  const card = maxBy(beyond, ({ id }) => -Math.hypot(4 * (centre(id)[0] - x), centre(id)[1] - y));
  return card && { card, row: direction > 0 ? 0 : card.ports.length };
}

/** Where the keyboard starts: at an origin, if there is one. */
export function firstSpot({ graph: { cards } }: Picture): Spot | undefined {
  const spots = cards.flatMap((card) =>
    card.ports.flatMap(({ role }, port) => (role === 'origin' ? [{ card, row: port + 1 }] : [])),
  );
  return spots[0] ?? (cards[0] && { card: cards[0], row: 0 });
}

/** What a graph is about, in rising order. */
const LEADS: Role[] = ['root', 'suspect', 'asked', 'victim', 'both', 'origin'];

/** The cards that a graph should open on, the most wanted last. Without any, it opens on its topmost card at the left. */
export function leadingCards({ graph: { cards, roots }, layout }: Picture): Card[] {
  const first = maxBy(cards, ({ id }) => {
    const { x, y } = layout.boxes.get(id) ?? NOWHERE;
    return -4 * x - y;
  });
  const root = cards.find(({ id }) => id === roots[0]?.resource);
  const leads = LEADS.map((lead) => cards.find(({ ports }) => ports.some(({ role }) => role === lead)));
  const found = [root, ...leads].filter((card) => card !== undefined);
  return found.length === 0 && first ? [first] : found;
}
