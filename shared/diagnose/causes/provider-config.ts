import { formatPath } from '../../model/path.ts';
import { hasUnknown, leaves } from '../../model/value.ts';
import { argumentOf, argumentsOf, type Failure, type Symptom, type Verdict } from '../verdict.ts';

function unknownSettings({ scene, resource }: Symptom) {
  const block = resource === null ? undefined : scene.evaluator('planned').provider(resource);
  return block ? leaves(block.value).flatMap(([path, leaf]) => (leaf.kind === 'unknown' ? [path] : [])) : [];
}

export const hasUnknownSettings = (symptom: Symptom): boolean => unknownSettings(symptom).length > 0;

const words = (text: string) => text.split(/[^A-Za-z0-9]+/).filter((word) => word.length > 2);

/** An unknown in the `provider` block that reaches an attribute which the resource does not configure. */
export function providerConfig(symptom: Symptom | Failure): Verdict[] {
  if (argumentOf(symptom)) return [];
  const settings = unknownSettings(symptom);
  const named = 'breaches' in symptom ? symptom.breaches.flatMap(({ path }) => path.slice(1)) : [];
  const quoted = settings.find((path) => named.includes(path.at(-1) ?? ''));
  const related = settings.find((path) =>
    words(formatPath(path)).some((word) => words(symptom.attribute ?? '').includes(word)),
  );
  const hasOwnUnknown = argumentsOf(symptom).some(({ traced }) => hasUnknown(traced.value));
  const setting = quoted ?? related ?? (hasOwnUnknown || symptom.kind === 'perpetual-diff' ? undefined : settings[0]);
  if (!setting) return [];
  const grounds = [
    `${formatPath(setting)} in the provider block was unknown when the plan was made.`,
    quoted ? 'The error names that very key.' : 'The resource does not set the attribute itself.',
  ];
  return [
    { cause: 'provider-config', confidence: quoted && !hasOwnUnknown ? 'proven' : 'likely', origin: null, grounds },
  ];
}
