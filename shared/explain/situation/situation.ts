import { isOnlyWarnings } from '../../diagnose/gaps.ts';
import type { Finding, Setback, Situation } from '../../model/finding.ts';
import type { Run } from '../../model/run.ts';
import { addressed, counted, distinctTexts, listed, named, say, those, type Text } from '../../model/text.ts';
import { writes } from '../../runs/plans.ts';
import type { Scene } from '../../trace/scene.ts';
import { isBlank } from '../../values/compare.ts';
import { differences } from '../../values/differences.ts';
import { planAgain } from '../advice/retry.ts';
import { overwrittenIn } from '../advice/rivalry.ts';
import { setbacksOf } from '../setbacks/setbacks.ts';
import { these, were } from '../wording.ts';
import { pendingIn } from './pending.ts';
import { afterFailure, isRepaired, type Outlook } from './stopped.ts';
import { tallyOf, type Tally } from './tally.ts';

/** Where applying the next plan would take something away, and what. */
function harmsIn(run: Run, findings: readonly Finding[]): Text[] {
  return findings.flatMap(({ kind, cause, resource, origin, victimValues }) => {
    const instance = run.instances.get(resource ?? '');
    const change = instance?.nextChange ?? (run.outcome === 'not-applied' ? instance?.change : undefined);
    if (kind !== 'perpetual-diff' || !change || !resource) return [];
    if (change.action === 'replace')
      return [
        say`It would ${change.keepsOld ? 'forget' : 'destroy'} and recreate ${addressed(resource)}, and so would every plan after it.`,
      ];
    if (cause !== 'contested' || change.action === 'create') return [];
    const parts = victimValues.flatMap(({ from, to }) => differences(from.value, to.value));
    // A plan that only puts back what the apply removed takes nothing away.
    if (parts.length > 0 && parts.every(({ before }) => isBlank(before))) return [];
    const isRemoval = parts.some(({ after }) => after.kind === 'null');
    const where = { ref: { resource, path: victimValues[0]?.path ?? [] } };
    const rival = origin ? addressed(origin.resource) : say`another resource`;
    return [
      isRemoval
        ? say`It would remove from ${where} what ${rival} manages.`
        : say`It would overwrite in ${where} what ${rival} sets.`,
    ];
  });
}

/** A process that is killed says nothing of what it was doing, and saves none of it. */
function underWayIn({ applies, instances }: Run): Text[] {
  const operations = applies.find((apply) => apply.operations.length > 0)?.operations ?? [];
  const open = operations.filter(
    (one) => one.status === 'started' && writes(one) && instances.get(one.address)?.progress === 'unrecorded',
  );
  if (open.length === 0) return [];
  return [
    say`${were([...new Set(open.map(({ address }) => address))])} still being worked on where the output ends.`,
    say`If the run was killed, the state may lack its last changes and its lock may be left: compare the next plan with what really exists before you apply it.`,
  ];
}

