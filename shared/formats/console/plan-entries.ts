import { memoize } from '../../model/collections.ts';
import type { Path } from '../../model/path.ts';
import type { Action, Change, OutputChange } from '../../model/plan.ts';
import { child, NULL, UNRECORDED, type Value } from '../../model/value.ts';
import { STRING_PATTERN, unquote } from '../go/string.ts';
import { ANY_ADDRESS, readAddress } from './addresses.ts';
import { distinctPaths } from './flat-diff.ts';
import { BOUNDARY, ENTRY, headOf, isBlank, startingWith, type Line } from './lines.ts';
import { readRows, type Row } from './plan-body.ts';
import { ValueReader } from './plan-values.ts';
import { withoutUnchanged } from './unchanged.ts';

/** What a plan says of one instance, and the index of the line after it. */
export interface Entry {
  /** Absent where it is no planned change, or its address cannot be read. */
  change?: Change;
  drift?: boolean;
  /** It is known to be Terraform's. A bare `- aws_x.y` may be a bullet in prose. */
  sure: boolean;
  end: number;
}

const HEADER = new RegExp(String.raw`^# (${ANY_ADDRESS})((?: \([^()]*\))*) (.*)`);
const IS_HEADER = startingWith(ENTRY);
const OPENING = /^(\S{1,3} +)?(?:resource|data|ephemeral) "/;

const ACTIONS: [RegExp, Action][] = [
  [/replaced/, 'replace'],
  [/^will be created/, 'create'],
  [/^will be destroyed|^has been deleted/, 'delete'],
  [/^will be updated|^has (?:been )?changed/, 'update'],
  [/^will be read/, 'read'],
  [/^will no longer be managed|^will be removed from/, 'forget'],
  [/^has moved|^will be imported/, 'no-op'],
];

const REASONS: [RegExp, string][] = [
  [/is tainted/, 'replace_because_tainted'],
  [/as requested/, 'replace_by_request'],
  [/replace_triggered_by/, 'replace_by_triggers'],
  [/must be replaced/, 'replace_because_cannot_update'],
  [/config refers to values not yet known/, 'read_because_config_unknown'],
  [/with changes pending/, 'read_because_dependency_pending'],
  [/to verify a check block/, 'read_because_check_nested'],
  [/was moved to .*, which is not in configuration/, 'delete_because_no_move_target'],
  [/because (?:module\.[\w-]+(?:\[[^\]]*\])?\.?)+ is not in configuration/, 'delete_because_no_module'],
  [/is not in configuration/, 'delete_because_no_resource_config'],
  [/out of range for count/, 'delete_because_count_index'],
  [/is not in for_each map/, 'delete_because_each_key'],
  [/because resource (?:uses|does not use)/, 'delete_because_wrong_repetition'],
];

const MOVED_FROM = new RegExp(String.raw`\(moved from (${ANY_ADDRESS})\)`);
const IMPORTED = new RegExp(String.raw`will be imported|\(imported from (${STRING_PATTERN})`);

/** A path ends at a string shown as JSON, and among blocks whose positions mean nothing because some are hidden. */
function knownPart(path: Path, value: Value | undefined): Path {
  const unsure = path.findIndex((step) => {
    const stop = value?.kind === 'unrecorded' || (value?.kind === 'sequence' && value.partial === true);
    value = value && child(value, step);
    return stop;
  });
  return unsure < 0 ? path : path.slice(0, unsure);
}

function valuesOf(rows: Row[], action: Action, drift: boolean): Pick<Change, 'before' | 'after' | 'forcedBy'> {
  const read = memoize(() => {
    const reader = new ValueReader(rows);
    const { before, after } = rows.length > 0 ? reader.resource() : { before: UNRECORDED, after: UNRECORDED };
    const forcedBy = distinctPaths(reader.forcedBy.map((path) => knownPart(knownPart(path, before), after)));
    if (action === 'create' || action === 'read') return { before: NULL, after: withoutUnchanged(after), forcedBy };
    if (action === 'delete' || action === 'forget') return { before: withoutUnchanged(before), after: NULL, forcedBy };
    // Drift hides changes too, if nothing in the plan reads them.
    return drift
      ? { before: withoutUnchanged(before), after: withoutUnchanged(after), forcedBy }
      : { before, after, forcedBy };
  });
  return {
    before: () => read().before,
    after: () => read().after,
    forcedBy: rows.some((row) => row.forces) ? read().forcedBy : [],
  };
}

/** Reads `# ADDR PHRASE` and the body under it, as 0.12 and later print them. */
export const readEntry = (lines: Line[], start: number): Entry =>
  entryUnder(headOf(lines[start]?.text ?? ''), lines, start + 1, lines[start]?.number);

