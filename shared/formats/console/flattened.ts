import { STRING_PATTERN, unescape } from '../go/string.ts';
import {
  COMPLETE,
  ENTRY,
  FLAT_ENTRY,
  HEADING,
  LOG_RECORD,
  MISMATCH_FIELD,
  PROGRESS,
  SUMMARY,
  startingWith,
  type Line,
} from './lines.ts';

/** Puts a line break before each of the patterns, wherever it is outside a string. */
function breaker(...starts: string[]): (text: string) => string {
  const pattern = new RegExp(String.raw`(?<=^|\s)(?=\S)(${starts.join('|')})|(?<!\\)${STRING_PATTERN}`, 'g');
  return (text) => text.replace(pattern, (all, start) => (start ? `\n${all}` : all));
}

const NAME = String.raw`(?:[\w-]+|${STRING_PATTERN})`;
const SYMBOL = '(?:[-+~] )?';

const breakOutput = breaker(
  ...[PROGRESS, ENTRY, HEADING, SUMMARY, COMPLETE, MISMATCH_FIELD],
  String.raw`(?:Error: )+|Warning: |Also include as much|Changes to Outputs:|Outputs:|\$ (?:terra|tofu)`,
  String.raw`\* [\w-]+\.\S+: `,
  String.raw`${FLAT_ENTRY}(?= )`,
  String.raw`[\w.~#%/*-]+: +(?=["<])`,
);

const breakEntry = breaker(
  String.raw`(?:\S{1,3} )?(?:resource|data) ${NAME} ${NAME} \{`,
  String.raw`${SYMBOL}${NAME}(?: += (?:${STRING_PATTERN}|\S+)| \{)`,
  String.raw`# \(|[}\])]`,
  String.raw`(?<=[,[(] +)${SYMBOL}(?:${STRING_PATTERN}|[^\s#])`,
  String.raw`(?<=[[(] # forces replacement +)${SYMBOL}(?:${STRING_PATTERN}|[^\s#])`,
);

/** Strings nest inside interpolations, so those are passed over whole. */
const HCL_STRING = String.raw`(?<!\\)"(?:\$\{[^{}]*\}|\\.|[^"\\])*"`;
const HCL_START = new RegExp(
  String.raw`(?<=\s)([\w-]+(?: "[\w-]+"){0,2} \{|(?:[\w-]+|"[^"\s]+") += |\})|${HCL_STRING}`,
  'g',
);
const breakHcl = (text: string): string => text.replace(HCL_START, (all, start) => (start ? `\n${all}` : all));

const IS_ENTRY = startingWith(ENTRY);
const IS_HCL = /^\w* ?(?:(?:resource|data|module|variable|output|provider) "|(?:locals|terraform) \{)/;

function breakUp(text: string): string[] {
  if (IS_HCL.test(text)) return breakHcl(text).split('\n');
  if (text.includes('│')) return text.split(/ ?(?=[╷│╵])/);
  const lines = breakOutput(text).split('\n');
  return lines.flatMap((line) => (IS_ENTRY.test(line) ? breakEntry(line).split('\n') : line));
}

/** Things that Terraform never prints in the middle of a line. */
const RUN_ON =
  /│ Error: .{1,200}│|\S +(?:Mismatch reason: |Plan: \d+ to add|(?:resource|data) "[\w-]+" "[\w-]+" \{ +\S+ \S+ )|\.\.\. .{0,400}: (?:Creation|Modifications|Destruction) complete|tracker\. +Error: |will perform the following actions: +\S/;

/** A whole message quoted as one string, by a program that logged it. */
const ESCAPED = /Error: [\w ]{1,80}\\n(?:│ ?)?\\n/;

/** Long values in plans and logs can hold anything. */
const INTACT = startingWith(LOG_RECORD, String.raw`\s{4}|\s*[-+~] +\S+ += `);

/** Gives line breaks back to text that lost them, as in a commit message or a log field. */
export function unflattenLines(lines: Line[]): Line[] {
  return lines.flatMap((line) => {
    const { text } = line;
    if (text.length < 100 || INTACT.test(text)) return line;
    let parts: string[];
    if (ESCAPED.test(text))
      parts = unescape(text)
        .replace(/Error: /, '\n$&')
        .split('\n');
    else if (RUN_ON.test(text))
      parts = text.split('```').flatMap((part, i) => (i > 0 ? ['```', ...breakUp(part)] : breakUp(part)));
    else return line;
    return parts.map((part) => ({ ...line, text: part.trimEnd() }));
  });
}
