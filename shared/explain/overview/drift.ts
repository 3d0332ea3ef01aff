// Changes that are nobody's fault: those made outside Terraform, and edits made since the apply.
import { memoizeWeakly } from '../../model/collections.ts';
import type { Notice } from '../../model/finding.ts';
import type { Change } from '../../model/plan.ts';
import type { Ref } from '../../model/ref.ts';
import type { Instance, Run } from '../../model/run.ts';
import { attributed, distinctTexts, joinTexts, listed, say, those } from '../../model/text.ts';
import { hasUnknown, hasUnrecorded } from '../../model/value.ts';
import { writes } from '../../runs/plans.ts';
import { attributeAt } from '../../runs/stages.ts';
import { changedAttributes, near, type ChangedAttribute } from '../../runs/standing.ts';
import type { Scene } from '../../trace/scene.ts';

const knownEdits = (change: Change): ChangedAttribute[] =>
  change.action === 'update' || change.action === 'replace'
    ? changedAttributes(change).filter(({ after }) => after.kind !== 'unknown')
    : [];

/** `tags_all` only follows `tags`. */
const names = (edits: ChangedAttribute[]) =>
  listed(
    edits
      .filter(({ name }) => !edits.some((other) => name === `${other.name}_all`))
      .map(({ name }) => attributed(name)),
  );

const notice = ({ address }: Instance, edits: ChangedAttribute[], text: Notice['text']): Notice => ({
  kind: 'drift',
  resource: address,
  attributes: edits.map(({ name }) => [name]),
  text,
});

/** What the refresh of the run's own plan found. */
export function earlierDrift(instance: Instance): Notice | undefined {
  const { drift } = instance;
  if (!drift) return undefined;
  const edits = knownEdits(drift);
  if (edits.length > 0) return notice(instance, edits, say`${names(edits)} changed outside Terraform.`);
  return drift.action === 'delete' ? notice(instance, [], say`It was deleted outside Terraform.`) : undefined;
}

const laterDrift = memoizeWeakly(
  ({ nextPlans: [next] }: Run) => new Map(next?.drift().map((change) => [change.address, knownEdits(change)])),
);

/** What an argument reads that the next plan found changed outside. */
function driftBehind(scene: Scene, { address }: Instance, { name }: ChangedAttribute): Ref[] {
  const drift = laterDrift(scene.run);
  const sources = drift.size > 0 ? scene.evaluator('planned').argument(address, name)?.sources() : undefined;
  return (sources ?? []).filter(({ resource, path }) => drift.get(resource)?.some((edit) => edit.name === path[0]));
}

/** The side of the next plan that departs from what the apply left tells a change outside from an edit. */
export function laterChange(scene: Scene, instance: Instance): Notice | undefined {
  const { run } = scene;
  const change = run.outcome === 'complete' ? instance.nextChange : undefined;
  const edits = change ? knownEdits(change) : [];
  if (!change || !writes(change) || (edits.length === 0 && change.action === 'update')) return undefined;

  const keeps = (side: 'before' | 'after') =>
    edits.filter((edit) => {
      const held = attributeAt(instance, 'actual', edit.name);
      const left = held.kind === 'unrecorded' ? attributeAt(instance, 'planned', edit.name) : held;
      const other = side === 'before' ? edit.after : edit.before;
      return !hasUnknown(left) && !hasUnrecorded(left) && near(left, edit[side]) && !near(left, other);
    });
  const [drifted, edited] = [keeps('after'), keeps('before')];
  const passedOn = edited.flatMap((edit) => driftBehind(scene, instance, edit));
  const own = edited.filter((edit) => driftBehind(scene, instance, edit).length === 0);
  const isGone = change.action === 'create' && instance.inState && !instance.tainted;
  const sentences = those(
    isGone && say`It is in the state, and the next plan finds it gone: deleted outside Terraform, it seems.`,
    drifted.length > 0 && say`${names(drifted)} changed outside Terraform after the apply, it seems.`,
    passedOn.length > 0 &&
      say`It reads ${listed(distinctTexts(passedOn.map((ref) => say`${{ ref }}`)))}, which changed outside Terraform.`,
    own.length > 0 && say`The configuration now asks for another value of ${names(own)}.`,
  );
  const deed = say`The next plan would ${change.action} it`;
  const isExplained = sentences.length > 0 && drifted.length + edited.length === edits.length;
  const outlook = isExplained
    ? say`${deed}.`
    : say`${deed}${edits.length > 0 ? say` (${names(edits)})` : ''}, which looks like an edit or a change made outside.`;
  return notice(instance, edits, joinTexts([...sentences, outlook]));
}
