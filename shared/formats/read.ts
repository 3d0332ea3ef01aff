// Recognises a file by its content and hands it to its reader. A reader throws `Refusal` for a file that it cannot use.
import { command } from '../model/command.ts';
import type { Reading } from '../model/evidence.ts';
import { Refusal } from '../model/limits.ts';
import { say } from '../model/text.ts';
import { intendedFormat, readDocument } from './documents.ts';
import { DOCUMENT_START, liftDocuments, messageLines } from './lift.ts';
import { asObject, tryParse } from './loose.ts';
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
    const what = say`Only the release that wrote this plan, 0.11 or older, can read it. Print it with that release.`;
    const remedy = { what, commands: [command('fetch', say`terraform show -no-color PLAN_FILE > plan.txt`)] };
    return { format: 'plan-gob', tool: { name: 'terraform' }, pieces: [], problems: [], remedy };
  }
  return text.slice(0, 1024).includes('\0') ? other(describeBinary(magic)) : undefined;
}

/** Whether the text that starts so must be read whole; any other can be streamed. */
export const isDocument = (head: string): boolean =>
  (/^\s*[[{]\s*["{]/.test(head) && !/^\s*\{ ?"@/.test(head)) || head.search(DOCUMENT_START) >= 0;

/** Neither side of a merge is the state, and nothing says that they are its before and after. */
const isConflicted = (text: string): boolean =>
  /^(\{|<{7} )/.test(text) &&
  intendedFormat(text.slice(0, 4096).replace(/^<{7} .*/gm, '')) === 'state' &&
  /^<{7} /m.test(text);

export function readText(text: string, file: string): Reading {
  if (!/\S/.test(text)) return { ...other(describeText(text)), flaw: 'empty' };
  const json = /^\s*[[{]/.test(text) ? tryParse(text) : undefined;
  if (json === undefined && isConflicted(text)) {
    const problem = 'It holds an unresolved merge conflict, so none of it is used.';
    return { format: 'state', flaw: 'conflict', pieces: [], problems: [problem] };
  }
  return (json === undefined ? readMixed(text, file) : readJson(json, text, file)) ?? other(describeText(text));
}

/** Other JSON up to this length may still quote an error, as a controller's status does. */
const LONGEST_QUOTING = 1 << 20;

function readJson(json: unknown, text: string, file: string): Reading | undefined {
  const messages = messageLines(json, text);
  if (messages) return readLines(messages, file);
  return readDocument(asObject(json), { file }) ?? (text.length < LONGEST_QUOTING ? readLines(text, file) : undefined);
}

function readMixed(text: string, file: string): Reading | undefined {
  const { readings, rest } = liftDocuments(text, file);
  const all = [readLines(rest, file) ?? [], readings].flat();
  const pieces = inOrder(all.flatMap(({ pieces }) => pieces));
  return all[0] && { ...all[0], pieces, problems: all.flatMap(({ problems }) => problems) };
}

function readLines(text: string, file: string): Reading | undefined {
  const reader = new TextReader(file);
  reader.push(text.includes('\n') ? text : text.replaceAll('\r', '\n'));
  return reader.finish(text);
}
