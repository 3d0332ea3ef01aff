// What is drawn, as data: the explorer makes elements of it and the export makes text.
import type { Card, GraphStage, Group, Role } from '../graph.ts';
import type { Size } from '../layout/geometry.ts';
import { GLYPHS, heightOf, measure, PADDING, SPAN_GAP, typeset, widthOf, type Line, type Span } from './typeset.ts';

export interface Shape {
  tag: 'rect' | 'path' | 'circle' | 'text';
  attributes: Record<string, string | number>;
  text?: string;
}

export const shape = (tag: Shape['tag'], name: string, attributes: Shape['attributes'], text?: string): Shape => ({
  tag,
  attributes: { class: name, ...attributes },
  text,
});

const RADIUS = 8;
const BADGE = 20;
const AT_FAULT: (Role | undefined)[] = ['origin', 'victim', 'both'];

export const isAtFault = ({ ports, findings }: Card): boolean =>
  findings.length > 0 || ports.some(({ role }) => AT_FAULT.includes(role));

interface CardShapes {
  /** Behind the rows, and over them. */
  body: Shape[];
  outline: Shape;
  /** The header, then each port. A row's first shape is its ground. */
  rows: Shape[][];
}

export function cardShapes(card: Card, { width, height }: Size, stage: GraphStage): CardShapes {
  const blocks = typeset(card, stage);
  const rows = measure(card).rows.map(({ top, height: depth, anchor }, index, all) => {
    const role = card.ports[index - 1]?.role;
    const ground = roundedRow(top, width, depth, index === 0 ? RADIUS : 0, index === all.length - 1 ? RADIUS : 0);
    return [
      shape('path', `ground ${AT_FAULT.includes(role) ? 'at-fault' : (role ?? '')}`, { d: ground }),
      ...(index === 0 ? badge(card, anchor) : [shape('path', 'rule', { d: `M0,${top}h${width}` })]),
      shape('rect', 'bar', { x: 2, y: top + 6, width: 3, height: depth - 12, rx: 1.5, visibility: 'hidden' }),
      ...lineShapes(blocks[index] ?? [], top + PADDING.y, width),
    ];
  });
  const size = { width, height, rx: RADIUS };
  const pile = card.is === 'group' ? [shape('rect', 'pile', { ...size, x: 5, y: 5, width: width - 10 })] : [];
  return {
    body: [...pile, shape('rect', 'body', size)],
    outline: shape('rect', `outline ${card.is} ${isAtFault(card) ? 'at-fault' : ''}`, size),
    rows,
  };
}

const roundedRow = (top: number, width: number, height: number, upper: number, lower: number): string =>
  `M0,${top + upper}q0,${-upper} ${upper},${-upper}H${width - upper}q${upper},0 ${upper},${upper}` +
  `V${top + height - lower}q0,${lower} ${-lower},${lower}H${lower}q${-lower},0 ${-lower},${-lower}z`;

function badge({ action, is }: Card, middle: number): Shape[] {
  if (!action && is !== 'group') return [];
  const centre = PADDING.x + BADGE / 2;
  return [
    shape('rect', `badge ${action ?? 'muted'}`, {
      x: PADDING.x,
      y: middle - BADGE / 2,
      width: BADGE,
      height: BADGE,
      rx: 5,
    }),
    action
      ? shape('text', `glyph ${action}`, { x: centre, y: middle }, GLYPHS[action])
      : shape('path', 'chevron', { d: `M${centre - 2},${middle - 4}l4,4l-4,4` }),
  ];
}

function lineShapes(lines: Line[], top: number, width: number): Shape[] {
  return lines.flatMap((line) => {
    const height = heightOf(line);
    const y = (top += height) - height / 2;
    const text = ({ text, style, tone = '' }: Span, x: number, more = '') =>
      shape('text', `${style} ${tone} ${more}`.trim(), { x, y }, text);
    let x = PADDING.x + (line.indent ?? 0);
    return [
      ...(line.current ? [shape('rect', 'now', { x: 6, y: top - height, width: width - 12, height, rx: 4 })] : []),
      ...line.spans.map((span) => {
        const start = x;
        x += widthOf(span) + SPAN_GAP;
        return text(span, start, line.current ? 'current' : '');
      }),
      ...(line.right ? [text(line.right, width - PADDING.x, 'right')] : []),
    ];
  });
}

export const frameShape = ({ width, height }: Size): Shape => shape('rect', 'frame', { width, height, rx: RADIUS + 4 });

/** Apart from the frame, since links pass over a frame and under its title. */
export const frameTitleShapes = ({ title }: Group): Shape[] => [
  shape('rect', 'plate', { x: 6, y: 6, width: widthOf({ text: title, style: 'name' }) + 32, height: 22, rx: 5 }),
  shape('path', 'chevron', { d: 'M14,15l4,4l4,-4' }),
  shape('text', 'name muted', { x: 30, y: 17 }, title),
];
