// What a plan alone is good for: the start of its review, and whether a change looks as if it will come back.
import { command } from '../model/command.ts';
import type { Situation } from '../model/finding.ts';
import { refOf } from '../model/ref.ts';
import type { Danger, Reason, Review } from '../model/review.ts';
import type { Run } from '../model/run.ts';
import { addressed, listed, say, those, type Text } from '../model/text.ts';
import { lossesIn } from './pending.ts';

const MOST_TOLD = 3;
/** A larger run is left to `review`, so that diagnosing it stays quick. */
const MOST_INSTANCES = 500;
const REVIEW = command('other', say`faultline review`);

function dangerText({ resource, action, forcedBy }: Danger): Text {
  const forcing = forcedBy.length > 0 ? say`, forced by ${listed(forcedBy.map((path) => [{ path }]))}` : [];
  return say`It ${action === 'delete' ? 'destroys' : 'replaces'} ${addressed(resource)}${forcing}.`;
}

/** Without the last apply, a change that comes back can only be told from an edit by its shape. */
function comebackOf({ reason, deltas, starts }: Reason, run: Run): Text | undefined {
  const isUpdate = starts.every((address) => run.instances.get(address)?.action === 'update');
  if ((reason !== 'edit' && reason !== 'drift') || !isUpdate || deltas.length === 0) return undefined;
  const parts = listed(deltas.map((delta) => [{ ref: refOf(delta) }]));
  if (deltas.every(({ after }) => after.kind === 'null'))
    return say`It only removes ${parts}. If nobody took that out of the configuration, the service or a controller sets it, and the change will come back after every apply: write it into the configuration, or list it in ignore_changes.`;
  return deltas.every(({ before }) => before.kind === 'null')
    ? say`It only adds ${parts}. If that was applied before, the API does not keep or return it, and the change will come back.`
    : undefined;
}

export function withPreview(situation: Situation, run: Run, reviewed: () => Review | undefined): Situation {
  if (run.outcome !== 'not-applied' || situation.tone !== 'calm') return situation;
  if (run.instances.size > MOST_INSTANCES)
    return { ...situation, sentences: [...situation.sentences, ...lossesIn(run)] };
  const { dangers = [], reasons = [] } = reviewed() ?? {};
  if (reasons.length === 0) return situation;
  const isBehindDanger = ({ id }: Reason) => Number(dangers.some((danger) => danger.reasons.includes(id)));
  const told = reasons.toSorted((a, b) => isBehindDanger(b) - isBehindDanger(a)).slice(0, MOST_TOLD);
  const sentences = those(
    ...dangers.slice(0, MOST_TOLD).map(dangerText),
    ...told.flatMap((reason) => {
      const followers = reason.changes.filter((address) => !reason.starts.includes(address));
      return [
        reason.text,
        reason.advice ?? (dangers.length === 0 && comebackOf(reason, run)),
        followers.length > 0 && say`The change of ${listed(followers.map(addressed))} follows from this.`,
      ];
    }),
    say`${{ command: REVIEW }} on the same files shows every change with its values.`,
  );
  return { ...situation, sentences: [...situation.sentences, ...sentences] };
}
