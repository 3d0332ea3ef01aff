// What a review says first, and what it cannot say.
import { groupBy } from '../model/collections.ts';
import { EFFECTS, REASONS, type Reason, type Review } from '../model/review.ts';
import { addressed, counted, listed, say, those, type Text } from '../model/text.ts';
import type { Scene } from '../trace/scene.ts';

const NOUNS: Record<(typeof REASONS)[number], (amount: number) => Text> = {
  edit: (amount) => counted(amount, 'edit'),
  drift: (amount) => counted(amount, 'outside change'),
  rename: (amount) => counted(amount, 'rename'),
  'deferred-read': (amount) => counted(amount, 'postponed read'),
  recurring: (amount) => counted(amount, 'recurring difference'),
  requested: (amount) => counted(amount, 'request'),
};

export function headlineOf(counts: Review['counts'], reasons: Reason[], isPartial: boolean): Text {
  const total = EFFECTS.reduce((sum, effect) => sum + counts[effect], 0);
  if (total === 0) {
    if (isPartial) return say`No changes in the part of the plan that is here.`;
    return counts.import + counts.move + counts.output > 0 ? say`No object changes.` : say`No changes.`;
  }
  const kinds = groupBy(reasons, ({ reason }) => reason);
  const causes = REASONS.flatMap((kind) => (kinds.has(kind) ? [NOUNS[kind](kinds.get(kind)?.length ?? 0)] : []));
  const open = kinds.get(null)?.[0]?.changes.length;
  const from = causes.length > 0 ? say` from ${listed(causes, REASONS.length)}` : [];
  return say`${counted(total, 'change')}${from}${open ? say`; ${open} not explained` : []}.`;
}

export function caveatsOf({ run, configuration }: Scene, reasons: Reason[]): Text[] {
  const [plan] = run.plans;
  const hasEdits = reasons.some(({ reason }) => reason === 'edit');
  const { missingModules } = configuration;
  const deferred = plan?.deferred?.().length;
  return those(
    plan?.errored && say`Planning failed, so this is only part of the plan. faultline diagnose says why.`,
    plan?.cutOff && say`The plan is cut off, so it may change more than this.`,
    !!deferred && say`The plan puts off ${counted(deferred, 'further change')} to a later one.`,
    run.outcome !== 'not-applied' &&
      run.outcome !== 'plan-failed' &&
      say`These files show that the plan has been applied, or begun.`,
    reasons.length > 0 &&
      configuration.declarations().length === 0 &&
      say`The configuration is not in these files, so edits are told by their values alone. Add its directory, or give the saved plan.`,
    reasons.length > 0 &&
      missingModules.length > 0 &&
      say`The source of ${listed(missingModules.map(addressed))} is not in these files, so edits are not followed through it.`,
    hasEdits &&
      plan?.form === 'text' &&
      say`Plan text leaves out most outside changes, which then look like edits. The saved plan tells them apart.`,
    reasons.length > 0 &&
      plan?.form === 'stream' &&
      say`The -json stream holds no values. Give the saved plan, or its show -json.`,
  );
}
