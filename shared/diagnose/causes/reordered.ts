import { say } from '../../model/text.ts';
import { equivalence } from '../../values/equivalence.ts';
import { rewritten } from '../recurrences/rewritten.ts';
import type { Recurrence, Verdict } from '../verdict.ts';

export const reordered = (recurrence: Recurrence): Verdict[] =>
  equivalence(recurrence.before, recurrence.after) === 'order'
    ? rewritten(recurrence, 'reordered', say`Both sides of the diff hold the same items, in another order.`)
    : [];
