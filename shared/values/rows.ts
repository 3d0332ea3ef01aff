import type { Resource } from '../model/analysis.ts';
import type { Contrast } from '../model/finding.ts';
import { embeddedJson } from '../model/json.ts';
import { formatPath, overlaps, type Path, type Step } from '../model/path.ts';
import type { Place } from '../model/place.ts';
import { STAGES, type Recorded, type Stage } from '../model/run.ts';
import { child, isPrimitive, isUnshown, NULL, sequence, type Sequence, type Value } from '../model/value.ts';
import { compare, isBlank, isEmpty, keysOf } from './compare.ts';
import { pairItems } from './pair.ts';

/** A value at one stage. `saved` is the state before a refresh found drift. */
export interface Column {
  stage: Stage | 'saved' | 'refreshed' | 'configured' | 'reread';
  value: Value;
  place?: Place;
  rest?: Recorded['rest'];
}

export interface Cell extends Column {
  /** Where it lies at this stage, since a paired element's position may differ from one stage to the next. */
  path: Path;
  /** Part of the JSON inside a string; `path` is then the string's. */
  embedded: boolean;
  /** Nothing is here at this stage, and `value` is null. */
  absent: boolean;
  /** The latest recorded value before it, where that is another one. */
  was?: Value;
  /** It is known to equal that value. */
  repeated?: boolean;
}

export interface Row {
  label: string;
  /** What selects it. */
  path: Path;
  cells: Cell[];
  changed: boolean;
  /** The apply changed what the plan held as known. */
  unplanned: boolean;
  /** `reordered` and `respelled` are changes that no inner row shows. */
  remark?: 'json' | 'reordered' | 'respelled';
  /** Changed rows first. */
  children: Row[];
}

/** Where a cell's value was read, which need not be where most of its column was. */
export const sourceOfCell = ({ path, place, rest }: Cell): Place | undefined =>
  !rest || rest.printed.some((printed) => overlaps(printed, path)) ? place : rest.place;

/** The next plan does not start from this one's "before", but from what it reads back after the apply. */
export const sidesOf = ({ from, to }: Contrast) =>
  [from.stage === 'prior' && to.stage === 'next' ? { ...from, stage: 'reread' as const } : from, to] as const;

export function columnsOf({ stages, drift }: Resource): Column[] {
  const drifting = drift ? (['saved', 'refreshed'] as const).map((stage) => ({ stage, ...drift[stage] })) : [];
  return [
    // The refreshed value is the prior one, where that is recorded.
    ...(rowOf(drifting).changed ? drifting.slice(0, stages.prior ? 1 : 2) : []),
    ...STAGES.flatMap((stage) => (stages[stage] ? [{ stage, ...stages[stage] }] : [])),
  ];
}

/** The row of the columns' values, which lie at `path`, with everything inside them as its children. */
export const rowOf = (columns: Column[], path: Path = []): Row =>
  build(
    formatPath(path),
    columns.map((column) => ({ ...column, path, embedded: false, absent: false })),
  );

function build(label: string, given: Cell[]): Row {
  const cells = withEarlier(given);
  const parsed = cells.map(({ value }) => embeddedJson(value));
  const isJson =
    parsed.some(Boolean) && cells.every(({ value }, i) => parsed[i] || value.kind !== 'string' || isBlank(value));
  const inner = isJson ? cells.map((cell, i) => ({ ...cell, value: parsed[i] ?? cell.value, embedded: true })) : cells;

  const { rows: items, reordered } = itemRows(inner);
  const rows = [...keysOf(...inner.map(({ value }) => value)).map((key) => memberRow(inner, key)), ...items];
  const changedInside = rows.some((row) => row.changed);
  const changed = changedInside || cells.some(({ was }) => was);
  const onlyText = isJson && changed && !changedInside && parsed.every(Boolean);
  const planned = cells.find(({ stage }) => stage === 'planned')?.value;
  return {
    label,
    path: (cells.findLast(({ absent }) => !absent) ?? cells[0])?.path ?? [],
    cells,
    changed,
    unplanned: rows.length === 0 && cells.some((cell) => breaks(planned, cell)),
    remark: reordered ? 'reordered' : onlyText ? 'respelled' : isJson ? 'json' : undefined,
    children: [...rows.filter((row) => row.changed), ...rows.filter((row) => !row.changed)],
  };
}

