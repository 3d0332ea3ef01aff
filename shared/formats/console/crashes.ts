import type { Place } from '../../model/place.ts';
import type { Report } from './diagnostics.ts';
import { BOUNDARY, headOf, type Line } from './lines.ts';

const OPENING = /^(?:Stack trace from the (\S+) plugin:|!{5,} (TERRAFORM|OPENTOFU) CRASH|panic: |fatal error: )/;
const CLOSING = /^Error: The \S+ plugin crashed/;
/** The first goroutine is the one that failed. */
const KEPT_LINES = 80;
const LONGEST = 5000;

/** Reads the stack trace that starts on this line, with the words that close it. */
export function readStackTrace(lines: Line[], start: number, place: Place): Report | undefined {
  const headAt = (index: number) => headOf(lines[index]?.text ?? '');
  const [opening, plugin, core] = OPENING.exec(headAt(start)) ?? [];
  if (!opening) return undefined;
  if (!plugin && !core && !lines.slice(start, start + 8).some(({ text }) => /goroutine \d/.test(text)))
    return undefined;
  let end = start + 1;
  while (end < Math.min(lines.length, start + LONGEST) && !BOUNDARY.test(headAt(end))) end++;
  const trace = lines.slice(start, Math.min(end, start + KEPT_LINES)).map(({ text }) => text);
  const closing = CLOSING.test(headAt(end)) ? headAt(end++).slice('Error: '.length) : undefined;
  const own = core ? `${core === 'OPENTOFU' ? 'OpenTofu' : 'Terraform'} crashed!` : headAt(start);
  const summary = closing ?? (plugin ? `The ${plugin} plugin crashed!` : own);
  return { diagnostic: { severity: 'error', summary, detail: trace.join('\n').trim(), place, breaches: [] }, end };
}
