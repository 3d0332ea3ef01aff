import { elide } from '../graph/text.ts';
import type { Analysis, Section } from '../model/analysis.ts';
import { sharedEnds } from '../model/collections.ts';
import { compose, type Detail } from './compose.ts';
import { type Block, type Inline, type Line, printable, type Sides } from './document.ts';
import { mermaidOf } from './mermaid.ts';

export const GITHUB_BODY_LIMIT = 65_536;

/** With the length of the longest quotation or line. */
type Budget = Detail & { longest: number };

/** Tried in turn, until the report fits. */
const BUDGETS: Budget[] = [
  { stories: 10, victims: 5, longest: 30_000 },
  { stories: 5, victims: 3, longest: 8_000 },
  { stories: 2, victims: 2, longest: 4_000 },
  { stories: 1, victims: 1, longest: 1_500 },
];
const SHORTENED =
  'This report was shortened to fit an issue. A bundle (`faultline report --format zip`) holds all of it.';
const ROOM = GITHUB_BODY_LIMIT - SHORTENED.length - 1;

export function markdownOf(analysis: Analysis, sections: Section[]): string {
  let parts: string[] = [];
  for (const budget of BUDGETS) {
    parts = compose(analysis, sections, budget).flatMap((block) => partsOf(block, analysis, budget.longest));
    const text = parts.join('');
    if (text.length <= ROOM) return budget === BUDGETS[0] ? `${text.trimEnd()}\n` : `${text}${SHORTENED}\n`;
  }
  let length = 1;
  return `${parts.filter((part) => (length += part.length) <= ROOM).join('')}\n${SHORTENED}\n`;
}

/** Pieces that are complete in themselves, so that the report can end after any of them. */
function partsOf(block: Block, analysis: Analysis, longest: number): string[] {
  const line = (inlines: Line) => lineOf(inlines, longest);
  switch (block.is) {
    case 'heading':
      return [`${'#'.repeat(block.level)} ${line(block.line)}\n\n`];
    case 'paragraph':
      return [`${line(block.line)}\n\n`];
    case 'quote':
      return [`> ${line(block.line)}\n\n`];
    case 'list':
      return [...block.items.map((item) => `- ${line(item)}\n`), '\n'];
    case 'steps':
      return [...block.items.map((item, index) => `${index + 1}. ${line(item)}\n`), '\n'];
    case 'code':
      return [fenced(block.language, clip(block.text, longest))];
    case 'sides':
      return [fenced('diff', diffOf(block, longest))];
    case 'graph':
      return [fenced('mermaid', mermaidOf(analysis, block.story))];
  }
}

const clip = (text: string, longest: number): string =>
  text.length <= longest ? text : `${text.slice(0, longest)}\n… ${text.length - longest} more characters`;

/** Long values are cut around their first difference. */
function diffOf({ from, to }: Sides, longest: number): string {
  const { head } = sharedEnds(from.text, to.text);
  const start = Math.max(from.text.length, to.text.length) > longest ? Math.max(0, head - longest / 10) : 0;
  const width = Math.max(from.label.length, to.label.length) + 2;
  const side = (sign: string, { label, text }: Sides['from']) =>
    printable(clip(`${start > 0 ? '…' : ''}${text.slice(start)}`, longest))
      .split('\n')
      .map((line, index) => `${sign} ${(index === 0 ? label : '').padEnd(width)}${line}`);
  return [...side('-', from), ...side('+', to)].join('\n');
}

/** More backticks than the text has in a row, so that nothing in it can close them. */
const backticksAround = (text: string, fewest: number): string =>
  '`'.repeat((text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), fewest));

export function fenced(language: string, text: string): string {
  const fence = backticksAround(text, 3);
  return `${fence}${language}\n${printable(text).trimEnd()}\n${fence}\n\n`;
}

export function lineOf(line: Line, longest: number): string {
  const text = line.map((inline) => inlineOf(inline, longest)).join('');
  // At the start of a line, a dash or a number would begin a list or a rule.
  return printable(text)
    .replaceAll('\n', ' ')
    .trim()
    .replace(/^(\d*)([-.)])/, '$1\\$2');
}

function inlineOf(inline: Inline, longest: number): string {
  if (typeof inline === 'string') return elide(inline, longest);
  if ('strong' in inline) return `**${inline.strong}**`;
  if ('link' in inline) return inline.link === inline.text ? `<${inline.link}>` : `[${inline.text}](${inline.link})`;
  const text = elide(inline.code, longest) || ' ';
  const [fence, pad] = [backticksAround(text, 1), text.includes('`') ? ' ' : ''];
  return `${fence}${pad}${text}${pad}${fence}`;
}
