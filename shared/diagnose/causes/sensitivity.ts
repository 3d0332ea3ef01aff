import { say } from '../../model/text.ts';
import { hasSensitive, hasUnknown } from '../../model/value.ts';
import { compare } from '../../values/compare.ts';
import { argumentOf, type FailedCheck, type Recurrence, type Verdict } from '../verdict.ts';

/** `issensitive()` of a value whose mark appears only once it is known. */
export function lateMark(failure: FailedCheck): Verdict[] {
  const test = argumentOf(failure)
    ?.impurities()
    .find(({ name, arguments: [value] }) => name === 'issensitive' && value && hasUnknown(value.value));
  if (!test) return [];
  const grounds = [
    say`issensitive() at ${{ place: test.place }} tests a value that was unknown when planned, and so had no mark yet.`,
  ];
  return [{ cause: 'sensitivity', confidence: 'likely', origin: null, grounds }];
}

/** An update that changes nothing but a mark. */
export function restlessMark({ before, after }: Recurrence): Verdict[] {
  if (compare(before, after) !== 'same' || hasSensitive(before) === hasSensitive(after)) return [];
  const grounds = [say`The next plan holds the same value on both sides, marked sensitive on only one.`];
  return [{ cause: 'sensitivity', confidence: 'proven', origin: null, grounds }];
}
