import { isBlank } from '../../diff/compare.ts';
import { equivalence } from '../../diff/equivalence.ts';
import { cameBackAtOnce, rewritten, wasAskedBefore, wasReturned } from '../trace/rewritten.ts';
import type { Recurrence, Verdict } from '../verdict.ts';

export function normalized(recurrence: Recurrence, remembered: boolean): Verdict[] {
  const difference = equivalence(recurrence.before, recurrence.after);
  const isShown = cameBackAtOnce(recurrence) || wasAskedBefore(recurrence) || remembered;
  if (!difference) {
    // A replacement drops what the provider filled in, which says nothing about why it happens.
    const isDropped = recurrence.change.action === 'replace' && isBlank(recurrence.after);
    const isRewritten = cameBackAtOnce(recurrence) && recurrence.after.kind !== 'unrecorded' && !isDropped;
    const found = isRewritten
      ? rewritten(
          recurrence,
          'normalized',
          'The provider stores another value than the one that it is given.',
          remembered,
        )
      : [];
    // The two values do not plainly mean the same, so a rival or a controller may be at work.
    return found.map((verdict) => ({ ...verdict, confidence: 'likely' }));
  }
  // Once the API has returned the configured spelling, a later one was put there from outside.
  if (difference === 'case' && !isShown && wasReturned(recurrence)) return [];
  const ground = `Both sides of the diff mean the same, and differ only in ${difference === 'case' ? 'letter case' : 'spelling or layout'}.`;
  return rewritten(recurrence, 'normalized', ground, remembered);
}
