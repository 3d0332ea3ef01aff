import type { Finding, Situation } from '../model/finding.ts';
import { formatPath } from '../model/path.ts';
import type { Run } from '../model/run.ts';
import { count, enumerate } from '../model/words.ts';
import { commandOf } from '../model/tool.ts';
import { writes } from '../runs/plans.ts';
import { standingIn } from '../runs/states.ts';
import { differences } from '../values/differences.ts';
import { planAgain } from './advice/remedies.ts';
import { badResultsIn, tallyOf, type Tally } from './tally.ts';

type Outlook = Omit<Situation, keyof Tally>;

const were = (names: readonly string[]) => `${enumerate(names)} ${names.length > 1 ? 'were' : 'was'}`;

/** Where applying the next plan would take something away, and what. */
function harmsIn(run: Run, findings: readonly Finding[]): string[] {
  return findings.flatMap(({ kind, cause, resource, origin, victimValues }) => {
    const instance = run.instances.get(resource ?? '');
    const change = instance?.nextChange ?? (run.outcome === 'not-applied' ? instance?.change : undefined);
    if (kind !== 'perpetual-diff' || !change) return [];
    if (change.action === 'replace')
      return [`It would destroy and recreate ${resource}, and so would every plan after it.`];
    if (cause !== 'contested' || change.action === 'create') return [];
    const isRemoval = victimValues.some(({ from, to }) =>
      differences(from.value, to.value).some(({ after }) => after.kind === 'null'),
    );
    const where = `${resource}.${formatPath(victimValues[0]?.path ?? [])}`;
    return [
      isRemoval
        ? `It would remove from ${where} what ${origin?.resource} manages.`
        : `It would overwrite in ${where} what ${origin?.resource} sets.`,
    ];
  });
}

