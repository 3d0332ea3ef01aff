import type { Address } from '../model/address.ts';
import { distinctCommands, terraform, type Command } from '../model/command.ts';
import type { Finding, Situation } from '../model/finding.ts';
import type { Run } from '../model/run.ts';
import { addressed, counted, distinctTexts, listed, named, say, those, type Text } from '../model/text.ts';
import { writes } from '../runs/plans.ts';
import { standingIn } from '../runs/states.ts';
import { differences } from '../values/differences.ts';
import { planAgain, planOnly } from './advice/remedies.ts';
import { badResultsIn, tallyOf, type Tally } from './tally.ts';

type Outlook = Omit<Situation, keyof Tally>;

const these = (addresses: readonly Address[]) => listed(addresses.map(addressed));
const were = (addresses: readonly Address[]) => say`${these(addresses)} ${addresses.length > 1 ? 'were' : 'was'}`;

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
    const isRemoval = victimValues.some(({ from, to }) =>
      differences(from.value, to.value).some(({ after }) => after.kind === 'null'),
    );
    const where = { ref: { resource, path: victimValues[0]?.path ?? [] } };
    const rival = origin ? addressed(origin.resource) : say`another resource`;
    return [
      isRemoval
        ? say`It would remove from ${where} what ${rival} manages.`
        : say`It would overwrite in ${where} what ${rival} sets.`,
    ];
  });
}

function afterFailure(run: Run, tally: Tally, findings: readonly Finding[]): Outlook {
  const { finished, failed, notStarted, destroyed, tainted, untracked } = tally;
  const { tool } = run;
  // One left over from an earlier run must not be pushed over the newer state.
  const isRescued = /(^|\/)errored\.tfstate$/.test(run.after?.place.file ?? '');
  const unsaved = isRescued || run.diagnostics.some(({ summary }) => /Failed to (save|persist) state/i.test(summary));
  const doubtful = new Set<string | null>([...tainted, ...untracked]);
  const [harmed, badResults] = [new Set([...destroyed, ...doubtful]), badResultsIn(findings)];
  const merelyFailed = failed.filter((address) => !harmed.has(address));
  const madeAnyway = merelyFailed.filter((address) => badResults.has(address));
  const unapplied = merelyFailed.filter((address) => !badResults.has(address));
  const sentences = those(
    destroyed.length > 0 && say`${were(destroyed)} destroyed and not recreated.`,
    tainted.length > 0 &&
      say`${were(tainted)} left tainted: the next apply would destroy and recreate ${tainted.length > 1 ? 'them' : 'it'}.`,
    untracked.length > 0 && say`${these(untracked)} may exist without being in the state.`,
    madeAnyway.length > 0 && say`${were(madeAnyway)} changed, with another result than planned.`,
    unapplied.length > 0 && say`${were(unapplied)} not applied.`,
    finished.length > 0 && say`${counted(finished.length, failed.length > 0 ? 'other change' : 'change')} finished.`,
    notStarted.length > 0 && say`${counted(notStarted.length, 'change')} never started.`,
  );
  const stopped = (tone: Outlook['tone'], outlook: Text, commands: Command[]): Outlook => ({
    title: say`Apply stopped`,
    tone,
    sentences: [...sentences, outlook],
    commands,
  });

  if (unsaved)
    return stopped(
      'harm',
      say`The state was not saved. Push it before anything else, or the next apply will create these again.`,
      [terraform(tool, 'push', say`state push errored.tfstate`)],
    );
  const { after } = run;
  const isRepaired =
    after &&
    run.superseded &&
    failed.length > 0 &&
    failed.every((address) => {
      const change = run.instances.get(address)?.change;
      return change && standingIn(after, change) === 'after';
    });
  if (isRepaired)
    return stopped('attention', say`The state shows that a later apply has made these changes since.`, []);
  const saved = after ? 'The state was saved. ' : '';
  if (tainted.length + untracked.length > 0) {
    const own = findings.filter(({ resource }) => doubtful.has(resource)).flatMap(({ advice }) => advice.commands);
    const repairs = own.filter(({ does }) => does !== 'plan');
    return stopped('harm', say`${saved}Do not simply apply again: check ${these([...tainted, ...untracked])} first.`, [
      ...distinctCommands(repairs),
      planOnly(tool),
    ]);
  }
  if (findings.length === 0)
    return stopped('failed', say`${saved}None of its errors is about an inconsistent plan or result.`, []);
  if (findings.some(({ advice }) => !advice.commands.some(({ does }) => does === 'apply'))) {
    return stopped(
      'failed',
      say`${saved}Planning again is safe, but the error can come back until its cause is dealt with.`,
      [planOnly(tool)],
    );
  }
  const certainty = findings.every(({ cause }) => cause) ? 'should recover it' : 'usually recovers this';
  return stopped(
    'failed',
    say`${saved}A new plan ${certainty}; the old one is stale. Read it before you apply it.`,
    planAgain(tool),
  );
}

function outlookOf(run: Run, tally: Tally, findings: readonly Finding[]): Outlook {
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
  const pending = [...run.instances.values()].filter(({ change }) => change && writes(change)).length;
  const done =
    run.outcome === 'complete'
      ? [
          tally.finished.length > 0
            ? say`The apply finished ${counted(tally.finished.length, 'change')}.`
            : say`The apply finished.`,
        ]
      : [];

  if (harms.length > 0)
    return plain(say`Do not apply ${run.nextPlans.length > 0 ? 'the new' : 'this'} plan`, 'harm', ...harms, ...done);
  if (run.outcome === 'plan-failed')
    return plain(say`Plan failed`, 'failed', say`Nothing was applied, and the state is as it was.`);
  if (run.outcome === 'failed' || tally.failed.length + victims('inconsistent-plan').length > 0)
    return afterFailure(run, tally, findings);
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
    return { title: say`One apply behind`, tone: 'attention', sentences, commands: planAgain(run.tool) };
  }
  if (recurring.length > 0)
    return plain(
      say`A change keeps coming back`,
      'attention',
      ...done,
      say`Applying again will not settle ${these(recurring)}.`,
    );
  const upcoming = [...run.instances.values()].filter(({ nextChange }) => nextChange && writes(nextChange)).length;
  if (run.outcome === 'complete' && upcoming > 0) {
    const outlook = say`The next plan has ${counted(upcoming, 'change')}. Nothing shows that the apply is to blame: look for an edit, a change made outside, or a use of -target.`;
    return plain(say`No fault found`, 'calm', ...done, outlook);
  }
  if (run.outcome === 'complete') return plain(say`Nothing wrong`, 'calm', ...done);
  if (run.outcome === 'not-applied')
    return plain(
      say`Not applied yet`,
      'calm',
      pending > 0
        ? say`The plan has ${counted(pending, 'change')}, and these files show no apply of it.`
        : say`The plan has no changes.`,
    );
  if (run.plans.length + run.applies.length === 0)
    return plain(
      say`No plan or apply to judge`,
      'calm',
      run.after
        ? say`The state holds ${counted(run.instances.size, 'resource')}.`
        : say`These files hold no state, plan or output.`,
    );
  const unfinished = tally.notStarted.length > 0 ? [say`${were(tally.notStarted)} not applied.`] : [];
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
export function situationOf(run: Run, findings: readonly Finding[]): Situation {
  const tally = tallyOf(run, findings);
  const outlook = outlookOf(run, tally, findings);
  const plansAgain = outlook.commands.some(({ does }) => does === 'plan');
  return { ...outlook, sentences: [...outlook.sentences, ...(plansAgain ? reminders(run) : [])], ...tally };
}
