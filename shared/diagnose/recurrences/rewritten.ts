import type { ContradictionCause } from '../../model/finding.ts';
import { say, those, type Text } from '../../model/text.ts';
import { hasUnrecorded, shownBy, valueAt, type Value } from '../../model/value.ts';
import { attributeAt } from '../../runs/stages.ts';
import { changedAttributes, near } from '../../runs/standing.ts';
import { trafficOf } from '../../trace/remote/traffic.ts';
import { compare, textsOf } from '../../values/compare.ts';
import { differences, type Difference } from '../../values/differences.ts';
import { settleByLog } from '../gaps.ts';
import { itself, type Recurrence, type Verdict } from '../verdict.ts';

// What reordered, normalized and not-persisted share: telling the API's own doing from a change made outside.

export const partsOf = ({ before, after }: Recurrence): Difference[] => differences(before, after, 'json');

/** What the applied plan's text hid as unchanged may as well have been edited since. Positions in text prove nothing. */
function wasHidden(recurrence: Recurrence, planned: Value): boolean {
  if (!recurrence.written) return planned.kind === 'unrecorded';
  const shown = shownBy(planned);
  const isHidden = ({ path }: Difference) => {
    const part = path.every((step) => typeof step === 'string') ? valueAt(shown, path) : undefined;
    return part?.kind === 'unrecorded' && part.unchanged;
  };
  const parts = partsOf(recurrence);
  return parts.length > 0 && parts.every(isHidden);
}

/** The apply itself stored the other value, so nobody outside can have put it there. */
export function cameBackAtOnce(recurrence: Recurrence): boolean {
  const { victim, attribute, held, before, after } = recurrence;
  const planned = attributeAt(victim, 'planned', attribute ?? '');
  if (victim.change && wasHidden(recurrence, planned)) return false;
  const isOther = !near(held, after) || !near(held, planned);
  return victim.progress === 'finished' && !hasUnrecorded(held) && near(held, before) && isOther;
}

/** The run's own plan had the very same diff. */
const wasAskedBefore = ({ victim, attribute, before, after }: Recurrence): boolean =>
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

/** Whether an answer holds a text, whose punctuation JSON, XML or a URL may have escaped. */
const holds = (answer: string, text: string): boolean =>
  text.split(/[^\w. -]/).every((piece) => answer.includes(piece) || answer.includes(piece.replaceAll(' ', '%20')));

/** Whether the API's answers about the instance hold the configured text; undefined where the log does not say. */
export function wasReturned(recurrence: Recurrence): boolean | undefined {
  const answers = trafficOf(recurrence.scene, recurrence.victim).flatMap(({ received }) => received || []);
  const wanted = partsOf(recurrence).flatMap(({ before, after }) =>
    textsOf(after).filter(
      (text) => text.length > 3 && text !== 'true' && !textsOf(before).some((old) => old.includes(text)),
    ),
  );
  if (answers.length === 0 || wanted.length === 0) return undefined;
  return wanted.every((text) => answers.some((answer) => holds(answer, text)));
}

/** What shows that the provider itself brings the diff back. */
export const proofsOf = (recurrence: Recurrence): Text[] =>
  those(
    cameBackAtOnce(recurrence) && say`The apply itself stored the value that the next plan wants to change.`,
    wasAskedBefore(recurrence) && say`The plan that was applied had the very same diff.`,
    recurrence.remembered && say`Earlier runs in the history show the same diff coming back after each apply.`,
  );

export function rewritten(recurrence: Recurrence, cause: ContradictionCause, ground: Text): Verdict[] {
  const { scene, victim } = recurrence;
  const proofs = proofsOf(recurrence);
  const isApplied = scene.run.outcome !== 'not-applied';
  const context = isApplied
    ? say`The apply succeeded, and the next plan still asks for this value.`
    : say`There is no apply in these files, so an edit or an outside change could look the same.`;
  const settle =
    isApplied && scene.run.commands.length === 0
      ? settleByLog(scene)
      : { what: say`The output of one more apply and plan: the same diff a second time confirms it.`, commands: [] };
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
