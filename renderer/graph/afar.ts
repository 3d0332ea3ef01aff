// From afar a card is its title, in the one size that suits them all, on the colour of its action.
import { tallyLine } from '../../shared/graph/drawing/typeset.ts';
import type { Card } from '../../shared/graph/graph.ts';
import { namesApart } from '../../shared/graph/labels.ts';
import type { Size } from '../../shared/graph/layout/geometry.ts';
import { elide } from '../../shared/graph/text.ts';
import { memoizeWeakly } from '../../shared/model/collections.ts';
import type { Picture } from './layouts.ts';

const GRAVEST_FIRST = ['delete', 'replace', 'update', 'create'] as const;
const LARGEST = 24;
const SMALLEST = 16;
const MONO_WIDTH = 0.62;
export const INSET = 10;

/** A closed group takes the colour of its gravest action. */
export const toneOf = ({ action, tally }: Card) =>
  GRAVEST_FIRST.find((tone) => tone === action || tally?.actions[tone]);

export const sizeToFit = (text: string, width: number, largest: number): number =>
  Math.floor(Math.min((width - 2 * INSET) / (MONO_WIDTH * text.length), largest));

export interface Label {
  text: string;
  size: number;
  y: number;
  tone: 'text' | 'muted';
}

/** What the cards of one graph show from afar. */
export type Labelling = (card: Card, box: Size) => Label[];

/** The title, marked where something starts or fails, and below it the type or what a closed group holds. */
export const labellingOf = memoizeWeakly(({ graph: { cards }, layout }: Picture): Labelling => {
  const names = namesApart(cards);
  const titleOf = ({ id, title, ports, findings }: Card) => {
    const starts = ports.some(({ role }) => role === 'origin' || role === 'both');
    return `${starts ? '▲ ' : ''}${findings.length > 0 ? '✕ ' : ''}${names.get(id) ?? title}`;
  };
  const fitting = (card: Card) => sizeToFit(titleOf(card), layout.boxes.get(card.id)?.width ?? 0, LARGEST);
  const large = Math.max(
    SMALLEST,
    cards.reduce((least, card) => Math.min(least, fitting(card)), LARGEST),
  );
  const small = Math.floor(large * 0.7);

  return (card, { width, height }) => {
    const within = (text: string, size: number) => elide(text, Math.floor((width - 2 * INSET) / (MONO_WIDTH * size)));
    const { tally, context } = card;
    const detail = tally
      ? tallyLine(tally)
          .spans.map(({ text }) => text)
          .join(' ')
      : (context.at(-1) ?? '');
    return [
      { text: within(titleOf(card), large), size: large, y: (height - small * 1.1) / 2, tone: 'text' },
      { text: within(detail, small), size: small, y: (height + large * 1.1) / 2, tone: 'muted' },
    ];
  };
});
