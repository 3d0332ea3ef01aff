import { say } from '../../model/text.ts';
import { isBlank } from '../../values/compare.ts';
import { equivalence } from '../../values/equivalence.ts';
import { cameBackAtOnce, proofsOf, rewritten, wasReturned } from '../recurrences/rewritten.ts';
import type { Recurrence, Verdict } from '../verdict.ts';

/** Both sides of the diff mean the same. */
export function normalized(recurrence: Recurrence): Verdict[] {
  const difference = equivalence(recurrence.before, recurrence.after);
  // Once the API has returned the configured spelling, a later one was put there from outside.
  const isDrift = () => difference === 'case' && proofsOf(recurrence).length === 0 && wasReturned(recurrence);
  if (!difference || isDrift()) return [];
  const ground = say`Both sides of the diff mean the same, and differ only in ${difference === 'case' ? 'letter case' : 'spelling or layout'}.`;
  return rewritten(recurrence, 'normalized', ground);
}

/** The two sides do not plainly mean the same, so a rival or a controller may be at work: it is never proven. */
export function storedOtherwise(recurrence: Recurrence): Verdict[] {
  const { change, after } = recurrence;
  // A replacement drops what the provider filled in, which says nothing about why it happens.
  const isDropped = change.action === 'replace' && isBlank(after);
  if (!cameBackAtOnce(recurrence) || after.kind === 'unrecorded' || isDropped) return [];
  const ground = say`The provider stores another value than the one that it is given.`;
  return rewritten(recurrence, 'normalized', ground).map((verdict) => ({ ...verdict, confidence: 'likely' }));
}
