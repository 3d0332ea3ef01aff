import { say } from '../../model/text.ts';
import { itself, type FailedCheck, type Verdict } from '../verdict.ts';

export function unknownAfterApply(failure: FailedCheck): Verdict[] {
  if (!failure.breaches.some(({ problem }) => problem === 'still-unknown')) return [];
  const grounds = [
    say`The object that the provider returned still holds an unknown, which Terraform never allows after an apply.`,
  ];
  return [{ cause: 'unknown-after-apply', confidence: 'proven', origin: itself(failure), grounds }];
}
