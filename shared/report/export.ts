import { graphSvg } from '../graph/svg.ts';
import { SECTIONS, type Analysis, type Section } from '../model/analysis.ts';
import { writeBundle } from './bundle.ts';
import { htmlOf } from './html.ts';
import { markdownOf } from './markdown.ts';
import { ExportOptions } from './options.ts';
import { outgoing, type Outgoing } from './outgoing.ts';

interface Exported extends Omit<Outgoing, 'analysis'> {
  name: string;
  /** The media type. */
  type: string;
  bytes: Uint8Array;
}

const TYPES = { md: 'text/markdown', html: 'text/html', zip: 'application/zip', svg: 'image/svg+xml' };

export async function exportReport(whole: Analysis, options: ExportOptions): Promise<Exported> {
  const choices = ExportOptions.parse(options);
  const { format } = choices;
  const { analysis, ...replaced } = outgoing(whole, choices);
  const sections = SECTIONS.filter((section) => !analysis.leftOut?.includes(section));
  const render = { md: markdownOf, html: htmlOf, svg: () => graphSvg(analysis), zip: bundleOf }[format];
  const content = await render(analysis, sections);
  const bytes = typeof content === 'string' ? new TextEncoder().encode(content) : content;
  return { name: `faultline-report.${format}`, type: TYPES[format], bytes, ...replaced };
}

async function bundleOf(analysis: Analysis, sections: Section[]): Promise<Uint8Array> {
  // The paths may come from another bundle, and must not lead out of their folder when this one is unpacked.
  const inside = (path: string) =>
    path
      .split(/[\\/]/)
      .filter((part) => !/^\.*$/.test(part))
      .join('/');
  const reproductions = analysis.reproductions.flatMap(({ files }, index) =>
    files.map(({ path, text }): [string, string] => [`reproduction-${index + 1}/${inside(path)}`, text]),
  );
  return writeBundle(analysis, [
    ['report.md', markdownOf(analysis, sections)],
    ['report.html', await htmlOf(analysis, sections)],
    ...reproductions,
  ]);
}
