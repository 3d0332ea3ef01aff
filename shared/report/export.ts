import { graphSvg } from '../graph/svg.ts';
import type { Analysis, Masked } from '../model/analysis.ts';
import { writeBundle } from './bundle.ts';
import { htmlOf } from './html.ts';
import { markdownOf } from './markdown.ts';
import { narrow } from './narrow.ts';
import { ExportOptions, type Section } from './options.ts';

export interface Exported {
  name: string;
  /** The media type. */
  type: string;
  bytes: Uint8Array;
  /** Why each placeholder that it may hold stands for a secret. */
  masked: Masked[];
}

const TYPES = { md: 'text/markdown', html: 'text/html', zip: 'application/zip', svg: 'image/svg+xml' };

export async function exportReport(whole: Analysis, options: ExportOptions): Promise<Exported> {
  const choices = ExportOptions.parse(options);
  const { format, sections } = choices;
  const analysis = narrow(whole, choices);
  const render = { md: markdownOf, html: htmlOf, svg: () => graphSvg(analysis), zip: bundleOf }[format];
  const content = await render(analysis, sections);
  const bytes = typeof content === 'string' ? new TextEncoder().encode(content) : content;
  return { name: `faultline-report.${format}`, type: TYPES[format], bytes, masked: analysis.masked };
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
