import { titleOf } from '../explain/verdict.ts';
import { graphSvg } from '../graph/svg.ts';
import type { Analysis, Section } from '../model/analysis.ts';
import { sharedEnds } from '../model/collections.ts';
import { compose, titleWithoutFindings } from './compose.ts';
import { printable, type Block, type Inline, type Line, type Sides } from './document.ts';
import STYLE from './report.css?raw';

const DETAIL = { stories: 50, victims: 20 };
const POLICY = "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'";

const escape = (text: string): string =>
  printable(text).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);

/** One file without scripts, which asks the network for nothing. */
export async function htmlOf(analysis: Analysis, sections: Section[]): Promise<string> {
  const [first] = analysis.overview.findings;
  const body: string[] = [];
  for (const block of compose(analysis, sections, DETAIL)) body.push(await blockOf(block, analysis));
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escape(first ? titleOf(first) : titleWithoutFindings(analysis))}</title>
<style>${STYLE}</style>
</head>
<body>
<main>
${body.join('\n')}
</main>
</body>
</html>
`;
}

async function blockOf(block: Block, analysis: Analysis): Promise<string> {
  switch (block.is) {
    case 'heading':
      return `<h${block.level}>${lineOf(block.line)}</h${block.level}>`;
    case 'paragraph':
      return `<p>${lineOf(block.line)}</p>`;
    case 'quote':
      return `<blockquote>${lineOf(block.line)}</blockquote>`;
    case 'list':
      return `<ul>${itemsOf(block.items)}</ul>`;
    case 'steps':
      return `<ol>${itemsOf(block.items)}</ol>`;
    case 'code':
      return `<pre>${escape(block.text.trimEnd())}</pre>`;
    case 'sides':
      return sidesOf(block);
    case 'graph':
      return `<figure>${await graphSvg(analysis, block.story)}</figure>`;
  }
}

function sidesOf({ from, to }: Sides): string {
  const { head, tail } = sharedEnds(from.text, to.text);
  const side = (tag: string, { label, text }: Sides['from']) => {
    const [start, differing, end] = [
      text.slice(0, head),
      text.slice(head, text.length - tail),
      text.slice(text.length - tail),
    ];
    return `<dt>${escape(label)}</dt><dd>${escape(start)}<${tag}>${escape(differing)}</${tag}>${escape(end)}</dd>`;
  };
  return `<dl>${side('del', from)}${side('ins', to)}</dl>`;
}

const itemsOf = (items: Line[]): string => items.map((item) => `<li>${lineOf(item)}</li>`).join('\n');
const lineOf = (line: Line): string => line.map(inlineOf).join('');

function inlineOf(inline: Inline): string {
  if (typeof inline === 'string') return escape(inline);
  if ('strong' in inline) return `<strong>${escape(inline.strong)}</strong>`;
  if ('link' in inline) return `<a href="${escape(inline.link)}" rel="noreferrer">${escape(inline.text)}</a>`;
  return `<code>${escape(inline.code)}</code>`;
}
