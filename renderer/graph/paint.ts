import { curveOf } from '../../shared/graph/drawing/links.ts';
import { isAtFault } from '../../shared/graph/drawing/shapes.ts';
import type { Card } from '../../shared/graph/graph.ts';
import { NOWHERE } from '../../shared/graph/layout/geometry.ts';
import { memoize } from '../../shared/model/collections.ts';
import { ACTIONS } from '../../shared/model/plan.ts';
import type { Picture } from './layouts.ts';

/** In pixels of the canvas. Smaller text is left out, and a finding is ringed so that it is found at any scale. */
const SMALLEST_TEXT = 7;
const RING = 5;

/** With more links than this they fade, or they would blot the cards out. */
const CLEAR_LINKS = 300;

/** The whole graph from afar, at the canvas's size: shapes and actions, with titles where they can be read. */
export function paint(canvas: HTMLCanvasElement, { graph, layout }: Picture, withLinks: boolean): void {
  const context = canvas.getContext('2d');
  if (!context) return;
  const scale = canvas.width / layout.width;
  const colour = paletteOf(canvas);
  const boxOf = (id: string) => layout.boxes.get(id) ?? NOWHERE;
  const box = (id: string, fill: string, opacity: number) => {
    const { x, y, width, height } = boxOf(id);
    [context.fillStyle, context.globalAlpha] = [colour(fill), opacity];
    context.fillRect(x, y, width, height);
  };
  context.reset();
  context.scale(scale, scale);
  for (const { id } of graph.groups) box(id, 'muted', 0.08);

  const faint = Math.max(0.06, 0.6 * Math.min(1, CLEAR_LINKS / graph.links.length));
  graph.links.forEach(({ look }, index) => {
    if (!withLinks && look !== 'missed') return;
    context.strokeStyle = colour(look === 'missed' ? 'fault' : look === 'unknown' ? 'unknown' : 'muted');
    [context.globalAlpha, context.lineWidth] =
      look === 'missed' ? [1, (withLinks ? 3 : 1) / scale] : [faint, 1 / scale];
    context.stroke(new Path2D(curveOf(layout.routes[index] ?? [])));
  });

  const mono = getComputedStyle(canvas).getPropertyValue('--mono');
  context.textBaseline = 'middle';
  for (const card of graph.cards) {
    const { x, y, width, height } = boxOf(card.id);
    const size = Math.min((width - 20) / (0.62 * card.title.length), height * 0.6, 30);
    const isTitled = withLinks && size * scale >= SMALLEST_TEXT;
    box(card.id, 'surface', 1);
    box(card.id, toneOf(card), isTitled ? 0.22 : 0.45);
    if (!isTitled) continue;
    [context.fillStyle, context.globalAlpha, context.font] = [colour('text'), 1, `${size}px ${mono}`];
    context.fillText(card.title, x + 10, y + height / 2);
  }

  const ring = withLinks ? RING / scale : 0;
  [context.strokeStyle, context.globalAlpha, context.lineWidth] = [colour('fault'), 1, (withLinks ? 4 : 3) / scale];
  for (const { x, y, width, height } of graph.cards.filter(isAtFault).map(({ id }) => boxOf(id))) {
    context.strokeRect(x - ring, y - ring, width + 2 * ring, height + 2 * ring);
  }
}

/** A closed group takes the colour of its gravest action. */
function toneOf({ action, tally }: Card): string {
  const gravest = ACTIONS.findLast(
    (candidate) => candidate !== 'forget' && (candidate === action || tally?.actions[candidate]),
  );
  return !gravest || gravest === 'no-op' ? 'muted' : gravest === 'read' ? 'accent' : gravest;
}

/** A canvas cannot read the theme's variables, so the browser is made to resolve each as the element's own colour. */
function paletteOf(canvas: HTMLCanvasElement): (token: string) => string {
  return memoize((token: string) => {
    canvas.style.color = `var(--${token})`;
    return getComputedStyle(canvas).color;
  });
}
