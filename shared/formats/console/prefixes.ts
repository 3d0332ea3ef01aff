import { groupBy } from '../../model/collections.ts';
import { timeIn } from '../time.ts';
import {
  COMPLETE,
  DRIFT,
  ENTRY,
  FLAT_ENTRY,
  HEADING,
  indentOf,
  isBlank,
  LOG_RECORD,
  MISMATCH_FIELD,
  PROGRESS,
  SUMMARY,
  type Line,
} from './lines.ts';

/*
 * No CI system is known by name. Whatever stands before words that start a line of Terraform's is a prefix, and
 * everything of the same shape at the start of other lines is one too.
 */

const LANDMARK = new RegExp(
  String.raw`[╷│╵]|(?<![^\s>|\]])(?:${[
    // A wrapper's own log can look like Terraform's.
    String.raw`(?:${LOG_RECORD})(?! *(?:[╷╵]|Error: Provider |${HEADING}))`,
    String.raw`(?:Error|Warning): |When expanding the plan|When applying changes|\d+ error(?:s|\(s\))? occurred`,
    String.raw`resource "[\w-]+" "[\w-]+" \{`,
    String.raw`on \S+\.(?:tf|tofu) line \d+(?:, in |:$)`,
    `${FLAT_ENTRY}$`,
    ...[PROGRESS, ENTRY, HEADING, DRIFT, SUMMARY, COMPLETE, MISMATCH_FIELD],
  ].join('|')})`,
);

const LONGEST_PREFIX = 200;
const MOST_SHAPES = 20;

/** Part of a plan, a message or a source line, a Markdown bullet or heading, or the label on what a provisioner printed. */
const NO_PREFIX = /^[\s*#+~!<=/.`-]*$|^\s*[-+~*] |^\s*\d+:$|\S \([\w-]+\):/;
/** A step's name may be in quotes. Any other quote shows that the words are part of a value. */
const QUOTED_NAME = / "[^"]*"(?=[:\]])/g;
const LEVEL = String.raw`\b(?:TRACE|DEBUG|INFO|WARN(?:ING)?|ERROR|STD(?:OUT|ERR))\b`;
const VARYING = new RegExp(String.raw`(\[[^\]]*\])|("[^"]*")|(\d+)|(\s+)|(${LEVEL})|[^\w]`, 'gi');

/** A pattern for the prefixes that differ from this one only in numbers, padding, log level or what is in brackets or quotes. */
const shapeOf = (prefix: string): string =>
  prefix.replace(VARYING, (other, bracketed, quoted, digits, spaces, level) => {
    if (quoted) return `"[^"]{0,${LONGEST_PREFIX}}"`;
    if (bracketed) return String.raw`\[[^\]]{0,${LONGEST_PREFIX}}\]`;
    return digits ? String.raw`\d+` : spaces ? String.raw`\s+` : level ? LEVEL : `\\${other}`;
  });

function prefixOf({ text }: Line): string | undefined {
  if (/^ {2}\s*(?![\s\d>]|\| \S|\[\d)\S/.test(text) && !/[╷╵]$/.test(text)) return undefined;
  const start = text.slice(0, 2 * LONGEST_PREFIX).search(LANDMARK);
  if (start <= 0 || start > LONGEST_PREFIX) return undefined;
  // The symbol in front of `resource` belongs to the plan.
  const prefix = text
    .slice(0, start)
    .replace(/(?<!\S)(?:[-+~!.]|[-+.]\/[-+.]|<=) $/, '')
    .trimEnd();
  return NO_PREFIX.test(prefix) || prefix.replace(QUOTED_NAME, '').includes('"') ? undefined : prefix;
}

/** Adds the spaces that follow the prefix on every line; any more are indentation. One line alone makes no prefix, unless it tells the time. */
function withGap(shape: string, lines: Line[], fewest: number): RegExp | undefined {
  // Without a space after it, a prefix that ends in a word could be the start of a longer one.
  const bare = new RegExp(String.raw`^${shape}(?:(?<=[>|\]])|(?![^\s╷│╵]))`, 'i');
  const rests = lines.filter(({ text }) => bare.test(text)).map(({ text }) => text.replace(bare, ''));
  if (rests.length < fewest) return undefined;
  const gap = rests.reduce((least, rest) => (isBlank(rest) ? least : Math.min(least, indentOf(rest))), LONGEST_PREFIX);
  return new RegExp(String.raw`${bare.source}\s{0,${gap}}`, 'i');
}

/** A time stamp and no words, or what is left of one where a selection began in its middle. */
const STAMP = /^[\d\s[\]/:.,T+-]*(?:\d:\d\d[\d.,+:-]*|\dZ)\]?$/;

function findShapes(lines: Line[]): RegExp[] {
  const prefixes = lines.flatMap((line) => prefixOf(line) ?? []);
  return [...groupBy(prefixes, shapeOf)]
    .sort(([, a], [, b]) => b.length - a.length)
    .slice(0, MOST_SHAPES)
    .flatMap(([shape, [one = '']]) => withGap(shape, lines, STAMP.test(one) ? 1 : 2) ?? []);
}

const NO_NAME = new RegExp(String.raw`^(?:${LEVEL}|terraform|tofu)$|^[^a-z]*$|^\d[\d:.TZ+-]{4}`, 'i');

/** The name in a prefix: what is left without times, counters and levels. */
function nameIn(prefix: string): { name: string; bracketed: boolean } {
  const named = (words: string[]) => words.filter((word) => !NO_NAME.test(word)).join(' ');
  const bracketed = named([...prefix.matchAll(/\[([^\]]*)\]/g)].map(([, inner = '']) => inner.trim()));
  const name = bracketed || named(prefix.split(/[\s|:[\]]+/).filter((word) => !/^\d/.test(word)));
  return { name, bracketed: bracketed !== '' };
}

/** Names that only follow one another are the steps of one job. */
function interleave(names: string[]): boolean {
  const runs = names.filter((name, i) => name !== names[i - 1]);
  return new Set(runs).size < runs.length;
}

/** Takes off one layer of timestamps, quote marks or names, and keeps a unit's name with each of its lines. */
export function stripPrefixes(lines: Line[]): Line[] {
  const shapes = findShapes(lines);
  if (shapes.length === 0) return lines;

  let last = { prefix: '', name: '', bracketed: false };
  const framed = lines.map(({ number, text, unit, time }) => {
    // A longer match may reach into the line itself. If it is a second prefix, the next round takes it.
    const [prefix = ''] = shapes.flatMap((shape) => shape.exec(text)?.[0] ?? []).sort((a, b) => a.length - b.length);
    // Some wrappers print a name once and indent the lines under it.
    const hangs = prefix === '' && last.name !== '' && indentOf(text) >= last.prefix.length;
    if (!hangs && prefix !== last.prefix) last = { prefix, ...nameIn(prefix) };
    return { number, unit, time: time ?? timeIn(prefix), text: text.slice(last.prefix.length), ...last };
  });
  const apart = interleave(framed.map(({ name }) => name).filter((name) => name !== ''));
  return framed.map(({ number, text, unit, time, name, bracketed }) => ({
    number,
    time,
    text,
    unit: name && (apart || bracketed) ? name : unit,
  }));
}
