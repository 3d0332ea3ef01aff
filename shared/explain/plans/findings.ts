import type { CycleVerdict, DestroyVerdict, InstancesVerdict, PlanVerdict } from '../../diagnose/plans/verdict.ts';
import { blockOf } from '../../model/address.ts';
import { groupBy } from '../../model/collections.ts';
import type { Finding } from '../../model/finding.ts';
import { idOf } from '../../model/id.ts';
import { formatHop, topOf } from '../../model/ref.ts';
import { addressed, listed, named, say, type Text } from '../../model/text.ts';
import { isRekeyed } from '../../trace/changes/moves.ts';
import { isDependsOn } from '../../trace/changes/waits.ts';
import type { Scene } from '../../trace/scene.ts';
import { quotesOf } from '../overview/findings.ts';
import { adviseOn } from './advice.ts';

/** Trying an edit loads the whole configuration again. Later stories have their turn once these are mended. */
const MOST_TRIED = 20;

function ofInstances({ resource, by, cause, origin, hops: [first], call, waits: [wait] }: InstancesVerdict): Text {
  const subject = say`The ${named(by)} of ${resource ? addressed(resource) : 'a block'}`;
  const source = origin
    ? say`${{ ref: origin }}`
    : first && first.is !== 'meta'
      ? say`${{ hop: first }}`
      : say`a value`;
  if (cause === 'impure-input')
    return say`${subject} comes from ${named(call ?? '')}(), which has no result until the apply.`;
  if (cause === 'sensitive-input') return say`${subject} comes from ${source}, which is sensitive, and keys cannot be.`;
  const because = wait?.hop.place
    ? say` because of the ${isDependsOn(wait.hop) ? 'depends_on' : 'reference'} at ${{ place: wait.hop.place }}`
    : [];
  if (cause === 'deferred-read') return say`${subject} needs ${source}, which is read only during the apply${because}.`;
  if (cause) return say`${subject} needs ${source}, which is unknown until the apply.`;
  return say`${subject} cannot be planned, and these files do not settle why.`;
}

function ofCycle({ cause, members, isLoop, hops }: CycleVerdict): Text {
  const all = listed(members.map(addressed));
  const between = hops[1] ? say`, through ${listed(hops.slice(1).map((hop) => [{ hop }]))}` : [];
  if (cause === 'replacement-order') return say`The steps that create and destroy ${all} wait for each other.`;
  if (members.length === 0) return say`References form a loop.`;
  if (members.length === 1) return say`${all} waits for itself${between}.`;
  return isLoop ? say`${all} wait for each other in a loop.` : say`There is a loop among ${all}.`;
}

function ofDestroy({ resource, cause, origin, isTeardown, move }: DestroyVerdict): Text {
  const subject = say`${resource ? addressed(resource) : 'An object'} is protected`;
  if (isTeardown) return say`${subject}, and this plan is one to destroy.`;
  if (move && !isRekeyed(move))
    return say`${subject}, and would be destroyed because its address is now ${addressed(move.to)}.`;
  if (cause === 'address-change') return say`${subject}, and would be destroyed because its key or index went away.`;
  if (!cause) return say`${subject}, and these files do not settle why it would be destroyed.`;
  if (!origin || (origin.resource === resource && origin.path.length === 0))
    return say`${subject}, and would be replaced.`;
  return origin.path.length > 0
    ? say`${subject}, and would be replaced because ${origin.resource === resource ? say`its ${{ path: origin.path }}` : { ref: topOf(origin) }} changes.`
    : say`${subject}, and would be replaced because ${addressed(origin.resource)} changes.`;
}

const headlineOf = (verdict: PlanVerdict): Text =>
  verdict.kind === 'cycle'
    ? ofCycle(verdict)
    : verdict.kind === 'prevented-destroy'
      ? ofDestroy(verdict)
      : ofInstances(verdict);

/** Each `count` and each loop needs an edit of its own. The instances of one protected block share theirs. */
function storyOf(verdict: PlanVerdict): string {
  const { kind, cause, resource, origin, hops } = verdict;
  if (kind === 'cycle') return `${kind} ${verdict.members.toSorted().join()}`;
  const start = origin ? blockOf(origin.resource) : hops[0] && blockOf(formatHop(hops[0]));
  return `${kind} ${cause} ${resource && blockOf(resource)} ${start}`;
}

/** The findings of a plan that fails, those of one story together. */
export function planFindings(scene: Scene, verdicts: PlanVerdict[]): Finding[] {
  return [...groupBy(verdicts, storyOf)].flatMap(([story, told], index) => {
    const [lead] = told;
    if (!lead) return [];
    const { advice, cut } = adviseOn(scene, lead, told, verdicts, index < MOST_TRIED);
    return told.map((verdict): Finding => {
      const { kind, resource, attributes, cause, confidence, origin, grounds, hops, settle } = verdict;
      const { originValues = [], victimValues = [], suspects = [] } = verdict;
      return {
        id: idOf(`${resource} ${story}`),
        story: idOf(story),
        ...{ kind, resource, attributes, cause, confidence, origin, grounds, hops, settle, advice, cut },
        ...{ originValues, victimValues, suspects, triggers: [], fallout: [], log: [], exchanges: [] },
        headline: headlineOf(verdict),
        cycle: verdict.kind === 'cycle' && verdict.isLoop ? verdict.members : undefined,
        errors: quotesOf(verdict.errors),
      };
    });
  });
}
