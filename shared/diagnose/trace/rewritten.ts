import { compare, isBlank } from '../../diff/compare.ts';
import { differences, type Difference } from '../../diff/differences.ts';
import { changedAttributes, near } from '../../diff/runs/standing.ts';
import { attributeAt } from '../../diff/stages.ts';
import type { Cause } from '../../model/finding.ts';
import { hasUnrecorded, isPrimitive, leaves } from '../../model/value.ts';
import { settleByLog } from '../advice/gaps.ts';
import { trafficOf } from './traffic.ts';
import { itself, type Recurrence, type Verdict } from '../verdict.ts';

// What reordered, normalized and not-persisted share: telling the API's own doing from a change made outside.

export const partsOf = ({ before, after }: Recurrence): Difference[] => differences(before, after, 'json');

/** The apply itself stored the other value, so nobody outside can have put it there. */
export function cameBackAtOnce({ victim, attribute, held, before, after }: Recurrence): boolean {
  const isOther = !near(held, after) || !near(held, attributeAt(victim, 'planned', attribute ?? ''));
  return victim.progress === 'finished' && !hasUnrecorded(held) && near(held, before) && isOther;
}

/** The run's own plan had the very same diff. */
export const wasAskedBefore = ({ victim, attribute, before, after }: Recurrence): boolean =>
  victim.change !== undefined &&
  victim.progress === 'finished' &&
  victim.action !== 'create' &&
  changedAttributes(victim.change).some(
    (edit) =>
      edit.name === attribute &&
      !hasUnrecorded(edit.before) &&
      compare(edit.before, before) === 'same' &&
      compare(edit.after, after) === 'same',
  );

/** Whether the API's last answer about the instance holds the configured text; undefined where the log does not say. */
export function wasReturned(recurrence: Recurrence): boolean | undefined {
  const answers = trafficOf(recurrence.scene, recurrence.victim).flatMap(({ received }) => received || []);
  const wanted = partsOf(recurrence).flatMap(({ before, after }) =>
    leaves(after).flatMap(([, leaf]) =>
      isPrimitive(leaf) &&
      !isBlank(leaf) &&
      String(leaf.value).length > 3 &&
      !('value' in before && String(before.value).includes(String(leaf.value)))
        ? [String(leaf.value)]
        : [],
    ),
  );
  return answers.length > 0 && wanted.length > 0
    ? wanted.every((text) => answers.some((answer) => answer.includes(text)))
    : undefined;
}

/** `remembered` where kept runs show the diff coming back. */
export function rewritten(recurrence: Recurrence, cause: Cause, ground: string, remembered: boolean): Verdict[] {
  const { scene, victim } = recurrence;
  const proofs = [
    cameBackAtOnce(recurrence) && 'The apply itself stored the value that the next plan wants to change.',
    wasAskedBefore(recurrence) && 'The plan that was applied had the very same diff.',
    remembered && 'Earlier runs in the history show the same diff coming back after each apply.',
  ].filter((proof) => typeof proof === 'string');
  const isApplied = scene.run.outcome !== 'not-applied';
  const context = isApplied
    ? 'The apply succeeded, and the configuration still asks for the same value.'
    : 'There is no apply in these files, so an edit or an outside change could look the same.';
  const settle = isApplied
    ? settleByLog(scene)
    : { what: 'Apply, and plan again: the same diff a second time confirms it.', commands: [] };
  return [
    {
      cause,
      confidence: proofs.length > 0 ? 'proven' : 'likely',
      origin: itself(recurrence),
      grounds: [ground, context, ...proofs],
      exchanges: trafficOf(scene, victim),
      settle: proofs.length > 0 ? undefined : settle,
    },
  ];
}
