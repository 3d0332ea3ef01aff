import { strFromU8, unzipSync } from 'fflate';
import type { Export, Occurrence } from '../../shared/api/answers.ts';
import type { Note } from '../../shared/model/analysis.ts';
import { PLACEHOLDER, placeholdersIn } from '../../shared/redact/placeholder.ts';
import { exportReport } from '../../shared/report/export.ts';
import type { ExportOptions } from '../../shared/report/options.ts';
import type { Subject } from './subject.ts';

const CONTEXT = 40;

/** How often each placeholder stands in the parts, and where it first does. */
function occurrencesIn(parts: Export['parts']): Map<string, Occurrence> {
  const found = new Map<string, Occurrence>();
  for (const { name, text } of parts) {
    for (const [index, line] of text.split('\n').entries()) {
      for (const { 0: placeholder, index: at } of line.matchAll(new RegExp(PLACEHOLDER, 'g'))) {
        const after = line.slice(Math.max(0, at - CONTEXT), at).trim();
        const first = found.get(placeholder) ?? { part: name, line: index + 1, after, times: 0 };
        found.set(placeholder, { ...first, times: first.times + 1 });
      }
    }
  }
  return found;
}

/** The preview is read back from the file's own bytes, so it cannot differ from what leaves. */
export async function exportOf(subject: Subject, notes: Note[], options: ExportOptions): Promise<Export> {
  const { name, type, bytes, masked, standIns, chosen } = await exportReport(
    subject.exportable(options, notes),
    options,
  );
  const members = options.format === 'zip' ? unzipSync(bytes) : { [name]: bytes };
  const parts = Object.entries(members).map(([name, bytes]) => ({ name, text: strFromU8(bytes) }));
  const occurrences = occurrencesIn(parts);
  const whole = parts.map(({ text }) => text).join('\n');
  const words = new Set(whole.match(/[A-Za-z]+|\w+/g));
  const isPresent = (standIn: string) => (/^[A-Za-z]+$/.test(standIn) ? words.has(standIn) : whole.includes(standIn));
  // A note is stored masked, so its secret is gone for good.
  const fixed = new Set([...placeholdersIn(notes.map(({ text }) => text).join(' ')), ...chosen.values()]);
  return {
    file: { name, type, base64: Buffer.from(bytes).toString('base64') },
    parts,
    masked: masked.flatMap((one) => {
      const occurrence = occurrences.get(one.placeholder);
      return occurrence ? { ...one, ...occurrence, canUnmask: !fixed.has(one.placeholder) } : [];
    }),
    standIns: standIns.filter(({ standIn }) => isPresent(standIn)),
    chosen: Array.from(chosen, ([text, placeholder]) => ({ text, times: occurrences.get(placeholder)?.times ?? 0 })),
  };
}
