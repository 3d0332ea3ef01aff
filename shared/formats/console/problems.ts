import type { Breach, Problem } from '../../model/apply.ts';
import type { Path, Step } from '../../model/path.ts';
import { hasUnrecorded, NULL, number, UNKNOWN, type Value } from '../../model/value.ts';
import { readCty } from '../go/cty.ts';
import { STRING_PATTERN, unquote } from '../go/string.ts';

export type Fault = Pick<Breach, 'path' | 'problem' | 'planned' | 'found' | 'partial'>;

/** A pattern for Terraform's words in which every space may be missing, as pasting can swallow line ends. */
export const loosely = (source: string, flags = ''): RegExp =>
  new RegExp(source.replaceAll(' ', String.raw`\s?`), flags);

const STEP = new RegExp(
  String.raw`\.([^\s.:[]+)|\[(\d+)\]|\[(${STRING_PATTERN})\]|\[(?:\.\.\.|null|\(not yet known\)|cty\.[^\]]*)\]`,
  'gy',
);

/** Reads the path that the text starts with, up to the first set on the way, and returns what follows all of it. */
function readPath(text: string): { path: Path; rest: string } {
  const path: Step[] = [];
  let [end, inSet] = [0, false];
  for (const [all, name, index, key] of text.matchAll(STEP)) {
    end += all.length;
    const step = name ?? (key ? unquote(key) : index && Number(index));
    if (step === undefined) inSet = true;
    else if (!inSet) path.push(step);
  }
  const rest = text.slice(end);
  // A name that nothing ends may be the stub of a longer one.
  const isStub = !inSet && !text.slice(0, end).endsWith(']') && !/^(?:[:[]|\.(?!\.))/.test(rest);
  return { path: isStub ? path.slice(0, -1) : path, rest };
}

/** In a message, these stand for the planned value, the value found, their counts, and an element's key. */
const SLOT = /(PLANNED|FOUND|BEFORE|AFTER|KEY)/;

/** The first that fits is taken. Values that the words themselves give come last. */
const MESSAGES: [string, Problem, Pick<Fault, 'planned' | 'found'>?][] = [
  ['(?:[Rr]oot (?:resource|object) )?was absent, but now present', 'appeared', { planned: NULL }],
  ['(?:[Rr]oot (?:resource|object) )?was present, but now absent', 'vanished', { found: NULL }],
  ['was known, but now unknown', 'became-unknown', { found: UNKNOWN }],
  ['was PLANNED, but now FOUND', 'changed'],
  ['final value FOUND does not conform to planning placeholder PLANNED', 'changed'],
  ['wrong final value type', 'changed'],
  ['inconsistent values for sensitive', 'sensitive'],
  ['new (?:element|block key) KEY has appeared', 'appeared'],
  ['(?:element|block key) KEY has vanished', 'vanished'],
  ['planned set element PLANNED', 'unmatched'],
  ['actual set element FOUND', 'unmatched'],
  ['(?:block count|block set length|length) changed from BEFORE to AFTER', 'length'],
  ['planned value for write-only', 'contradicts-config'],
  ['planned value PLANNED for a non-computed', 'contradicts-config', { found: NULL }],
  ['planned value PLANNED for unknown dynamic block', 'contradicts-config', { found: UNKNOWN }],
  ['planned value PLANNED does not match config value FOUND', 'contradicts-config'],
  ['planned for absen[cs]e', 'contradicts-config', { planned: NULL }],
  ['planned for existence', 'contradicts-config', { found: NULL }],
  ['planned unknown for configured', 'contradicts-config', { planned: UNKNOWN }],
  ['(?:block|map) key KEY from (?:plan|config)', 'contradicts-config'],
  ['sensitive planned value|(?:block )?count in plan|(?:attribute|element) representing', 'contradicts-config'],
];

/** Each message as its words, with the slot that follows them. */
const RULES = MESSAGES.map(([message, problem, given]) => {
  const parts = message.split(SLOT);
  const steps = parts.flatMap((words, i) =>
    i % 2 === 0 ? [{ words: loosely(`^(?:${words})`), slot: parts[i + 1] }] : [],
  );
  return { steps, problem, given };
});

const KEY = new RegExp(String.raw`^(?:\d+|${STRING_PATTERN})`);

function readSlot(slot: string, text: string, wrapped: boolean): { value?: Value; key?: Step; rest: string } {
  if (slot === 'PLANNED' || slot === 'FOUND')
    return text.startsWith('null') ? { value: NULL, rest: text.slice('null'.length) } : readCty(text, wrapped);
  const [token = ''] = KEY.exec(text) ?? [];
  const rest = text.slice(token.length);
  if (token.startsWith('"')) return { key: unquote(token), rest };
  if (token === '') return { rest };
  return slot === 'KEY' ? { key: Number(token), rest } : { value: number(token), rest };
}

/** How far the message follows one rule, and what it gives on the way. */
function follow({ steps, problem, given }: (typeof RULES)[number], path: Path, message: string, wrapped: boolean) {
  const fault: Fault = { path, problem };
  let [text, matched] = [message, 0];
  for (const { words, slot } of steps) {
    const found = words.exec(text);
    if (!found) break;
    matched++;
    if (!slot) continue;
    const { value, key, rest } = readSlot(slot, text.slice(found[0].length), wrapped);
    if (key !== undefined) fault.path = [...path, key];
    if (value) fault[slot === 'PLANNED' || slot === 'BEFORE' ? 'planned' : 'found'] = value;
    text = rest;
  }
  const whole = matched === steps.length;
  if (!whole || [fault.planned, fault.found].some((value) => value && hasUnrecorded(value))) fault.partial = true;
  return { fault: whole ? { ...fault, ...given } : fault, matched, whole };
}

/** Reads `PATH: MESSAGE`, or a bare message about the whole object. One that is cut off gives what it holds. */
export function readProblem(text: string, wrapped = false): Fault {
  const { path, rest } = readPath(text.trim());
  const message = rest.replace(/^:?\s*/, '');
  let begun: Fault | undefined;
  for (const rule of RULES) {
    const { fault, matched, whole } = follow(rule, path, message, wrapped);
    if (whole) return fault;
    if (matched > 0) begun ??= fault;
  }
  return begun ?? { path, problem: 'other', partial: true };
}
