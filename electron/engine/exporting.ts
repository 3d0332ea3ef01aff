import { strFromU8, unzipSync } from 'fflate';
import type { Export } from '../../shared/api.ts';
import type { Note } from '../../shared/model/analysis.ts';
import { placeholdersIn } from '../../shared/redact/placeholder.ts';
import { exportReport } from '../../shared/report/export.ts';
import type { ExportOptions } from '../../shared/report/options.ts';
import type { Subject } from './subject.ts';

/** The preview is read back from the file's own bytes, so it cannot differ from what leaves. */
export async function exportOf(subject: Subject, notes: Note[], options: ExportOptions): Promise<Export> {
  const { name, type, bytes, masked } = await exportReport(subject.exportable(options.except ?? [], notes), options);
  const members = options.format === 'zip' ? unzipSync(bytes) : { [name]: bytes };
  const parts = Object.entries(members).map(([name, bytes]) => ({ name, text: strFromU8(bytes) }));
  const present = placeholdersIn(parts.map(({ text }) => text).join('\n'));
  return {
    file: { name, type, base64: Buffer.from(bytes).toString('base64') },
    parts,
    masked: masked.filter(({ placeholder }) => present.has(placeholder)),
  };
}
