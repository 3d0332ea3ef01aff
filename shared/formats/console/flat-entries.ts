import { memoize } from '../../model/collections.ts';
import type { Action, Change } from '../../model/plan.ts';
import { NULL, UNRECORDED } from '../../model/value.ts';
import { readAddress } from './addresses.ts';
import { attemptOf, creationOf, cutShort, forcedBy, readFlatChange, type FlatChange } from './flat-diff.ts';
import { BOUNDARY, headOf, isBlank, type Line } from './lines.ts';
import type { Entry } from './plan-entries.ts';

/** The diff lines of 0.11 and older from `start` on. */
export function readFlatChanges(lines: Line[], start: number): { changes: FlatChange[]; end: number } {
  const changes: FlatChange[] = [];
  let end = start;
  for (; end < lines.length; end++) {
    const text = lines[end]?.text ?? '';
    const change = BOUNDARY.test(headOf(text)) ? undefined : readFlatChange(text);
    if (!change) break;
    changes.push(change);
  }
  return { changes, end };
}

const ACTIONS: Record<string, Action> = {
  '+': 'create',
  '-': 'delete',
  '~': 'update',
  '!': 'update',
  '<=': 'read',
};

/** Reads `~ ADDR` and the keys under it, as 0.11 and older print them. */
export function readFlatEntry(lines: Line[], start: number): Entry {
  const [symbol = '', subject = '', ...notes] = headOf(lines[start]?.text ?? '').split(' ');
  const { changes, end } = readFlatChanges(lines, start + 1);
  const address = readAddress(subject);
  if (!address) return { sure: changes.length > 0, end };

  const action = ACTIONS[symbol] ?? 'replace';
  const read = memoize(() => {
    if (action === 'delete') return { before: UNRECORDED, after: NULL };
    if (changes.length === 0) return { before: action === 'create' ? NULL : UNRECORDED, after: UNRECORDED };
    if (action === 'create' || action === 'read') return creationOf(changes);
    const endsInMidLine =
      end >= lines.length - 1 && !isBlank(lines.at(-1)?.text ?? '') && !BOUNDARY.test(headOf(lines.at(-1)?.text ?? ''));
    return endsInMidLine ? cutShort(attemptOf(changes)) : attemptOf(changes);
  });
  const change: Change = {
    address,
    action,
    line: lines[start]?.number,
    // These releases print no key for a deposed object.
    deposed: action === 'delete' && notes.join().includes('deposed') ? 'deposed' : undefined,
    reason: action === 'replace' && notes.join().includes('tainted') ? 'replace_because_tainted' : undefined,
    forcedBy: action === 'replace' ? forcedBy(changes) : [],
    before: () => read().before,
    after: () => read().after,
  };
  return { change, sure: changes.length > 0, end };
}
