import type { Spot } from '../../shared/graph/drawing/notes.ts';
import type { End, Link } from '../../shared/graph/graph.ts';
import { centreOf, NOWHERE } from '../../shared/graph/layout/geometry.ts';
import { maxBy } from '../../shared/model/collections.ts';
import type { Picture } from './layouts.ts';

/** A header stands for all of its card. */
export const touches = ({ node, port = -1 }: End, { card, row }: Spot): boolean =>
  node === card.id && (row === 0 || row === port + 1);

/** The link to follow from a spot: one of its own before one of its card's, and a fault line before any other. */
export function linkAt({ graph }: Picture, spot: Spot, side: 'tail' | 'head'): Link | undefined {
  const links = graph.links.filter((link) => link[side].node === spot.card.id);
  return maxBy(links, (link) => 2 * Number(touches(link[side], spot)) + Number(link.look === 'missed'));
}

/** Right and left follow edges; up and down go through a card's rows and on to the nearest card. */
export function step(picture: Picture, spot: Spot, key: string): Spot | undefined {
  const { cards } = picture.graph;
  if (key === 'ArrowRight' || key === 'ArrowLeft') {
    const [near, far] = key === 'ArrowRight' ? (['tail', 'head'] as const) : (['head', 'tail'] as const);
    const { node, port = -1 } = linkAt(picture, spot, near)?.[far] ?? {};
    const card = cards.find(({ id }) => id === node) ?? cards.find(({ parent }) => node && parent === node);
    return card && { card, row: port + 1 };
  }

  const direction = key === 'ArrowDown' ? 1 : -1;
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
