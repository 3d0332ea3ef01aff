import { say } from '../../model/text.ts';
import { trafficOf } from '../../trace/remote/traffic.ts';
import { itself, type FailedCheck, type Verdict } from '../verdict.ts';

export function providerResult(failure: FailedCheck): Verdict[] {
  const { scene, victim } = failure;
  const grounds = [
    say`Terraform compared what the provider returned with what it had planned a moment before; nothing upstream comes between the two.`,
  ];
  return [
    {
      cause: 'provider-result',
      confidence: 'proven',
      origin: itself(failure),
      grounds,
      exchanges: victim && trafficOf(scene, victim),
    },
  ];
}
