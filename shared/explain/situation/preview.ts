// What a plan alone is good for: the start of its review, and whether a change looks as if it will come back.
import { timeIn } from '../../formats/time.ts';
import { isData } from '../../model/address.ts';
import { command } from '../../model/command.ts';
import type { Situation } from '../../model/finding.ts';
import { refOf } from '../../model/ref.ts';
import type { Danger, Reason, Review } from '../../model/review.ts';
import type { Run } from '../../model/run.ts';
import { addressed, distinctTexts, listed, say, those, type Text } from '../../model/text.ts';
import type { Value } from '../../model/value.ts';
import { isExact } from '../../runs/plans.ts';
import { changedAttributes } from '../../runs/standing.ts';
import { differences } from '../../values/differences.ts';
import { lossesIn } from './pending.ts';

const MOST_TOLD = 3;
/** A larger run is left to `review`, so that diagnosing it stays quick. */
const MOST_INSTANCES = 500;
const REVIEW = command('other', say`faultline review`);

function dangerText({ resource, action, forcedBy }: Danger): Text {
  const forcing = forcedBy.length > 0 ? say`, forced by ${listed(forcedBy.map((path) => [{ path }]))}` : [];
  return say`It ${action === 'delete' ? 'destroys' : 'replaces'} ${addressed(resource)}${forcing}.`;
}

const isTime = (value: Value) => value.kind === 'string' && timeIn(value.value) !== undefined;

/** Without the last apply, a change that comes back can only be told from an edit by its shape. */
function comebackOf({ reason, starts }: Reason, { instances, plans }: Run): Text | undefined {
  const changes = starts.flatMap((address) => instances.get(address)?.change ?? []);
  if ((reason !== null && reason !== 'edit' && reason !== 'drift') || changes.some(({ action }) => action !== 'update'))
    return undefined;
  const all = changes.flatMap((change) =>
    changedAttributes(change).flatMap(({ name, before, after }) =>
      differences(before, after, 'json', [name]).map((part) => ({ ...part, resource: change.address })),
    ),
  );
  const named = (parts: typeof all) => listed(parts.map((part) => [{ ref: refOf(part) }]));
  const known = all.filter(({ after }) => after.kind !== 'unknown');
  if (known.length === 0) {
    const times = all.filter(({ before }) => isTime(before));
    return times.length > 0
      ? say`${named(times)} goes from a time to a value that is not known yet. If it comes from timestamp(), the change will come back in every plan: use time_static, or list it in ignore_changes.`
      : undefined;
  }
  if (known.every(({ after }) => after.kind === 'null'))
    return say`It only removes ${named(known)}. If nobody took that out of the configuration, the service or a controller sets it, and the change will come back after every apply: write it into the configuration, or list it in ignore_changes.`;
  if (known.every(({ before }) => before.kind === 'null'))
    return say`It only adds ${named(known)}. If that was applied before, the API does not keep or return it, and the change will come back.`;
  // A saved plan shows what changed outside, and its text does not.
  return plans[0]?.form === 'text'
    ? say`That looks like an edit. If nobody made one, the service or another tool sets the value: follow it in the configuration, or use ignore_changes.`
    : undefined;
}

/** Nothing exists, so nothing was edited. Only a saved plan lists what stays as it is. */
const isFirstApply = ({ plans, instances }: Run): boolean =>
  plans.some(isExact) && [...instances.values()].every(({ address, action }) => action === 'create' || isData(address));

export function withPreview(situation: Situation, run: Run, reviewed: () => Review | undefined): Situation {
  if (run.outcome !== 'not-applied' || situation.tone !== 'calm') return situation;
  if (run.instances.size > MOST_INSTANCES)
    return { ...situation, sentences: [...situation.sentences, ...lossesIn(run)] };
  if (isFirstApply(run)) return situation;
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
  return { ...situation, sentences: [...situation.sentences, ...distinctTexts(sentences)] };
}
