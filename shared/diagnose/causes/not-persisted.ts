import { embeddedJson } from '../../model/json.ts';
import { say } from '../../model/text.ts';
import { children, hasUnknown, UNRECORDED } from '../../model/value.ts';
import { isBlank, keysOf } from '../../values/compare.ts';
import { partsOf, proofsOf, rewritten, wasReturned } from '../recurrences/rewritten.ts';
import { argumentOf, type Recurrence, type Verdict } from '../verdict.ts';

/** Some providers keep the API's answer in a computed attribute: one with the argument's other keys, and not these. */
function isMissingFromEcho(recurrence: Recurrence): boolean {
  const structure = embeddedJson(recurrence.held) ?? recurrence.held;
  const lost = partsOf(recurrence).map(({ path }) => String(path[0]));
  const kept = keysOf(structure).filter((key) => !lost.includes(key));
  return children(recurrence.victim.at('actual')?.value ?? UNRECORDED).some(([name, value]) => {
    const keys = keysOf(embeddedJson(value) ?? value);
    const isEcho =
      name !== recurrence.attribute &&
      !argumentOf({ ...recurrence, attribute: String(name) }) &&
      kept.length > 0 &&
      kept.every((key) => keys.includes(key));
    return isEcho && lost.every((key) => !keys.includes(key));
  });
}

export function notPersisted(recurrence: Recurrence): Verdict[] {
  const parts = partsOf(recurrence);
  if (parts.length === 0 || !parts.every(({ before, after }) => isBlank(before) && !hasUnknown(after))) return [];
  const returned = wasReturned(recurrence);
  const isShown = proofsOf(recurrence).length > 0;
  // A state that holds the value is what deleting it by hand looks like too, so that takes the API's own word.
  const isSuggested =
    recurrence.written &&
    (recurrence.held.kind === 'unrecorded' || returned === false || isMissingFromEcho(recurrence));
  if (!isShown && (returned || !isSuggested)) return [];
  const ground = say`The apply was to set the value, and the next plan finds it missing${returned === false ? "; the API's answers in the log lack it too" : ''}.`;
  return rewritten(recurrence, 'not-persisted', ground).map((verdict) => ({
    ...verdict,
    confidence: returned === false || recurrence.remembered ? verdict.confidence : 'likely',
  }));
}
