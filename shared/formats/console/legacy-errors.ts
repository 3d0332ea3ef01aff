import type { Address } from '../../model/address.ts';
import type { Place } from '../../model/place.ts';
import { readAddress } from './addresses.ts';
import type { Report } from './diagnostics.ts';
import { BOUNDARY, headOf, isBlank, MISMATCH_FIELD, startingWith, type Line } from './lines.ts';
import { readMismatch } from './mismatch.ts';

const MISMATCH = "diffs didn't match during apply";
const SAYS_MISMATCH = /diffs didn['’]t match during apply/;
const FIELD = startingWith(MISMATCH_FIELD);
const FIRST_FIELD = /^(?:Terraform Version: \d|Resource ID: |Mismatch reason: )/;
const ERROR_COUNT = /\b\d+ error(?:s|\(s\))? occurred:$/;

const LIST_HEADING = /^(?:Error: )?Error (?:applying plan|(?:running|creating) plan|refreshing state)/;
const REPORT_LINE = startingWith(MISMATCH_FIELD, String.raw`$|Please include|Also include|\* `);

/** From 0.12 on, a count after "Error:" is the summary of one diagnostic. */
export const opensErrorList = (head: string): boolean =>
  LIST_HEADING.test(head) || (ERROR_COUNT.test(head) && !/^(?:│|Error: )/.test(head));

/** The log repeats an error over several lines, without the module. Read here, it would be a second victim. */
export function endOfLogRecord(lines: Line[], start: number): number {
  const head = headOf(lines[start]?.text ?? '');
  let end = start + 1;
  if (SAYS_MISMATCH.test(head) || ERROR_COUNT.test(head))
    while (end < lines.length && REPORT_LINE.test(headOf(lines[end]?.text ?? ''))) end++;
  return end;
}

/** Takes the addresses off the front of a message. Only the first has the module. */
function splitSubject(text: string): { resource?: Address; message: string } {
  let [resource, message]: [Address | undefined, string] = [undefined, text];
  for (let repeats = 0; repeats < 5; repeats++) {
    const [lead, subject = ''] = /^(\S{1,600})(?: \([a-z #\d]+\))*: /.exec(message) ?? [];
    const address = readAddress(subject);
    if (!lead || !address) break;
    resource ??= address;
    message = message.slice(lead.length);
  }
  return { resource, message };
}

/** The labelled lines of a report, each with the lines that it was wrapped onto. */
function readFields(lines: Line[], start: number): { fields: Map<string, string>; end: number } {
  const fields = new Map<string, string>();
  let [end, open] = [start, ''];
  for (let i = start; i < lines.length && i < end + 8; i++) {
    const text = lines[i]?.text.trim() ?? '';
    const [label] = FIELD.exec(text) ?? [];
    const name = label?.slice(0, -1) ?? '';
    if (fields.has(name) || text.startsWith('* ') || BOUNDARY.test(headOf(text))) break;
    if (label) fields.set((open = name), text.slice(label.length).trim());
    else if (isBlank(text) || text.startsWith('Also include')) open = '';
    else if (open) fields.set(open, `${fields.get(open)} ${text}`);
    if (open || text.startsWith('Also include')) end = i + 1;
    if (text.startsWith('Also include')) break;
  }
  return { fields, end };
}

function readReport(lines: Line[], start: number, place: Place, named?: Address): Report | undefined {
  const { fields, end } = readFields(lines, named ? start + 1 : start);
  const reason = fields.get('Mismatch reason');
  if (!named && !reason) return undefined;
  const resource = named ?? readAddress(fields.get('Resource ID') ?? '');
  const mismatch = {
    resource: resource ?? null,
    reason,
    one: fields.get('Diff One (usually from plan)'),
    two: fields.get('Diff Two (usually from apply)'),
  };
  return {
    diagnostic: {
      severity: 'error',
      summary: MISMATCH,
      detail: [...fields].map(([name, text]) => `${name}: ${text}`).join('\n'),
      place,
      resource,
      ...readMismatch(mismatch),
    },
    version: /^v?(\d+\.\d+\.\d+)/.exec(fields.get('Terraform Version') ?? '')?.[1],
    end,
  };
}

/** The address on the bullet above, where that only counts the errors of one resource. */
function outerAddress(lines: Line[], start: number): Address | undefined {
  const above = lines.slice(Math.max(0, start - 2), start).findLast(({ text }) => !isBlank(text));
  const text = headOf(above?.text ?? '');
  return ERROR_COUNT.test(text) ? splitSubject(text.replace(/^\* /, '')).resource : undefined;
}

/**
 * Reads the error of 0.11 or older that starts on this line: a bullet, or a "diffs didn't match" report with or without one.
 * `listed` says that the line is in a list of errors, since elsewhere a bullet is only a bullet.
 */
export function readLegacyError(lines: Line[], start: number, place: Place, listed: boolean): Report | undefined {
  const text = lines[start]?.text.trim() ?? '';
  const head = headOf(text);
  if (FIRST_FIELD.test(head)) return readReport(lines, start, place);

  const mismatch = SAYS_MISMATCH.test(head);
  if (!mismatch && !(listed && text.startsWith('* '))) return undefined;
  const { resource: own, message } = splitSubject(text.replace(/^(?:[*•-] |Error: )/, ''));
  const resource = outerAddress(lines, start) ?? own;
  if (mismatch) return (resource && readReport(lines, start, place, resource)) || undefined;

  const continues = (text = '') => /^\s+[^\s*│]/.test(text) && !BOUNDARY.test(headOf(text));
  let end = start + 1;
  while (continues(lines[end]?.text)) end++;
  const detail = lines
    .slice(start + 1, end)
    .map((line) => line.text.trim())
    .join('\n');
  return {
    diagnostic: { severity: 'error', summary: message, detail, place, resource, breaches: [] },
    doubtful: !resource && !message.startsWith('Cycle: '),
    end,
  };
}
