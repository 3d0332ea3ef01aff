import type { Diagnostic } from '../../model/apply.ts';
import type { Place } from '../../model/place.ts';
import { parseProvider } from '../../model/tool.ts';
import { readQuotation } from '../failures/quotation.ts';
import { readAddress } from './addresses.ts';
import { findDetail, readBreaches } from './breaches.ts';
import { BOUNDARY, headOf, indentOf, isBlank, type Line } from './lines.ts';
import { isErrorWord } from './vocabulary.ts';

/** A diagnostic with what the text around it says, and the index of the line after it. */
export interface Report {
  diagnostic: Diagnostic;
  /** Nothing but the word "Error" suggests that it is Terraform's. */
  doubtful?: boolean;
  version?: string;
  end: number;
}

const BAR = /^\s*│ ?/;
const TITLE = /^(?:│ *)?(Error|Warning): (.*)/;
const OPENING =
  /When expanding|When applying|Provider "|After (?:the apply|applying)|Call to function|The provider for/;
/** Where a quotation of part of a consistency error can be picked up. */
const MIDDLE = /produced an|planned an|new value|planned action|but now absent|inconsistent (?:final|result)/;
const WITH = /^\s*with (\S.*),$/;
const SOURCE = /^\s*on (\S.{0,300}?) line (\d+)(?:, in (.*))?:$/;
const SOURCE_TEXT = /^\s*(?:\d+:|[│├|])/;
const KEY = /[│|] (?:each\.key|count\.index) is (\d+|".*")$/;
/** Longer than any message with a value in it that people paste, and it keeps the search for an end linear. */
const LONGEST = 20_000;

const unbar = (text: string): string => text.replace(BAR, '');

