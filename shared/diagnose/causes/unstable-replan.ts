import type { Traced } from '../../config/evaluator.ts';
import { attributed, listed, say, those } from '../../model/text.ts';
import { child, hasUnknown, NULL } from '../../model/value.ts';
import { isExact } from '../../runs/plans.ts';
import { isOpen, surprisesIn } from '../../trace/origins/surprises.ts';
import { isBlank, keysOf } from '../../values/compare.ts';
import { settingsOf } from '../provider-settings.ts';
import { argumentOf, argumentsOf, declarationOf, itself, type FailedCheck, type Verdict } from '../verdict.ts';
import { candidatesFor } from './missed-unknown.ts';

/** The arguments that were unknown in the plan and known at apply. */
function lateInputs(failure: FailedCheck): string[] {
  const attempts = failure.errors.find((error) => error.attempts)?.attempts;
  const planned = failure.victim?.at('planned')?.value ?? NULL;
  const configured = argumentsOf(failure).filter(
    ({ name, traced }) => hasUnknown(traced.value) || hasUnknown(child(planned, name) ?? NULL),
  );
  const learned = keysOf(attempts?.planned.after ?? NULL).filter((name) => {
    const [first, second] = [attempts?.planned.after, attempts?.replanned.after].map(
      (diff) => child(diff ?? NULL, name) ?? NULL,
    );
    return first && second && hasUnknown(first) && !hasUnknown(second) && second.kind !== 'unrecorded';
  });
  return [...new Set([...configured.map(({ name }) => name), ...learned])];
}

/** Whether the saved plan and the state show that nothing but the unknown inputs moved between the two plans. */
function isAllElseSteady(failure: FailedCheck): boolean {
  const { scene, victim } = failure;
  const settings = settingsOf(failure).map(({ traced }) => traced);
  const inputs = [...argumentsOf(failure).map(({ traced }) => traced), ...settings];
  const isSteady = (input: Traced) =>
    input.impurities().length === 0 &&
    input.sources().every((source) => !isOpen(scene, source) && surprisesIn(scene, source).length === 0);
  return (
    scene.run.plans.some(isExact) &&
    scene.run.after !== undefined &&
    victim?.change !== undefined &&
    declarationOf(failure)?.ignoreChanges.length === 0 &&
    settings.every(({ value }) => value.kind !== 'unknown') &&
    inputs.every(isSteady)
  );
}

/** The provider gave another plan, although all that was known stayed the same. */
export function unstableReplan(failure: FailedCheck): Verdict[] {
  const { attribute, breaches, errors } = failure;
  const inputs = lateInputs(failure);
  const attempts = errors.find((error) => error.attempts)?.attempts;
  // On a create there is no old value that a changed input could have come to equal.
  const isNew = attempts && isBlank(child(attempts.planned.before, attribute ?? '') ?? NULL);
  const isDropped =
    isNew && breaches.every(({ planned, found }) => planned?.kind !== 'unrecorded' && found?.kind === 'unrecorded');
  const isDeclared = declarationOf(failure) !== undefined;
  if (!isDropped && (!isDeclared || candidatesFor(failure).length > 0)) return [];

  const traced = argumentOf(failure);
  const turnedUnknown = breaches.every(({ problem }) => problem === 'became-unknown');
  const isProvidersOwn = !traced || turnedUnknown || isDropped || hasUnknown(traced.value);
  if (inputs.length === 0 && !(isDeclared && isProvidersOwn)) return [];
  if (!isProvidersOwn && traced.value.kind === 'unrecorded') return [];

  const proven = inputs.length > 0 && isProvidersOwn && isAllElseSteady(failure);
  const grounds = those(
    inputs.length > 0 && say`The plan did not know ${listed(inputs.map(attributed))}, and the second plan did.`,
    isDropped && say`The second diff drops ${attributed(attribute ?? '')}, which the first had as a known value.`,
    isDeclared &&
      attribute !== null &&
      (traced
        ? say`Nothing that ${attributed(attribute)} reads is seen to change.`
        : say`${attributed(attribute)} is not in the configuration: the provider computes it.`),
  );
  return [{ cause: 'unstable-replan', confidence: proven ? 'proven' : 'likely', origin: itself(failure), grounds }];
}
