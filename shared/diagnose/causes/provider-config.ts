import type { Step } from '../../model/path.ts';
import { attributed, say } from '../../model/text.ts';
import { child, hasUnknown, object } from '../../model/value.ts';
import { changedAttributes, type ChangedAttribute } from '../../runs/standing.ts';
import { ownedLine } from '../../trace/owned.ts';
import { fits, isBlank } from '../../values/compare.ts';
import { differences } from '../../values/differences.ts';
import { settingsOf } from '../provider-settings.ts';
import { proofsOf } from '../recurrences/rewritten.ts';
import { argumentOf, argumentsOf, type Recurrence, type Symptom, type Verdict } from '../verdict.ts';

/** An unknown in the `provider` block that reaches an attribute which the resource does not configure. */
export function providerConfig(symptom: Symptom): Verdict[] {
  if (argumentOf(symptom)) return [];
  const [setting] = settingsOf(symptom).filter(({ traced }) => traced.value.kind === 'unknown');
  const hasOwnUnknown = argumentsOf(symptom).some(({ traced }) => hasUnknown(traced.value));
  if (!setting || (!setting.tie && (hasOwnUnknown || symptom.kind === 'perpetual-diff'))) return [];
  const isQuoted = setting.tie === 'key';
  const grounds = [
    say`${{ path: setting.path }} in the provider block was unknown when the plan was made.`,
    isQuoted ? say`The error names that very key.` : say`The resource does not set the attribute itself.`,
  ];
  return [
    { cause: 'provider-config', confidence: isQuoted && !hasOwnUnknown ? 'proven' : 'likely', origin: null, grounds },
  ];
}

/**
 * A provider that merges its defaults into a map has to take them out again as it reads, and some take out an entry
 * that the resource sets too. The merged map, kept in an attribute of its own, has had the entry all along.
 */
export function repeatedDefault(recurrence: Recurrence): Verdict[] {
  const { scene, resource, attribute, change, before, after } = recurrence;
  const parts = differences(before.kind === 'null' ? object([]) : before, after);
  const defaults = settingsOf(recurrence).filter(({ path, tie }) => tie && /^default_/.test(String(path[0])));
  const repeats = parts.flatMap(({ path: [key], before: was, after: wanted }) => {
    const isMerged = changedAttributes(change).every((edit) => edit.name === attribute || !isAddedIn(edit, key));
    const twin = defaults.find(({ path, traced }) => path.at(-1) === key && fits(traced.value, wanted) !== 'different');
    return was.kind === 'null' && isMerged && twin
      ? [{ ...twin, isSame: fits(twin.traced.value, wanted) === 'same' }]
      : [];
  });
  const [first] = repeats;
  if (!first || attribute === null || repeats.length < parts.length) return [];
  const proofs = proofsOf(recurrence);
  const isSame = repeats.every((repeat) => repeat.isSame);
  const grounds = [
    say`All that the plan adds to ${attributed(attribute)} is in ${attributed(first.path[0] ?? '')} too${isSame ? ', with the same value' : ''}.`,
    ...proofs,
  ];
  return [
    {
      cause: 'provider-config',
      confidence: isSame && proofs.length > 0 ? 'proven' : 'likely',
      origin: null,
      repeated: repeats.map(({ path }) => path),
      place: ownedLine(scene.configuration, [], resource, attribute),
      grounds,
    },
  ];
}

const isAddedIn = ({ before, after }: ChangedAttribute, key?: Step): boolean =>
  key !== undefined && after.kind === 'object' && isBlank(child(before, key)) && !isBlank(child(after, key));