const BODY = /^(?:([-+~!]|[-+.]\/[-+.]|<=) +)?(resource|data) "([\w-]+)" "([\w-]+)" \{$/;
const PHRASES: Record<string, string> = {
  '+': 'created',
  '-': 'destroyed',
  '~': 'updated',
  '!': 'updated',
  '<=': 'read',
};
/** How far a block without a symbol is searched for a row that no configuration has. */
const SNIFFED_ROWS = 40;

/** The symbol of a body whose selection began after it. Undefined for a block of configuration. */
function lostSymbol(lines: Line[], start: number): string | undefined {
  const next = lines.slice(start + 1, start + SNIFFED_ROWS).map(({ text }) => text);
  const end = next.findIndex((text) => /^\}|<<-?\w+$/.test(text) || BODY.test(headOf(text)));
  const rows = end < 0 ? next : next.slice(0, end);
  if (rows.some((text) => text.endsWith('# forces replacement'))) return '-/+';
  return rows.some((text) => /^\s*~ [\w"]/.test(text)) ? '~' : undefined;
}

/** A body that was copied without its `#` line, or whose `#` a page took for a heading's. */
export function readHeadless(lines: Line[], start: number): (Entry & { presumed: boolean }) | undefined {
  const [opening, given, mode, type, name] = BODY.exec(headOf(lines[start]?.text ?? '')) ?? [];
  const symbol = opening && (given ?? lostSymbol(lines, start));
  if (!symbol) return undefined;
  const above = `# ${headOf(lines[start - 1]?.text ?? '')}`;
  const presumed = !IS_HEADER.test(above);
  const header = presumed
    ? `# ${mode === 'data' ? 'data.' : ''}${type}.${name} will be ${PHRASES[symbol] ?? 'replaced'}`
    : above;
  return { ...entryUnder(header, lines, start, lines[start]?.number), presumed };
}

function entryUnder(header: string, lines: Line[], start: number, line?: number): Entry {
  const [, subject = '', notes = '', phrase = ''] = HEADER.exec(header) ?? [];
  let [i, comments, opening] = [start, phrase, ''];
  for (; i < lines.length; i++) {
    opening = headOf(lines[i]?.text ?? '');
    if (!isBlank(opening) && (!opening.startsWith('#') || BOUNDARY.test(opening))) break;
    comments += ` ${opening}`;
  }
  const { rows, end } = OPENING.test(opening) ? readRows(lines, i) : { rows: [], end: i };

  const target = /^has moved to (.*)/.exec(phrase)?.[1];
  const address = readAddress(target ?? subject);
  const action = ACTIONS.find(([words]) => words.test(phrase))?.[1];
  if (!address || !action) return { sure: true, end };

  const drift = /^has (?:been|changed)/.test(phrase);
  const said = comments.slice(0, 4000);
  const imported = IMPORTED.exec(said.replace(/will be imported(?=.*imported from)/, ''));
  const change: Change = {
    address,
    action,
    line,
    deposed: /deposed object (\w+)/.exec(notes)?.[1],
    movedFrom: readAddress(target ? subject : (MOVED_FROM.exec(said)?.[1] ?? '')),
    importing: imported ? unquote(imported[1] ?? '""') : undefined,
    reason: REASONS.find(([words]) => words.test(said))?.[1],
    createBeforeDestroy: action === 'replace' ? opening.startsWith('+/') : undefined,
    keepsOld:
      (action === 'replace' && (/^(?:\.\/\+|\+\/\.)/.test(opening) || /not be destroyed/.test(said))) || undefined,
    ...valuesOf(rows, action, drift),
  };
  return { change, drift, sure: true, end };
}

const OUTPUT = /^\s*[-+~!]\s+[\w-]+\s*= /;

/** Reads the lines under `Changes to Outputs:`. */
export function readOutputs(lines: Line[], start: number): { outputs: () => OutputChange[]; end: number } {
  const bodies: Row[][] = [];
  let end = start;
  while (end < lines.length) {
    const text = lines[end]?.text ?? '';
    if (OUTPUT.test(text)) {
      const body = readRows(lines, end);
      bodies.push(body.rows);
      end = body.end;
    } else if (/^\s*# (?:Warning|display|after)/.test(text)) end++;
    else break;
  }
  const outputs = memoize(() =>
    bodies.flatMap((rows): OutputChange[] => {
      const { name, before, after } = new ValueReader(rows).output() ?? {};
      const action = !before ? 'create' : !after ? 'delete' : 'update';
      return name ? [{ name, action, before: before ?? NULL, after: after ?? NULL }] : [];
    }),
  );
  return { outputs, end };
}
