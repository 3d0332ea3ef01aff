// From afar a card is its title, as large as fits, on the colour of its action.
import { tallyLine } from '../../shared/graph/drawing/typeset.ts';
import type { Card } from '../../shared/graph/graph.ts';
import type { Size } from '../../shared/graph/layout/geometry.ts';

const GRAVEST_FIRST = ['delete', 'replace', 'update', 'create'] as const;
const LARGEST = 44;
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

/** The title, marked where something starts or fails, and below it the type or what a closed group holds. */
export function labelsOf({ context, tally, ports, findings, ...card }: Card, { width, height }: Size): Label[] {
  const starts = ports.some(({ role }) => role === 'origin' || role === 'both');
  const title = `${starts ? '▲ ' : ''}${findings.length > 0 ? '✕ ' : ''}${card.title}`;
  const detail = tally
    ? tallyLine(tally)
        .spans.map(({ text }) => text)
        .join(' ')
    : (context.at(-1) ?? '');
  const large = sizeToFit(title, width, Math.min(height * 0.5, LARGEST));
  const small = sizeToFit(detail, width, large * 0.7);
  return [
    { text: title, size: large, y: (height - small * 1.1) / 2, tone: 'text' },
    { text: detail, size: small, y: (height + large * 1.1) / 2, tone: 'muted' },
  ];
}
