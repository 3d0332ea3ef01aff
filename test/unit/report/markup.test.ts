import fc from 'fast-check';
import MarkdownIt from 'markdown-it';
import { expect, it } from 'vitest';
import { scratch } from '../../support/cases.ts';
import { faultFiles } from '../../support/fault.ts';
import { analyse, exported } from '../../support/reports.ts';

const PIECES = [
  '`',
  '```',
  '~~~',
  '|',
  '<b>',
  '</pre>',
  '<!--',
  '\n',
  '\r',
  '\n\n# ',
  '\n- ',
  '*',
  '__',
  '[a](b)',
  '![',
  '"]',
  '\\',
  '&lt;',
  '@me',
  '#1',
  '$$',
  '-->',
  ' ',
  'a',
];
const hostile = fc
  .array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 8 })
  .map((pieces) => `x${pieces.join('')}x`);

async function reportsWith(text: string) {
  const analysis = await analyse(
    scratch(faultFiles({ value: text, key: text, body: `  # ${text.replace(/[\r\n]/g, '')}` })),
  );
  analysis.notes = [{ id: '1', on: { finding: analysis.overview.findings[0].id }, text }];
  const [md, html] = await Promise.all((['md', 'html'] as const).map((format) => exported(analysis, { format })));
  const blocks = new MarkdownIt({ html: true, linkify: true }).parse(md, {});
  const inlines = blocks.flatMap(({ children }) => children ?? []);
  return {
    structure: {
      blocks: blocks.map(({ type, info }) => type + info),
      inlines: inlines.map(({ type }) => type).filter((type) => !['text', 'code_inline'].includes(type)),
      // How the drawing wraps its labels depends on their length.
      tags: html.match(/<\/?[\w!]+/g).filter((tag) => !/^<\/?(code|text)$/.test(tag)),
    },
    prose: inlines.flatMap(({ type, content }) => (type === 'text' ? content : [])).join(' '),
    mermaid: blocks.find(({ info }) => info === 'mermaid').content,
  };
}

it('lets no value, key or note change the structure of a report', async () => {
  const harmless = await reportsWith('x');
  const property = fc.asyncProperty(hostile, async (text) => {
    const { structure, prose, mermaid } = await reportsWith(text);
    expect(structure).toEqual(harmless.structure);
    // GitHub makes mentions, references and formulas of these.
    expect(prose).not.toMatch(/@\w|#\d|\$\$/);
    for (const line of mermaid.trim().split('\n').slice(1)) {
      expect(line).toMatch(/^ {2}n\d+(\["([\w .,…-]|#\d+;|<br>)+"\]| [-=.]+>(\|[a-z ]+\|)? n\d+)$/);
    }
  });
  await fc.assert(property, { seed: 6, numRuns: 40 });
}, 180_000);
