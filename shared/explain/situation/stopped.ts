// The state of things after a command that failed.
import { showsApply } from '../../formats/failures/read.ts';
import type { Address } from '../../model/address.ts';
import { distinctCommands, terraform, type Command } from '../../model/command.ts';
import type { Finding, Setback, Situation } from '../../model/finding.ts';
import type { Run } from '../../model/run.ts';
import { counted, say, those, type Text } from '../../model/text.ts';
import { refusesErrored } from '../../runs/applies.ts';
import { writes } from '../../runs/plans.ts';
import { near } from '../../runs/standing.ts';
import { objectFor, standingIn } from '../../runs/states.ts';
import type { Scene } from '../../trace/scene.ts';
import { planAgain, planOnly } from '../advice/retry.ts';
import { interruptionOf } from '../setbacks/incidents.ts';
import { these, were } from '../wording.ts';
import { badResultsIn, type Tally } from './tally.ts';

export type Outlook = Omit<Situation, keyof Tally | 'setbacks'>;

/** A later state in which every failed change is made. A retry plans anew, so it may store other values than were planned. */
export function isRepaired({ after, later, superseded, instances }: Run, { failed }: Tally): boolean {
  const state = later ?? (superseded ? after : undefined);
  const isMade = (address: Address) => {
    const change = instances.get(address)?.change;
    if (!after || !state || !change) return false;
    const [left, held] = [objectFor(after, address), objectFor(state, address)];
    if (held?.tainted) return false;
    const standing = standingIn(state, change);
    if (state === after || !held) return standing === 'after';
    return !left || (standing !== 'before' && !near(left.value(), held.value()));
  };
  return failed.length > 0 && failed.every(isMade);
}

export const REPAIRED: Text = say`A later apply has got past it, so there is nothing to retry.`;

function progressOf(tally: Tally, findings: readonly Finding[], setbacks: Setback[]): Text[] {
  const { finished, failed, notStarted, destroyed, tainted, untracked } = tally;
  const [harmed, badResults] = [new Set([...destroyed, ...tainted, ...untracked]), badResultsIn(findings)];
  const setBack = new Set(setbacks.flatMap(({ resources }) => resources));
  const fates = { bad: [] as Address[], failed: [] as Address[], unapplied: [] as Address[] };
  for (const address of failed.filter((one) => !harmed.has(one)))
    fates[badResults.has(address) ? 'bad' : setBack.has(address) ? 'failed' : 'unapplied'].push(address);
  return those(
    destroyed.length > 0 && say`${were(destroyed)} destroyed and not recreated.`,
    tainted.length > 0 &&
      say`${were(tainted)} left tainted: the next apply would destroy and recreate ${tainted.length > 1 ? 'them' : 'it'}.`,
    untracked.length > 0 && say`${these(untracked)} may exist without being in the state.`,
    fates.bad.length > 0 && say`${were(fates.bad)} changed, with another result than planned.`,
    fates.unapplied.length > 0 && say`${were(fates.unapplied)} not applied.`,
    fates.failed.length > 0 && say`${these(fates.failed)} failed.`,
    finished.length > 0 && say`${counted(finished.length, failed.length > 0 ? 'other change' : 'change')} finished.`,
    notStarted.length > 0 && say`${counted(notStarted.length, 'change')} never started.`,
  );
}

/** An error alone does not say whether it ended a plan or an apply. */
function withoutWork(scene: Scene, setbacks: Setback[]): Outlook | undefined {
  const { applies, diagnostics, instances } = scene.run;
  const isOfApply = (address: Address) => instances.get(address)?.change !== undefined;
  const hasWorked =
    applies.some(({ operations }) => operations.some(writes)) ||
    diagnostics.some(showsApply) ||
    setbacks.some(({ is, resources }) => is === 'exists' || resources.some(isOfApply));
  if (hasWorked) return undefined;
  const refused = (title: Text, sentence: Text): Outlook => ({
    ...{ title, tone: 'failed', sentences: [sentence] },
    commands: [planOnly(scene)],
  });
  const isRefusedBy = (kind: 'lock' | 'stale-plan') =>
    diagnostics.some(({ failure }) => failure?.is === kind && (failure.is !== 'lock' || failure.during === 'acquire'));
  if (isRefusedBy('lock')) return refused(say`Stopped at the state lock`, say`Nothing was applied.`);
  if (isRefusedBy('stale-plan'))
    return refused(
      say`The saved plan is ${diagnostics.some(refusesErrored) ? 'incomplete' : 'stale'}`,
      say`It was refused, and nothing was applied.`,
    );
  return refused(say`Run failed`, say`These files show no change being started.`);
}

export function afterFailure(scene: Scene, tally: Tally, findings: readonly Finding[], setbacks: Setback[]): Outlook {
  const { run } = scene;
  const { tainted, untracked } = tally;
  const progress = progressOf(tally, findings, setbacks);
  const stopped = (tone: Outlook['tone'], outlook: Text[], commands: Command[]): Outlook => ({
    title: say`Apply stopped`,
    tone,
    sentences: [...(progress.length > 0 ? progress : [say`These files show no change that finished.`]), ...outlook],
    commands,
  });

  // One left over from an earlier run must not be pushed over the newer state.
  const isRescued = /(^|\/)errored\.tfstate$/.test(run.after?.place.file ?? '');
  if (isRescued || setbacks.some(({ is }) => is === 'unsaved'))
    return stopped(
      'harm',
      [say`The state was not saved. Push it before you plan or apply, or these changes will be made again.`],
      [terraform(run.tool, 'push', say`state push errored.tfstate`)],
    );
  if (isRepaired(run, tally)) {
    const place = { file: (run.later ?? run.after)?.place.file ?? '' };
    const sentences = [
      say`This apply stopped at ${these(tally.failed)}, but a later state, ${{ place }}, has ${tally.failed.length > 1 ? 'them' : 'it'} in place.`,
      say`There is nothing to retry.`,
    ];
    return { title: say`Recovered since`, tone: 'attention', sentences, commands: [] };
  }
  const idle = findings.length === 0 && tally.finished.length === 0 && withoutWork(scene, setbacks);
  if (idle) return idle;

  const saved = those(run.after && interruptionOf(run) !== 'twice' && say`The state was saved.`);
  const doubtful = [...tainted, ...untracked];
  if (doubtful.length > 0) {
    const isDoubtful = new Set<Address | null>(doubtful);
    const own = findings.filter(({ resource }) => isDoubtful.has(resource)).flatMap(({ advice }) => advice.commands);
    const repairs = own.filter(({ does }) => does === 'untaint' || does === 'import');
    return stopped(
      'harm',
      [...saved, say`Do not simply apply again: check ${these(doubtful)} first.`],
      [...distinctCommands(repairs), planOnly(scene)],
    );
  }
  if (findings.length === 0) return stopped(tally.destroyed.length > 0 ? 'harm' : 'failed', saved, [planOnly(scene)]);
  if (setbacks.length > 0 || findings.some(({ advice }) => !advice.commands.some(({ does }) => does === 'apply'))) {
    const outlook = say`Planning again is safe, but the error can come back until its cause is dealt with.`;
    return stopped('failed', [...saved, outlook], [planOnly(scene)]);
  }
  const certainty = findings.every(({ cause }) => cause) ? 'should recover it' : 'usually recovers this';
  const outlook = say`A new plan ${certainty}; the old one is stale. Read it before you apply it.`;
  return stopped('failed', [...saved, outlook], planAgain(scene));
}
