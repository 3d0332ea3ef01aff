import { say } from '../../model/text.ts';
import { itself, type FailedCheck, type Verdict } from '../verdict.ts';

export function planOverridesConfig(failure: FailedCheck): Verdict[] {
  const isStated = failure.breaches.some(({ problem }) => problem === 'contradicts-config');
  const grounds = [
    say`Terraform compared the provider's plan with the configuration that it had just been given, and refused it.`,
  ];
  return [
    { cause: 'plan-overrides-config', confidence: isStated ? 'proven' : 'likely', origin: itself(failure), grounds },
  ];
}
