import { say } from '../../model/text.ts';
import { hasUnknown } from '../../model/value.ts';
import { settingsOf } from '../settings.ts';
import { argumentOf, argumentsOf, type Symptom, type Verdict } from '../verdict.ts';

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
