// Changes that are nobody's fault: those made outside Terraform, and edits made since the apply.
import type { Notice } from '../model/finding.ts';
import type { Change } from '../model/plan.ts';
import type { Instance, Run } from '../model/run.ts';
import { attributed, joinTexts, listed, say, those } from '../model/text.ts';
import { hasUnknown, hasUnrecorded } from '../model/value.ts';
import { writes } from '../runs/plans.ts';
import { attributeAt } from '../runs/stages.ts';
import { changedAttributes, near, type Edit } from '../runs/standing.ts';

const knownEdits = (change: Change): Edit[] =>
  change.action === 'update' || change.action === 'replace'
    ? changedAttributes(change).filter(({ after }) => after.kind !== 'unknown')
    : [];

/** `tags_all` only follows `tags`. */
const names = (edits: Edit[]) =>
  listed(
    edits
      .filter(({ name }) => !edits.some((other) => name === `${other.name}_all`))
      .map(({ name }) => attributed(name)),
  );

const notice = ({ address }: Instance, edits: Edit[], text: Notice['text']): Notice => ({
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

/** The side of the next plan that departs from what the apply left tells a change outside from an edit. */
export function laterChange(run: Run, instance: Instance): Notice | undefined {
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
  const isGone = change.action === 'create' && instance.inState && !instance.tainted;
  const sentences = those(
    isGone && say`It is in the state, and the next plan finds it gone: deleted outside Terraform, it seems.`,
    drifted.length > 0 && say`${names(drifted)} changed outside Terraform after the apply, it seems.`,
    edited.length > 0 && say`The configuration now asks for another value of ${names(edited)}.`,
  );
  const deed = say`The next plan would ${change.action} it`;
  const isExplained = sentences.length > 0 && drifted.length + edited.length === edits.length;
  const outlook = isExplained
    ? say`${deed}.`
    : say`${deed}${edits.length > 0 ? say` (${names(edits)})` : ''}, which looks like an edit or a change made outside.`;
  return notice(instance, edits, joinTexts([...sentences, outlook]));
}
