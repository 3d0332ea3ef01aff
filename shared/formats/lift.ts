// JSON documents among other text: after a prompt or a wrapper's chatter, in a Markdown fence, or one after another.
import type { Reading } from '../model/evidence.ts';
import { intendedFormat, readDocument } from './documents.ts';
import { asObject, tryParse } from './loose.ts';

/** The start of a state, a plan, or -json messages that are spread over several lines. */
export const DOCUMENT_START =
  /^(?:\[\s{0,20})?\{(?:\s{0,20}"(?:format_version|version|serial|meta)"|\r?\n\s{0,20}"@\w+")\s?:/gm;

/** Reads the documents. In `rest` their lines are empty, and each message is on one line. */
export function liftDocuments(text: string, file: string): { readings: Reading[]; rest: string } {
  const readings: Reading[] = [];
  let [rest, done, line] = ['', 0, 1];
  for (const { 0: start, index } of text.matchAll(DOCUMENT_START)) {
    if (index < done) continue;
    const before = text.slice(done, index);
    const source = text.slice(index, endOf(text, index, start.includes('\n')));
    line += countLines(before);
    const json = tryParse(source);
    const reading = json === undefined ? unparsed(source, line) : readDocument(asObject(json), { file, line });
    if (reading) readings.push(reading);
    const kept = messageLines(json, source) ?? (reading ? '' : source);
    rest += before + kept + '\n'.repeat(Math.max(0, countLines(source) - countLines(kept)));
    line += countLines(source);
    done = index + source.length;
  }
  return { readings, rest: rest + text.slice(done) };
}

/** An indented document ends at the first line that is not, which is its closing bracket unless it is cut off. */
function endOf(text: string, start: number, indented: boolean): number {
  const end = indented ? /\n[}\]]|(?=\n\S)/g : /(?=\n)/g;
  end.lastIndex = start;
  return end.test(text) ? end.lastIndex : text.length;
}

/** For a message or an array of them: one a line, each on the line where it stood if there is room. */
export function messageLines(json: unknown, source: string): string | undefined {
  const messages = [json].flat();
  if (!messages.some((message) => '@level' in asObject(message))) return undefined;
  const gaps = source.split(/(?<!\\)"@level"/).map(countLines);
  return messages
    .map((message, i) => '\n'.repeat(Math.max(gaps[i] ?? 0, i > 0 ? 1 : 0)) + JSON.stringify(message))
    .join('');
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
