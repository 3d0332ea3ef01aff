import type { Analysis } from '../model/analysis.ts';
import stylesheet from './drawing/drawing.css?raw';
import { legendOf, linkShapes, SAMPLE } from './drawing/links.ts';
import { noteMarks } from './drawing/notes.ts';
import { cardShapes, frameShape, frameTitleShapes, shape, type Shape } from './drawing/shapes.ts';
import { widthOf } from './drawing/typeset.ts';
import { NOWHERE, type Box } from './layout/geometry.ts';
import { layOut } from './layout/layout.ts';
import { sourceOf } from './source.ts';
import { graphOf } from './view.ts';

/** About the text column of an issue tracker. Height is cheap on a page that scrolls. */
const PAGE = { width: 1000, height: 1200 };
const MARGIN = 28;
const LEGEND_ROW = 20;

/** A picture that is passed on carries its own colours: those of the explorer's light theme. */
const THEME = `.drawing {
  --bg: #f5f6f8; --surface: #fff; --raised: #eef0f4; --border: #d9dde4; --text: #1b212b; --muted: #565f6e;
  --accent: #0062a3; --fault: #ab3f00; --unknown: #7648b0;
  --create: #006b4e; --update: #7d5700; --replace: #9c3872; --delete: #b3261e;
  --font: Inter, system-ui, sans-serif; --mono: ui-monospace, Menlo, Consolas, 'DejaVu Sans Mono', monospace;
}
.drawing .paper { fill: var(--bg); }`;

/** One story's path, or all of them, or with no findings the planned changes: a file that needs nothing else. */
export async function graphSvg(analysis: Analysis, story?: string): Promise<string> {
  const graph = graphOf(sourceOf(analysis), {
    scope: 'path',
    focus: story ? { story } : null,
    expanded: [],
    collapsed: [],
  });
  const layout = await layOut(graph, PAGE);
  const boxOf = (id: string) => layout.boxes.get(id) ?? NOWHERE;
  const legend = legendOf(graph, 'planned');
  const caption = graph.cards.length > 0 ? [] : [shape('text', 'words', { x: 0, y: 0 }, graph.sentence)];
  const words = [...legend.map(({ meaning }) => meaning), ...caption.map(({ text = '' }) => text)];
  const width =
    2 * MARGIN +
    Math.ceil(Math.max(layout.width, ...words.map((text) => SAMPLE.width + widthOf({ text, style: 'words' }))));
  const height = 2 * MARGIN + Math.ceil(layout.height) + legend.length * LEGEND_ROW;

  const body = [
    ...graph.groups.map(({ id }) => placed(boxOf(id), [frameShape(boxOf(id))])),
    ...graph.links.map(({ look }, index) =>
      placed(NOWHERE, linkShapes(look, layout.routes[index] ?? []), `look-${look}`),
    ),
    ...graph.cards.map((card) => {
      const { body, rows, outline } = cardShapes(card, boxOf(card.id), 'planned');
      return placed(boxOf(card.id), [...body, ...rows.flat(), outline]);
    }),
    ...graph.groups.map((group) => placed(boxOf(group.id), frameTitleShapes(group))),
    ...noteMarks(graph, layout, analysis.notes).map(
      ({ note, shapes }) => `<g>${element('title', {}, escape(note.text))}${shapes.map(markup).join('')}</g>`,
    ),
    ...legend.map(({ look, meaning, shapes }, row) => {
      const label = shape('text', 'words', { x: SAMPLE.width + 8, y: SAMPLE.height / 2 }, meaning);
      return placed({ x: 0, y: layout.height + MARGIN / 2 + row * LEGEND_ROW }, [...shapes, label], `look-${look}`);
    }),
    ...caption.map(markup),
  ];

  const root = { xmlns: 'http://www.w3.org/2000/svg', class: 'drawing', role: 'img', 'data-stage': 'planned' };
  return element(
    'svg',
    { ...root, width, height, viewBox: `${-MARGIN} ${-MARGIN} ${width} ${height}` },
    [
      element('title', {}, escape(graph.sentence)),
      element('style', {}, THEME + stylesheet.replace(/\/\*.*?\*\//gs, '').replace(/\s+/g, ' ')),
      markup(shape('rect', 'paper', { x: -MARGIN, y: -MARGIN, width, height })),
      ...body,
    ].join('\n'),
  );
}

/** XML has no way at all to write most control characters. */
const escape = (text: string): string =>
  text
    .replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`)
    .replace(/(?![\t\n])[\p{Cc}\p{Cs}\ufffe\uffff]/gu, '\ufffd');

function element(tag: string, attributes: Shape['attributes'], content = ''): string {
  const pairs = Object.entries(attributes).map(([name, value]) => ` ${name}="${escape(String(value))}"`);
  return `<${tag}${pairs.join('')}>${content}</${tag}>`;
}

const markup = ({ tag, attributes, text = '' }: Shape): string => element(tag, attributes, escape(text));

const placed = ({ x, y }: Pick<Box, 'x' | 'y'>, shapes: Shape[], name = ''): string =>
  element('g', { class: name, transform: `translate(${x} ${y})` }, shapes.map(markup).join(''));
