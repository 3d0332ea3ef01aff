// Recognises a file by its content and hands it to its reader. A reader throws `Refusal` for a file that it cannot use.
import type { Reading } from '../model/evidence.ts';
import { isJsonObject } from '../model/json.ts';
import { Refusal } from '../model/limits.ts';
import type { Place } from '../model/place.ts';
import { intendedFormat, readDocument } from './documents.ts';
import { asObject, parseDocument } from './loose.ts';
import { readBinaryPlan } from './plan/binary.ts';
import { describeBinary, describeText } from './seems.ts';
import { inOrder, TextReader } from './text.ts';
import { openZip } from './zip.ts';

export const other = (seems?: string): Reading => ({ format: 'other', seems, pieces: [], problems: [] });

const magicOf = (head: Uint8Array): string => String.fromCharCode(...head.subarray(0, 16));

export const isZip = (head: Uint8Array): boolean => magicOf(head).startsWith('PK\x03\x04');

export function readZip(bytes: Uint8Array, file: string): Reading {
  const zip = openZip(bytes);
  try {
    if (zip.names.has('tfplan')) return readBinaryPlan(zip, { file });
  } catch (error) {
    throw error instanceof Refusal ? error : new Refusal(`this saved plan is damaged (${(error as Error).message})`);
  }
  return zip.names.has('analysis.json') ? { format: 'bundle', pieces: [], problems: [] } : other('a zip archive');
}

/** What a file's first bytes settle, given them also as text; nothing for a file that has to be read. */
export function readBinary(head: Uint8Array, text: string): Reading | undefined {
  const magic = magicOf(head);
  if (magic.startsWith('tfplan\x01') || magic.startsWith('tfplan\x02')) {
    const what = 'Only the release that wrote this plan, 0.11 or older, can read it. Print it with that release.';
    const remedy = { what, commands: ['terraform show -no-color PLAN_FILE > plan.txt'] };
    return { format: 'plan-gob', tool: { name: 'terraform' }, pieces: [], problems: [], remedy };
  }
  return text.slice(0, 1024).includes('\0') ? other(describeBinary(magic)) : undefined;
}

/** The start of a state, a plan or spread-out -json messages. A prompt or a wrapper's chatter may come before it. */
const DOCUMENT_START =
  /^(?:\[\s{0,20})?\{(?:\s{0,20}"(?:format_version|version|serial|meta)"|\r?\n\s{0,20}"@\w+")\s?:/gm;

/** Whether the text that starts so must be read whole; any other can be streamed. */
export const isDocument = (head: string): boolean =>
  (/^\s*[[{]\s*["{]/.test(head) && !/^\s*\{ ?"@/.test(head)) || head.search(DOCUMENT_START) >= 0;

export function readText(text: string, file: string): Reading {
  const json = /^\s*[[{]/.test(text) ? tryParse(text) : undefined;
  return (json === undefined ? readMixed(text, file) : readJson(json, text, { file })) ?? other(describeText(text));
}

function tryParse(text: string): unknown {
  try {
    return parseDocument(text);
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}

/** Other JSON may still quote an error, as a controller's status does. */
function readJson(json: unknown, text: string, place: Place): Reading | undefined {
  if (isMessages(json)) return readLines(linesOf(json, text), place.file);
  return (
    (isJsonObject(json) && readDocument(json, place)) ||
    (text.length < QUOTING_JSON ? readLines(text, place.file) : undefined)
  );
}
const QUOTING_JSON = 1 << 20;

const isMessages = (json: unknown): boolean => [json].flat().some((message) => '@level' in asObject(message));

/** One message a line, each on the line where it started if there is room. */
function linesOf(json: unknown, source: string): string {
  const gaps = source.split(/(?<!\\)"@level"/).map(countLines);
  return [json]
    .flat()
    .map((message, i) => '\n'.repeat(Math.max(gaps[i] ?? 0, i > 0 ? 1 : 0)) + JSON.stringify(message))
    .join('');
}

function readLines(text: string, file: string): Reading | undefined {
  const reader = new TextReader(file);
  reader.push(text);
  return reader.finish(text);
}

/** Lifts the documents out of a text, and reads the rest by lines. */
function readMixed(text: string, file: string): Reading | undefined {
  const readings: Reading[] = [];
  let [rest, done, line] = ['', 0, 1];
  for (const { 0: start, index } of text.matchAll(DOCUMENT_START)) {
    if (index < done) continue;
    const closer = !start.includes('\n') ? '\n' : start.startsWith('[') ? '\n]' : '\n}';
    const close = text.indexOf(closer, index);
    const source = text.slice(index, close < 0 ? undefined : close + closer.length).trimEnd();
    const before = text.slice(done, index);
    line += countLines(before);
    const json = tryParse(source);
    const reading = json === undefined ? unparsed(source, line) : readDocument(asObject(json), { file, line });
    if (reading) readings.push(reading);
    const kept = isMessages(json) ? linesOf(json, source) : reading ? '' : source;
    rest += before + kept + '\n'.repeat(Math.max(0, countLines(source) - countLines(kept)));
    line += countLines(source);
    done = index + source.length;
  }
  const lines = readLines(rest + text.slice(done), file);
  if (lines) readings.unshift(lines);
  const [first] = readings;
  return (
    first && {
      ...first,
      pieces: inOrder(readings.flatMap(({ pieces }) => pieces)),
      problems: readings.flatMap(({ problems }) => problems),
    }
  );
}

/** A part of a state or plan would pass for the whole, and make the rest look destroyed. */
function unparsed(source: string, line: number): Reading | undefined {
  const format = intendedFormat(source);
  const problem = `The JSON that starts on line ${line} is cut off or damaged, so none of it is used. Save it again.`;
  return format && { format, pieces: [], problems: [problem] };
}

function countLines(text: string): number {
  let count = 0;
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) count++;
  return count;
}
