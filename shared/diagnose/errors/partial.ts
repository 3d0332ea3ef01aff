// An error that was only partly read proves nothing: the rest of it might have said otherwise.
import { say } from '../../model/text.ts';
import type { FailedCheck, Verdict } from '../verdict.ts';

const WHOLE_ERROR = {
  what: say`The whole error as it was printed, from the word "Error:" to its last line.`,
  commands: [],
};

const isPartial = ({ breaches }: FailedCheck): boolean => breaches.every(({ partial }) => partial);

/** All that is left of the errors on this victim is that its second plan differed. */
export const isUnread = ({ kind, siblings }: FailedCheck): boolean =>
  kind === 'inconsistent-plan' &&
  siblings.every(({ partial, problem, path }) => partial && problem === 'other' && path.length === 0);

export const unread = (): Verdict => ({
  cause: null,
  confidence: 'undetermined',
  origin: null,
  grounds: [say`The error is cut off before it says which attribute changed.`],
  settle: WHOLE_ERROR,
});

export function asFarAsRead(failure: FailedCheck, verdict: Verdict): Verdict {
  if (verdict.confidence !== 'proven' || !isPartial(failure)) return verdict;
  const grounds = [...verdict.grounds, say`Only part of the error could be read.`];
  return { ...verdict, confidence: 'likely', grounds, settle: WHOLE_ERROR };
}
