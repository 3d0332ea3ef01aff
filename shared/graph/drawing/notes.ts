import { groupsOf } from '../../model/address.ts';
import type { Note } from '../../model/analysis.ts';
import { groupBy } from '../../model/collections.ts';
import { overlaps, samePath } from '../../model/path.ts';
import type { Ref } from '../../model/ref.ts';
import type { Card, Graph } from '../graph.ts';
import { NOWHERE } from '../layout/geometry.ts';
import type { Layout } from '../layout/layout.ts';
import { shape, type Shape } from './shapes.ts';
import { measure } from './typeset.ts';

/** A card's header, which is row 0, or one of its ports. */
export interface Spot {
  card: Card;
  row: number;
}

/** Where an attribute is drawn: its port, or else the header of its card or of the closed group that hides it. */
export function spotOf({ cards }: Graph, { resource, path }: Ref): Spot | undefined {
  const ids = [resource, ...groupsOf(resource)];
  const card = cards.find(({ id }) => ids.includes(id));
  if (!card) return undefined;
  const own = card.ports.filter(({ ref }) => path.length > 0 && ref.path.length > 0 && ref.resource === resource);
  const port = own.find(({ ref }) => samePath(ref.path, path)) ?? own.find(({ ref }) => overlaps(ref.path, path));
  return { card, row: port ? card.ports.indexOf(port) + 1 : 0 };
}

interface NoteMark {
  note: Note;
  number: number;
  spot: Spot;
  shapes: Shape[];
}

const RADIUS = 8;

/** Numbered marks on the right edge of what the notes are about. A note on a finding goes to its victim. */
export function noteMarks(graph: Graph, { boxes }: Layout, notes: Note[]): NoteMark[] {
  const placed = notes.flatMap((note, index) => {
    const { on } = note;
    const victim = 'finding' in on && graph.cards.find(({ findings }) => findings.includes(on.finding));
    const spot = 'finding' in on ? victim && { card: victim, row: 0 } : spotOf(graph, on);
    return spot ? [{ ...spot, note, number: index + 1 }] : [];
  });
  return [...groupBy(placed, ({ card, row }) => `${row} ${card.id}`).values()].flatMap((together) =>
    together.map(({ card, row, note, number }, index) => {
      const box = boxes.get(card.id) ?? NOWHERE;
      const [x, y] = [box.x + box.width + index * (2 * RADIUS + 2), box.y + (measure(card).rows[row]?.top ?? 0)];
      const shapes = [
        shape('circle', 'note', { cx: x, cy: y, r: RADIUS }),
        shape('text', 'number', { x, y }, String(number)),
      ];
      return { note, number, spot: { card, row }, shapes };
    }),
  );
}