/** Where two streams were mixed line by line, the lines that can be part of a consistency error. */
const fitsError = (text: string): boolean =>
  /^[^ ]/.test(text) && (/"|[\w\]]\.\w|^\.\w/.test(text) || (text.match(/[A-Za-z]+/g) ?? []).every(isErrorWord));

/** The rest of a box. Lines without its bar are from the other stream, and are left for the caller. */
function boxed(lines: Line[], start: number): string[] {
  const body: string[] = [];
  // The box of a warning may have opened just before.
  const above = lines.slice(Math.max(0, start - 4), start).map(({ text }) => headOf(text)[0]);
  let mingled = /╷[^╵]*╷[^╵]*$/.test(above.join(''));
  for (let i = start, strays = 0; i < Math.min(lines.length, start + LONGEST) && strays < 20; i++) {
    const text = lines[i]?.text ?? '';
    if (/^\s*╵/.test(text) || /^\s*│ Error: /.test(text)) break;
    if (/^\s*(?:╷|│ Warning: )/.test(text)) {
      if (body.at(-1)?.endsWith('.') || !body.some((line) => OPENING.test(line))) break;
      mingled = true;
    } else if (BAR.test(text)) body.push(unbar(text));
    else strays++;
  }
  return mingled && body.some((line) => OPENING.test(line)) ? body.filter(fitsError) : body;
}

/** How the later paragraphs of Terraform's own messages start. */
const CLOSING =
  /^(?:This is a bug in|Terraform will still save|When working with unknown|Alternatively, you|To work around this|Lock Info:|\w+ acquires a |Running "\w+ apply" again|To retry writing)/;

function findPointer(lines: Line[], start: number): number {
  const heads = lines.slice(start, start + 20).map(({ text }) => headOf(text));
  const found = heads.findIndex((head) => SOURCE.test(head) || BOUNDARY.test(head));
  return SOURCE.test(heads[found] ?? '') ? start + found : start;
}

/** Nothing marks the end of a bare diagnostic: it is taken to have one paragraph of detail, and the usual last words. */
function bare(lines: Line[], start: number, inDetail: boolean): string[] {
  const body: string[] = [];
  const indent = indentOf(lines[start - 1]?.text ?? '');
  // A summary can have paragraphs of its own before the lines that point at the configuration.
  const pointer = inDetail ? start : findPointer(lines, start);
  let detailed = inDetail;
  for (let i = start; i < Math.min(lines.length, start + LONGEST); i++) {
    const line = lines[i]?.text ?? '';
    const text = BAR.test(line) && inDetail ? unbar(line) : line.slice(Math.min(indent, indentOf(line)));
    const previous = body.at(-1);
    if (i < pointer) {
      body.push(text);
      continue;
    }
    if (BOUNDARY.test(headOf(text)) || /^\s*\* |^\d+ error/.test(text)) break;
    if (detailed && (previous?.endsWith('tracker.') || (OPENING.test(text) && findDetail(text)))) break;
    if (previous !== undefined && isBlank(previous) && /^\S/.test(text)) {
      // Text that is double-spaced goes on until its sentence ends.
      if (detailed && !CLOSING.test(text) && !/[\w,"]$/.test(body.at(-2) ?? '')) break;
      detailed = true;
    } else if (OPENING.test(text)) detailed = true;
    body.push(text);
  }
  return body;
}

/** Undoes Terraform's wrapping, which leaves indented lines alone. */
function unwrap(body: string[]): string {
  const parts = body.map((text, i) => {
    const flows = /^\S/.test(text) && /^\S/.test(body[i - 1] ?? '');
    return (flows ? ' ' : '\n') + text.trimEnd();
  });
  return parts.join('').trim();
}

/** Separates the lines that point at the configuration from the detail. */
function readSnippet(body: string[]): Pick<Diagnostic, 'resource' | 'source' | 'detail' | 'quotation' | 'provider'> {
  const at = body.findIndex((text) => SOURCE.test(headOf(text)));
  if (at < 0) return { detail: unwrap(body) };
  const [, file = '', line, context = ''] = SOURCE.exec(headOf(body[at] ?? '')) ?? [];
  const subject = WITH.exec(headOf(body[at - 1] ?? ''))?.[1];
  const after = body.findIndex((text, i) => i > at && !SOURCE_TEXT.test(text));
  const quoted = body.slice(at + 1, after < 0 ? undefined : after);
  const code = quoted.flatMap((text) => /^\s*\d+: ?(.*)/.exec(text)?.[1] ?? []);
  const statements = quoted.flatMap((text) => /^\s*[│|] (.*)/.exec(text)?.[1] ?? []);
  return {
    provider: subject && /(?:^|\.)provider\[/.test(subject) ? parseProvider(subject) : undefined,
    resource: subject && readAddress(subject.replace(/ \([^()]*\)$/, '')),
    source: { file: file.replaceAll('\\', '/'), line: Number(line) },
    quotation: readQuotation(context, code.join('\n'), statements),
    detail: unwrap([...body.slice(0, subject ? at - 1 : at), ...(after < 0 ? [] : body.slice(after))]),
  };
}

function reportOf(severity: Diagnostic['severity'], summary: string, body: string[], place: Place) {
  const { detail, resource, source, quotation, provider } = readSnippet(body);
  const block = quotation?.block;
  const breaches = severity === 'error' ? readBreaches(summary, detail.replace(/\n\s*/g, ' '), true) : [];
  const key = body.map((text) => KEY.exec(text)?.[1]).find((found) => found);
  const isInRoot = block && !source?.file.includes('/');
  const named = resource ?? breaches[0]?.resource ?? undefined;
  const diagnostic: Diagnostic = {
    severity,
    summary,
    detail,
    place,
    resource: named,
    source,
    quotation,
    provider,
    presumed: isInRoot && breaches.length > 0 && !named ? readAddress(key ? `${block}[${key}]` : block) : undefined,
    breaches: breaches.map((breach) => ({ ...breach, resource: breach.resource ?? named ?? null })),
  };
  return { diagnostic };
}

/** Reads the diagnostic of 0.12 or later that starts on this line, with its heading or without. */
export function readDiagnostic(lines: Line[], start: number, place: Place): Report | undefined {
  const text = lines[start]?.text ?? '';
  const [, level, title = ''] = TITLE.exec(text.trim()) ?? [];
  const severity = level === 'Warning' ? 'warning' : 'error';

  if ((OPENING.test(text) && (!level || severity === 'error')) || (!level && MIDDLE.test(text))) {
    const [first = '', ...next] = lines.slice(start, start + 4).map((line) => unbar(line.text).trim());
    const found = findDetail([first, ...next].join(' '));
    if (found && found.start < first.length) {
      const body = [first.slice(found.start), ...bare(lines, start + 1, true)];
      return { ...reportOf('error', found.summary, body, place), end: start + body.length };
    }
  }
  if (!level) return undefined;

  // A selection often begins at the word, and so without the bar before it.
  const inBox = BAR.test(text) || /^\s*│(?! (?:Error|Warning): )/.test(lines[start + 1]?.text ?? '');
  const body = inBox ? boxed(lines, start + 1) : bare(lines, start + 1, false);
  const report = reportOf(severity, title.trim(), body, place);
  const { source, breaches } = report.diagnostic;
  return {
    ...report,
    doubtful: !inBox && !source && breaches.length === 0,
    end: start + 1 + (inBox ? 0 : body.length),
  };
}
