import { typeOf } from '../../model/address.ts';
import type { Breach } from '../../model/apply.ts';
import { say, type Text } from '../../model/text.ts';
import type { FailedCheck, Verdict } from '../verdict.ts';

const isRounded = ({ planned, found }: Breach): boolean =>
  planned?.kind === 'number' &&
  found?.kind === 'number' &&
  planned.value.length > 15 &&
  Number(planned.value) === Number(found.value);

export function coreBug({ kind, resource, breaches, siblings }: FailedCheck): Verdict[] {
  const verdict = (confidence: 'proven' | 'likely', ground: Text): Verdict[] => [
    { cause: 'core-bug', confidence, origin: null, grounds: [ground] },
  ];
  if (siblings.some(({ problem }) => problem === 'replacement-order')) {
    return verdict('proven', say`The order of destroying and creating flipped, and no provider has a say in that.`);
  }
  if (breaches.every(isRounded))
    return verdict('likely', say`The two numbers differ only in digits that are lost to rounding.`);
  const isBuiltIn = kind !== 'inconsistent-plan' && typeOf(resource ?? '') === 'terraform_data';
  return isBuiltIn ? verdict('likely', say`The resource type is built in, so no outside provider took part.`) : [];
}
