import { staleValues } from '../diagnose/causes/stale-value.ts';
import { changedOrigins, judgeFailures } from '../diagnose/errors/failures.ts';
import { judgeUnreported } from '../diagnose/errors/unreported.ts';
import { gapsIn } from '../diagnose/gaps.ts';
import type { Memory } from '../diagnose/memory.ts';
import { foreseePlan, judgePlan } from '../diagnose/plans/judge.ts';
import { judgeRecurrences } from '../diagnose/recurrences/recurrences.ts';
import { risksOf } from '../diagnose/risks/risks.ts';
import { groupBy, memoize, uniqueBy } from '../model/collections.ts';
import type { Finding } from '../model/finding.ts';
import { Refusal } from '../model/limits.ts';
import { reviewOf } from '../review/review.ts';
import { outputsOf } from '../runs/outputs.ts';
import { paceIfSlow, timelineOf } from '../timeline/timeline.ts';
import { providerOf } from '../trace/providers.ts';
import { scenesOf, type RootedEvidence } from '../trace/roots.ts';
import type { Scene } from '../trace/scene.ts';
import { withoutRetry } from './advice/retry.ts';
import type { InvestigateOptions, Investigation } from './investigation.ts';
import { findingsOf } from './overview/findings.ts';
import { listResources, resourceIn, stagesOf, summarizeFiles, summarizeRun } from './overview/inventory.ts';
import { noticesOf } from './overview/notices.ts';
import { planFindings } from './plans/findings.ts';
import { brokenState, RESTORE_FIRST } from './situation/broken-state.ts';
import { withPreview } from './situation/preview.ts';
import { isRepaired, REPAIRED } from './situation/stopped.ts';
import { tallyOf } from './situation/tally.ts';
import { inUnit, situationAcross, unitOf } from './situation/units.ts';
import { withUnread } from './situation/unread.ts';

function diagnose(scene: Scene, memory?: Memory): Finding[] {
  const failures = [...judgeFailures(scene), ...judgeUnreported(scene)];
  const stale = staleValues(scene, changedOrigins(failures));
  return [
    ...planFindings(scene, judgePlan(scene)),
    ...findingsOf([...failures, ...stale, ...judgeRecurrences(scene, stale, memory)]),
  ];
}

const withStatesAlone = (evidence: RootedEvidence): RootedEvidence => ({
  ...evidence,
  files: evidence.files.map((file) => ({ ...file, pieces: file.pieces.filter(({ is }) => is === 'state') })),
});

/** Sorts the evidence into runs, and diagnoses each. */
export function investigate(
  evidence: RootedEvidence,
  { run: wanted, prefer, memory }: InvestigateOptions = {},
): Investigation {
  const scenes = scenesOf(prefer === 'configuration' ? withStatesAlone(evidence) : evidence);
  // States that fit no plan or apply are left-overs, unless there is nothing else.
  const hasCommand = ({ run }: Scene) => run.plans.length + run.applies.length > 0;
  const brokenIn = memoize((scene: Scene) => brokenState(scene, evidence.files));
  const findingsIn = memoize((scene: Scene) => {
    const found = hasCommand(scene) || !scenes.some(hasCommand) ? diagnose(scene, memory) : [];
    const instead = brokenIn(scene) ? RESTORE_FIRST : isRepaired(scene.run, tallyOf(scene.run, found)) && REPAIRED;
    return found.map((one) => inUnit(scene.run, instead ? withoutRetry(one, instead) : one));
  });
  const isPreferred = (one: Scene) => (prefer ? one.run.outcome === 'not-applied' : findingsIn(one).length > 0);
  // An apply that was refused at once did nothing that ties it to its plan, which may then seem to be the later run.
  const lastFailed = (some: Scene[]) =>
    [some.findLast(({ run }) => run.applies.length > 0)].find((one) => one?.run.outcome === 'failed');
  const chosenOf = (some: Scene[]) => some.findLast(isPreferred) ?? lastFailed(some) ?? some.at(-1);
  const units = [...groupBy(scenes.filter(hasCommand), ({ run }) => unitOf(run)).values()].flatMap(
    (some) => chosenOf(some) ?? [],
  );
  const hasFailed = ({ run }: Scene) => run.outcome === 'failed' || run.outcome === 'plan-failed';
  const first = units.length > 1 ? (units.find(isPreferred) ?? units.find(hasFailed)) : undefined;
  const scene = wanted === undefined ? (first ?? chosenOf(scenes)) : scenes.find(({ run }) => run.id === wanted);
  if (!scene) throw new Refusal(`there is no run ${wanted}: ${evidence.name} holds runs 1 to ${scenes.length}`);

  const { run } = scene;
  const others = scenes.filter((other) => other !== scene).reverse();
  const peers = units.includes(scene) ? units : [];
  const told = (one: Scene) =>
    one === scene || peers.includes(one)
      ? findingsIn(one)
      : findingsIn(one).map((found) => ({ ...found, elsewhere: true }));
  const findings = uniqueBy([...peers, scene, ...others].flatMap(told), ({ id }) => id);
  const examined = (one: Scene) => ({ scene: one, findings: findingsIn(one), broken: brokenIn(one) });
  const broken = brokenIn(scene);
  const providers = uniqueBy(run.instances.values(), ({ provider }) => provider.name).map(({ address }) =>
    providerOf(scene, address),
  );
  const risksIn = memoize((one: Scene) => (one.run.outcome === 'not-applied' ? risksOf(one, memory) : []));
  const reviewIn = memoize((one: Scene) => (one.run.plans.length > 0 ? reviewOf(one) : undefined));
  const overview = {
    name: evidence.name,
    run: summarizeRun(run),
    runs: scenes.map((one) => summarizeRun(one.run)),
    tool: run.tool,
    providers: uniqueBy([...providers, ...run.providers], ({ name }) => name),
    stages: stagesOf(run),
    situation: withUnread(
      withPreview(situationAcross(examined(scene), peers.map(examined)), run, () => reviewIn(scene)),
      evidence.files,
      run,
    ),
    findings,
    notices: noticesOf(scene, findingsIn(scene)),
    missing: gapsIn(scene, evidence.files),
    pace: paceIfSlow(scene),
    outputs: outputsOf(run),
    // Last, since a damaged file shows some problems only as it is decoded.
    files: summarizeFiles(
      evidence.files.map((file) => (file.path === broken?.path ? broken : file)),
      scenes,
      scene,
    ),
  };
  return {
    evidence,
    scene,
    scenes,
    overview,
    timeline: memoize(() => timelineOf(scene)),
    foreseen: () => planFindings(scene, foreseePlan(scene)),
    resources: memoize(() => listResources(scene)),
    resource: (address, deposed) =>
      [scene, ...others].map((one) => resourceIn(one, address, deposed)).find((found) => found),
    risks: (one = scene) => risksIn(one),
    review: (one = scene) => reviewIn(one),
  };
}
