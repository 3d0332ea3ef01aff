import type { Address } from '../../model/address.ts';
import type { Attempt, Breach, Diagnostic } from '../../model/apply.ts';
import type { Path } from '../../model/path.ts';
import type { Action } from '../../model/plan.ts';
import { markSensitive, NULL, string, UNCHANGED, UNKNOWN, valueAt, type Value } from '../../model/value.ts';
import { readInstanceDiff, type AttributeDiff } from '../go/instance-diff.ts';
import { attemptOf, cutShort, distinctPaths, pathOfKey, plannedString, type FlatChange } from './flat-diff.ts';

/** The parts of a "diffs didn't match" report of 0.11 and older, as they are printed. */
export interface Mismatch {
  resource: Address | null;
  reason?: string;
  /** The diff of the plan. */
  one?: string;
  /** The diff made again just before the apply. */
  two?: string;
}

function flatChangeOf(diff: AttributeDiff): FlatChange {
  const mark = (value: Value) => (diff.sensitive ? markSensitive(value) : value);
  const after = diff.computed ? UNKNOWN : diff.removed ? NULL : plannedString(diff.new);
  return { key: diff.key, before: mark(string(diff.old)), after: mark(after), forces: diff.requiresNew };
}

function readAttempt(text = ''): Attempt | undefined {
  const diff = readInstanceDiff(text);
  if (!diff) return undefined;
  const attempt = attemptOf(diff.attributes.map(flatChangeOf));
  return diff.cutOff ? cutShort(attempt) : attempt;
}

const FLIP = /^diff:? (?:Destroy|RequiresNew); old: (true|false)/;
const KEYS = /^(?:attribute mismatch|extra attributes): (.+)/;

const actionOf = (replaces: boolean): Action => (replaces ? 'replace' : 'update');
const valueIn = (attempt: Attempt | undefined, path: Path) => attempt && (valueAt(attempt.after, path) ?? UNCHANGED);

/** One breach for each attribute that the reason names, or one for a change of action. */
export function readMismatch({ resource, reason = '', one, two }: Mismatch): Pick<Diagnostic, 'breaches' | 'attempts'> {
  const [planned, replanned] = [readAttempt(one), readAttempt(two)];
  const whole: Breach = { check: 'replan', resource, path: [], problem: 'other' };
  const [flip, keys] = [FLIP.exec(reason)?.[1], KEYS.exec(reason)?.[1]];

  let breaches = [whole];
  if (flip) {
    const actions = { planned: actionOf(flip === 'true'), found: actionOf(flip !== 'true') };
    breaches = [{ ...whole, problem: 'action', actions }];
  } else if (keys) {
    breaches = distinctPaths(keys.trim().split(', ').map(pathOfKey)).map((path) => ({
      ...whole,
      path,
      problem: 'changed',
      planned: valueIn(planned, path),
      found: valueIn(replanned, path),
    }));
  }
  return planned && replanned ? { breaches, attempts: { planned, replanned } } : { breaches };
}
