import { strFromU8, unzipSync } from 'fflate';
import { loadEvidence } from '../../electron/open/load.ts';
import { investigate } from '../../shared/explain/investigate.ts';
import type { Analysis } from '../../shared/model/analysis.ts';
import { createMask } from '../../shared/redact/create-mask.ts';
import type { MaskOptions } from '../../shared/redact/mask.ts';
import { analysisOf } from '../../shared/report/analysis.ts';
import { exportReport } from '../../shared/report/export.ts';
import type { ExportOptions } from '../../shared/report/options.ts';

export async function masked(directory: string, options: Partial<MaskOptions> = {}, root?: string) {
  const investigation = investigate(await loadEvidence([directory], { root }), {});
  return { investigation, mask: createMask(investigation, { key: new Uint8Array(32), ...options }) };
}

export async function analyse(directory: string, scope: 'findings' | 'export' | 'everything' = 'findings') {
  const { investigation, mask } = await masked(directory);
  return analysisOf(investigation, mask, scope);
}

/** An export's text, with real values unless it says otherwise; for a bundle, the names and texts of all its members. */
export async function exported(analysis: Analysis, options: ExportOptions) {
  const { bytes } = await exportReport(analysis, { realValues: true, ...options });
  if (options.format !== 'zip') return strFromU8(bytes);
  return Object.entries(unzipSync(bytes))
    .map(([name, member]) => `${name}\n${strFromU8(member)}`)
    .join('\n');
}