function breaks(planned: Value | undefined, { stage, value, was }: Cell): boolean {
  if (!planned || !was || (stage !== 'replanned' && stage !== 'actual')) return false;
  return planned.kind === 'unrecorded'
    ? planned.unchanged === true
    : differs(planned, value) && planned.kind !== 'unknown';
}

/** Null against an empty value is no change to a person: the formats disagree on it. */
function differs(earlier: Value, later: Value): boolean {
  // Two collections differ in their inner rows.
  if (earlier.kind === later.kind && (later.kind === 'object' || later.kind === 'sequence')) return false;
  if ((earlier.kind === 'unknown') !== (later.kind === 'unknown')) return true;
  return !(isEmpty(earlier) && isEmpty(later)) && compare(earlier, later) === 'different';
}

function withEarlier(cells: Cell[]): Cell[] {
  let latest: Value | undefined;
  return cells.map((cell) => {
    const silent = isUnshown(cell.value);
    const was = latest && !silent && differs(latest, cell.value) ? latest : undefined;
    const repeated = latest && isPrimitive(latest) && compare(latest, cell.value) === 'same';
    if (!silent) latest = cell.value;
    return { ...cell, was, repeated };
  });
}

function stepInto(cell: Cell, step: Step, value: Value | undefined): Cell {
  return { ...cell, value: value ?? NULL, absent: !value, path: cell.embedded ? cell.path : [...cell.path, step] };
}

const memberRow = (cells: Cell[], key: string): Row =>
  build(
    key,
    cells.map((cell) => stepInto(cell, key, cell.value.kind === 'sequence' ? undefined : child(cell.value, key))),
  );

/** One element followed through the stages, with its position in each column that holds it. */
interface Track {
  latest: Value;
  positions: (number | undefined)[];
}

function itemRows(cells: Cell[]): { rows: Row[]; reordered: boolean } {
  const tracks: Track[] = [];
  let type: Sequence['type'];
  let reordered = false;

  cells.forEach(({ value }, column) => {
    if (value.kind !== 'sequence') return;
    type ??= value.type;
    const known = sequence(
      tracks.map(({ latest }) => latest),
      type,
    );
    for (const [from, to] of pairItems(known, value)) {
      const item = to === undefined ? undefined : value.items[to];
      if (!item) continue;
      const track = (from !== undefined && tracks[from]) || { latest: item, positions: [] };
      if (from === undefined) tracks.push(track);
      track.latest = item;
      track.positions[column] = to;
    }
    reordered ||= type !== 'set' && !value.partial && changesOrder(tracks, column);
  });

  const rows = tracks.map(({ positions }) => {
    const held = positions.filter((position) => position !== undefined);
    const row = build(
      reordered ? [...new Set(held)].map((position) => `[${position}]`).join(' → ') : `[${held.at(-1)}]`,
      cells.map((cell, column) => stepInto(cell, positions[column] ?? 0, itemAt(cell.value, positions[column]))),
    );
    const comesOrGoes = row.cells.some(({ absent }) => absent);
    return comesOrGoes || (reordered && new Set(held).size > 1) ? { ...row, changed: true } : row;
  });
  return { rows, reordered };
}

/** An element that a stage does not list is absent, unless that stage is unknown or only partly recorded. */
function itemAt(value: Value, position: number | undefined): Value | undefined {
  if (value.kind !== 'sequence') return child(value, 0);
  if (position === undefined) return value.partial ? child(value, 0) : undefined;
  return child({ ...value, partial: false }, position);
}

/** Whether the elements that this column shares with the one before stand in another order. */
function changesOrder(tracks: Track[], column: number): boolean {
  const moves = tracks.flatMap(({ positions }) => {
    const [from, to] = [positions[column - 1], positions[column]];
    return from === undefined || to === undefined ? [] : [{ from, to }];
  });
  return moves.sort((a, b) => a.from - b.from).some(({ to }, i) => to < (moves[i - 1]?.to ?? 0));
}
