import { curveOf } from '../../shared/graph/drawing/links.ts';
import { isAtFault } from '../../shared/graph/drawing/shapes.ts';
import { FRAME } from '../../shared/graph/drawing/typeset.ts';

import { NOWHERE, type Box } from '../../shared/graph/layout/geometry.ts';
import { memoize } from '../../shared/model/collections.ts';
import { INSET, labellingOf, sizeToFit, toneOf, type Label } from './afar.ts';
import type { Picture } from './layouts.ts';

/** In pixels of the canvas: smaller text is left out. */
const SMALLEST_TEXT = 6;

/** With more links than this they fade, or they would blot the cards out. */
const CLEAR_LINKS = 300;

/** The whole graph from afar, at the canvas's size. Without detail it has no titles, and no links but fault lines. */
export function paint(canvas: HTMLCanvasElement, picture: Picture, detailed: boolean): void {
  const { graph, layout } = picture;
  const context = canvas.getContext('2d');
  if (!context) return;
  const pixel = layout.width / canvas.width;
  const boxOf = (id: string) => layout.boxes.get(id) ?? NOWHERE;
  const style = getComputedStyle(canvas);
  const mono = style.getPropertyValue('--mono');

  // A canvas cannot read the theme's variables, so the browser is made to resolve each as the element's own colour.
  const colourOf = memoize((token: string) => {
    canvas.style.color = `var(--${token})`;
    return style.color;
  });
  const ink = (token: string, opacity = 1, width = 1) => {
    context.fillStyle = context.strokeStyle = colourOf(token);
    context.globalAlpha = opacity;
    context.lineWidth = width * pixel;
    return context;
  };
  const sides = ({ x, y, width, height }: Box, margin = 0) =>
    [x - margin, y - margin, width + 2 * margin, height + 2 * margin] as const;
  const write = ({ text, size, y, tone }: Label, box: Box) => {
    if (!detailed || size < SMALLEST_TEXT * pixel) return;
    context.font = `${size}px ${mono}`;
    ink(tone).fillText(text, box.x + INSET, box.y + y);
  };

  context.reset();
  context.scale(1 / pixel, 1 / pixel);
  context.textBaseline = 'middle';
  for (const { id } of graph.groups) ink('muted', 0.07).fillRect(...sides(boxOf(id)));

  const faint = Math.max(0.015, 0.4 * Math.min(1, CLEAR_LINKS / graph.links.length));
  graph.links.forEach(({ look }, index) => {
    if (look === 'missed') ink('fault', 1, 2);
    else if (detailed) ink(look === 'unknown' ? 'unknown' : 'muted', faint);
    else return;
    context.stroke(new Path2D(curveOf(layout.routes[index] ?? [])));
  });

  for (const { id, title } of graph.groups)
    write(
      { text: title, size: sizeToFit(title, boxOf(id).width, FRAME.top * 0.7), y: FRAME.top / 2, tone: 'muted' },
      boxOf(id),
    );
  for (const card of graph.cards) {
    const [box, tone] = [boxOf(card.id), toneOf(card)];
    const isSpeck = box.height < 1.5 * SMALLEST_TEXT * pixel;
    ink('surface').fillRect(...sides(box));
    if (tone || isSpeck) ink(tone ?? 'muted', tone && isSpeck ? 0.7 : 0.18).fillRect(...sides(box));
    if (!isSpeck) ink(tone ?? 'muted', tone ? 1 : 0.45).strokeRect(...sides(box));
    if (detailed && !isSpeck) for (const label of labellingOf(picture)(card, box)) write(label, box);
  }

  // A ring, so that a finding is seen at any scale.
  for (const { id } of graph.cards.filter(isAtFault)) {
    ink('fault', 1, 3).strokeRect(...sides(boxOf(id), pixel));
  }
}