function afterFailure(run: Run, tally: Tally, findings: readonly Finding[]): Outlook {
  const { finished, failed, notStarted, destroyed, tainted, untracked } = tally;
  const command = commandOf(run.tool);
  // One left over from an earlier run must not be pushed over the newer state.
  const isRescued = /(^|\/)errored\.tfstate$/.test(run.after?.place.file ?? '');
  const unsaved = isRescued || run.diagnostics.some(({ summary }) => /Failed to (save|persist) state/i.test(summary));
  const doubtful = new Set<string | null>([...tainted, ...untracked]);
  const [harmed, badResults] = [new Set([...destroyed, ...doubtful]), badResultsIn(findings)];
  const merelyFailed = failed.filter((address) => !harmed.has(address));
  const madeAnyway = merelyFailed.filter((address) => badResults.has(address));
  const unapplied = merelyFailed.filter((address) => !badResults.has(address));
  const sentences = [
    destroyed.length > 0 && `${were(destroyed)} destroyed and not recreated.`,
    tainted.length > 0 &&
      `${were(tainted)} left tainted: the next apply would destroy and recreate ${tainted.length > 1 ? 'them' : 'it'}.`,
    untracked.length > 0 && `${enumerate(untracked)} may exist without being in the state.`,
    madeAnyway.length > 0 && `${were(madeAnyway)} changed, with another result than planned.`,
    unapplied.length > 0 && `${were(unapplied)} not applied.`,
    finished.length > 0 && `${count(finished.length, failed.length > 0 ? 'other change' : 'change')} finished.`,
    notStarted.length > 0 && `${count(notStarted.length, 'change')} never started.`,
  ].filter((sentence) => typeof sentence === 'string');
  const stopped = (tone: Outlook['tone'], outlook: string, commands: string[]): Outlook => ({
    title: 'Apply stopped',
    tone,
    sentences: [...sentences, outlook],
    commands,
  });

  if (unsaved)
    return stopped(
      'harm',
      'The state was not saved. Push it before anything else, or the next apply will create these again.',
      [`${command} state push errored.tfstate`],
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
  if (isRepaired) return stopped('attention', 'The state shows that a later apply has made these changes since.', []);
  const saved = after ? 'The state was saved. ' : '';
  if (tainted.length + untracked.length > 0) {
    const own = findings.filter(({ resource }) => doubtful.has(resource)).flatMap(({ advice }) => advice.commands);
    const repairs = own.filter((line) => line !== `${command} plan`);
    return stopped('harm', `${saved}Do not simply apply again: check ${enumerate([...tainted, ...untracked])} first.`, [
      ...new Set(repairs),
      `${command} plan`,
    ]);
  }
  if (findings.length === 0)
    return stopped('failed', `${saved}None of its errors is about an inconsistent plan or result.`, []);
  if (findings.some(({ advice }) => advice.commands.join() !== planAgain(command).join())) {
    return stopped(
      'failed',
      `${saved}Planning again is safe, but the error can come back until its cause is dealt with.`,
      [`${command} plan`],
    );
  }
  const certainty = findings.every(({ cause }) => cause) ? 'should recover it' : 'usually recovers this';
  return stopped(
    'failed',
    `${saved}A new plan ${certainty}; the old one is stale. Read it before you apply it.`,
    planAgain(command),
  );
}

function outlookOf(run: Run, tally: Tally, findings: readonly Finding[]): Outlook {
  const plain = (title: string, tone: Outlook['tone'], ...sentences: string[]): Outlook => ({
    title,
    tone,
    sentences,
    commands: [],
  });
  const victims = (kind: Finding['kind']) => [
    ...new Set(findings.flatMap((finding) => (finding.kind === kind && finding.resource) || [])),
  ];
  const harms = [...new Set(harmsIn(run, findings))];
  const [stale, recurring] = [victims('stale-value'), victims('perpetual-diff')];
  const pending = [...run.instances.values()].filter(({ change }) => change && writes(change)).length;
  const done =
    run.outcome === 'complete'
      ? [
          tally.finished.length > 0
            ? `The apply finished ${count(tally.finished.length, 'change')}.`
            : 'The apply finished.',
        ]
      : [];

  if (harms.length > 0)
    return plain(`Do not apply ${run.nextPlans.length > 0 ? 'the new' : 'this'} plan`, 'harm', ...harms, ...done);
  if (run.outcome === 'plan-failed')
    return plain('Plan failed', 'failed', 'Nothing was applied, and the state is as it was.');
  if (run.outcome === 'failed' || tally.failed.length + victims('inconsistent-plan').length > 0)
    return afterFailure(run, tally, findings);
  if (stale.length > 0) {
    const replaced = stale.filter((address) => run.instances.get(address)?.nextChange?.action === 'replace');
    const sentences = [
      ...done,
      `${enumerate(stale)} still ${stale.length > 1 ? 'hold' : 'holds'} an old value. One more apply brings ${stale.length > 1 ? 'them' : 'it'} up to date.`,
      ...(replaced.length > 0 ? [`It will destroy and recreate ${enumerate(replaced)}.`] : []),
    ];
    return { title: 'One apply behind', tone: 'attention', sentences, commands: planAgain(commandOf(run.tool)) };
  }
  if (recurring.length > 0)
    return plain(
      'A change keeps coming back',
      'attention',
      ...done,
      `Applying again will not settle ${enumerate(recurring)}.`,
    );
  const upcoming = [...run.instances.values()].filter(({ nextChange }) => nextChange && writes(nextChange)).length;
  if (run.outcome === 'complete' && upcoming > 0) {
    const outlook = `The next plan has ${count(upcoming, 'change')}. Nothing shows that the apply is to blame: look for an edit, a change made outside, or a use of -target.`;
    return plain('No fault found', 'calm', ...done, outlook);
  }
  if (run.outcome === 'complete') return plain('Nothing wrong', 'calm', ...done);
  if (run.outcome === 'not-applied')
    return plain(
      'Not applied yet',
      'calm',
      pending > 0
        ? `The plan has ${count(pending, 'change')}, and these files show no apply of it.`
        : 'The plan has no changes.',
    );
  if (run.plans.length + run.applies.length === 0)
    return plain(
      'No plan or apply to judge',
      'calm',
      run.after
        ? `The state holds ${count(run.instances.size, 'resource')}.`
        : 'These files hold no state, plan or output.',
    );
  const unfinished = tally.notStarted.length > 0 ? [`${were(tally.notStarted)} not applied.`] : [];
  return plain(
    'The end of the apply is not in these files',
    unfinished.length > 0 ? 'attention' : 'calm',
    `${count(tally.finished.length, 'change')} can be seen to have finished.`,
    ...unfinished,
  );
}

/** The options of the logged commands that a new plan needs too. Their values may be secrets. */
function reminders({ commands }: Run): string[] {
  const options = commands.flatMap(({ args }) =>
    args.flatMap((arg) => /^-(var-file|var|target)(?==|$)/.exec(arg)?.[0] ?? []),
  );
  return options.length > 0 ? [`Give the plan the same ${enumerate([...new Set(options)])} options as before.`] : [];
}

/** The state of things after a run, and whether planning again is safe. */
export function situationOf(run: Run, findings: readonly Finding[]): Situation {
  const tally = tallyOf(run, findings);
  const outlook = outlookOf(run, tally, findings);
  const plansAgain = outlook.commands.some((command) => / plan\b/.test(command));
  return { ...outlook, sentences: [...outlook.sentences, ...(plansAgain ? reminders(run) : [])], ...tally };
}