function outlookOf(scene: Scene, tally: Tally, findings: readonly Finding[], setbacks: Setback[]): Outlook {
  const { run } = scene;
  const plain = (title: Text, tone: Outlook['tone'], ...sentences: Text[]): Outlook => ({
    title,
    tone,
    sentences,
    commands: [],
  });
  const victims = (kind: Finding['kind']) => [
    ...new Set(findings.flatMap((finding) => (finding.kind === kind && finding.resource) || [])),
  ];
  const harms = distinctTexts(harmsIn(run, findings));
  const [stale, recurring] = [victims('stale-value'), victims('perpetual-diff')];
  const done =
    run.outcome === 'complete'
      ? [
          tally.finished.length > 0
            ? say`The apply finished ${counted(tally.finished.length, 'change')}.`
            : say`The apply finished.`,
          ...overwrittenIn(run, findings),
        ]
      : [];

  if (harms.length > 0)
    return plain(say`Do not apply ${run.nextPlans.length > 0 ? 'the new' : 'this'} plan`, 'harm', ...harms, ...done);
  if (run.outcome === 'plan-failed')
    return plain(say`Plan failed`, 'failed', say`Nothing was applied, and the state is as it was.`);
  if (run.outcome === 'failed' || setbacks.length + tally.failed.length + victims('inconsistent-plan').length > 0)
    return afterFailure(scene, tally, findings, setbacks);
  const isLasting = ({ kind, cause, advice }: Finding) =>
    kind === 'stale-value' && cause !== null && advice.commands.length === 0;
  if (findings.some(isLasting))
    return plain(
      say`Always one apply behind`,
      'attention',
      ...done,
      say`Applying again will not bring ${these(stale)} up to date, and can fail.`,
    );
  if (stale.length > 0) {
    const replaced = stale.filter((address) => {
      const change = run.instances.get(address)?.nextChange;
      return change?.action === 'replace' && !change.keepsOld;
    });
    const sentences = [
      ...done,
      say`${these(stale)} still ${stale.length > 1 ? 'hold' : 'holds'} an old value. One more apply brings ${stale.length > 1 ? 'them' : 'it'} up to date.`,
      ...(replaced.length > 0 ? [say`It will destroy and recreate ${these(replaced)}.`] : []),
    ];
    return { title: say`One apply behind`, tone: 'attention', sentences, commands: planAgain(scene) };
  }
  if (recurring.length > 0)
    return plain(
      say`A change keeps coming back`,
      'attention',
      ...done,
      say`Applying again will not settle ${these(recurring)}.`,
    );
  const checks = run.diagnostics.filter(({ failure }) => failure?.is === 'condition' && failure.of === 'check');
  if (run.outcome === 'complete' && checks.length > 0) {
    const lines = distinctTexts(checks.flatMap(({ source }) => (source ? [say`${{ place: source }}`] : [])));
    const warning = say`An assertion of a check block failed${lines.length > 0 ? say` at ${listed(lines)}` : ''}, which stops nothing.`;
    return plain(say`Applied, with a failed check`, 'attention', ...done, warning);
  }
  const upcoming = [...run.instances.values()].filter(({ nextChange }) => nextChange && writes(nextChange)).length;
  if (run.outcome === 'complete' && upcoming > 0) {
    const outlook = say`The next plan has ${counted(upcoming, 'change')}. Nothing shows that the apply is to blame: look for an edit, a change made outside, or a use of -target.`;
    return plain(say`No fault found`, 'calm', ...done, outlook);
  }
  if (run.outcome === 'complete') return plain(say`Nothing wrong`, 'calm', ...done);
  if (run.outcome === 'not-applied') return plain(say`Not applied yet`, 'calm', pendingIn(run));
  if (run.plans.length + run.applies.length === 0)
    return plain(
      say`No plan or apply to judge`,
      'calm',
      run.after
        ? say`The state holds ${counted(run.instances.size, 'resource')}.`
        : say`These files hold no state, plan or output.`,
    );
  const tolerated = run.applies.flatMap(({ tolerated = [] }) => tolerated.flatMap(({ resource }) => resource ?? []));
  if (isOnlyWarnings(run))
    return plain(
      say`Only a warning`,
      'calm',
      say`The provider of ${these([...new Set(tolerated)])} bent one of Terraform's rules, and Terraform tolerated it.`,
      say`Healthy runs log such warnings too, and there is nothing to fix. It matters only if an error names a resource that reads one of these attributes: then open that error together with this log.`,
    );
  const unfinished = [
    ...underWayIn(run),
    ...those(tally.notStarted.length > 0 && say`${were(tally.notStarted)} not applied.`),
  ];
  return plain(
    say`The end of the apply is not in these files`,
    unfinished.length > 0 ? 'attention' : 'calm',
    say`${counted(tally.finished.length, 'change')} can be seen to have finished.`,
    ...unfinished,
  );
}

/** The options of the logged commands that a new plan needs too. Their values may be secrets. */
function reminders({ commands }: Run): Text[] {
  const options = commands.flatMap(({ args }) =>
    args.flatMap((arg) => /^-(var-file|var|target)(?==|$)/.exec(arg)?.[0] ?? []),
  );
  return options.length > 0
    ? [say`Give the plan the same ${listed([...new Set(options)].map(named))} options as before.`]
    : [];
}

/** The state of things after a run, and whether planning again is safe. */
export function situationOf(scene: Scene, findings: readonly Finding[]): Situation {
  const { run } = scene;
  const tally = tallyOf(run, findings);
  const told = setbacksOf(scene, findings, tally);
  const setbacks = isRepaired(run, tally)
    ? told.map((one) => ({ ...one, advice: [], edits: undefined, commands: [] }))
    : told;
  const outlook = outlookOf(scene, tally, findings, setbacks);
  const plansAgain = outlook.commands.some(({ does }) => does === 'plan');
  return { ...outlook, sentences: [...outlook.sentences, ...(plansAgain ? reminders(run) : [])], setbacks, ...tally };
}
