import type { FileSummary, Resource, ResourceSummary, RunSummary } from '../../model/analysis.ts';
import { groupBy, uniqueBy } from '../../model/collections.ts';
import type { EvidenceFile } from '../../model/evidence.ts';
import type { Place } from '../../model/place.ts';
import { STAGES, type Instance, type Recorded, type Run, type Stage } from '../../model/run.ts';
import { say } from '../../model/text.ts';
import type { Scene } from '../../trace/scene.ts';
import { differences } from '../../values/differences.ts';

const OUTCOME_WORDS = {
  'not-applied': 'plan, not applied',
  'plan-failed': 'plan, failed',
  failed: 'apply, failed',
  complete: 'apply, finished',
  unrecorded: 'apply, end not recorded',
} as const satisfies Record<Run['outcome'], string>;

export function summarizeRun({ id, unit, workspace, outcome, timestamp, plans, applies, after }: Run): RunSummary {
  const what = plans.length + applies.length > 0 ? OUTCOME_WORDS[outcome] : after ? 'state' : 'configuration';
  const when = /\d{4}-\d\d-\d\dT\d\d:\d\d/.exec(timestamp ?? '')?.[0].replace('T', ' ');
  const where = unit ?? workspace;
  const label = say`${where === 'default' ? where : { foreign: where }} · ${what}${when ? say` · ${{ time: when }}` : ''}`;
  return { id, label, outcome, timestamp };
}

export function stagesOf({ plans, applies, before, after, nextPlans, diagnostics }: Run): Stage[] {
  const breaches = diagnostics.flatMap((diagnostic) => diagnostic.breaches);
  const spoken: Record<Stage, unknown> = {
    prior: before ?? plans[0],
    planned: plans[0] ?? breaches[0],
    replanned:
      breaches.some(({ check }) => check === 'replan') ||
      applies.some(({ operations }) => operations.some(({ replanned }) => replanned)),
    actual: after ?? breaches.some(({ check }) => check === 'result'),
    next: nextPlans[0],
  };
  return STAGES.filter((stage) => spoken[stage]);
}

type Role = FileSummary['gave'][number];

function rolesIn({ plans, applies, commands, before, after, nextPlans, outcome }: Run): [Place, Role][] {
  const as = (role: Role, ...pieces: ({ place: Place } | undefined)[]) =>
    pieces.flatMap((piece): [Place, Role][] => (piece ? [[piece.place, role]] : []));
  const isAlone = plans.length + applies.length === 0;
  return [
    ...as('the plan', ...plans),
    ...as(
      outcome === 'plan-failed' ? 'the output of the plan' : 'the output of the apply',
      ...applies.filter(({ form }) => form !== 'log'),
    ),
    ...as('the debug log', ...commands, ...applies.filter(({ form }) => form === 'log')),
    ...as(isAlone ? 'the previous state' : 'the state before', before),
    ...as(isAlone ? 'the state' : 'the state after', after),
    ...as('the next plan', ...nextPlans),
  ];
}

export function summarizeFiles(files: readonly EvidenceFile[], scenes: readonly Scene[], shown: Scene): FileSummary[] {
  const roles = scenes.flatMap(({ run }) => rolesIn(run).map(([{ file }, role]) => ({ file, role, run: run.id })));
  const byFile = groupBy(roles, ({ file }) => file);
  const faults = groupBy(shown.configuration.problems, ({ file }) => file);
  return files.map(({ path, format, seems, tool, problems }) => ({
    path,
    format,
    seems,
    tool,
    runs: [...new Set(byFile.get(path)?.map(({ run }) => run))],
    gave: [...new Set(byFile.get(path)?.map(({ role }) => role))],
    problems: [...problems, ...(faults.get(path)?.map(({ message }) => message) ?? [])],
  }));
}

function summarize({ configuration }: Scene, instance: Instance): ResourceSummary {
  const { address, provider, action, progress, inState, tainted, change, drift } = instance;
  return {
    address,
    provider: provider.name,
    action,
    progress,
    inState,
    tainted: tainted || undefined,
    // Legacy providers turn null into empty at every refresh.
    drifted: (drift && differences(drift.before(), drift.after()).length > 0) || undefined,
    movedFrom: change?.movedFrom,
    importing: change?.importing === undefined ? undefined : true,
    reason: change?.reason,
    forcedBy: change?.forcedBy ?? [],
    declared: configuration.declaration(address)?.place,
  };
}

/** The old objects that a create-before-destroy left behind, each an entry of its own. */
function deposedIn({ run }: Scene): Resource[] {
  const [plan] = run.plans;
  const state = run.after ?? run.before;
  const stored = state?.objects.filter(({ deposed }) => deposed) ?? [];
  const entry = ({
    address,
    deposed,
    provider,
  }: {
    address: string;
    deposed?: string;
    provider?: { name: string };
  }) => ({
    address,
    deposed,
    provider: provider?.name ?? run.instances.get(address)?.provider.name ?? '',
    inState: stored.some((found) => found.address === address && found.deposed === deposed),
    forcedBy: [],
  });
  const planned = plan
    ? plan
        .changes()
        .filter(({ deposed }) => deposed)
        .map((change): Resource => ({
          ...entry(change),
          action: change.action,
          stages: {
            prior: { value: change.before(), place: plan.place },
            planned: { value: change.after(), place: plan.place },
          },
        }))
    : [];
  const held = state
    ? stored.map((found): Resource => ({
        ...entry(found),
        action: null,
        stages: { actual: { value: found.value(), place: state.place } },
      }))
    : [];
  return uniqueBy([...planned, ...held], ({ address, deposed }) => `${address} ${deposed}`);
}

export const listResources = (scene: Scene): ResourceSummary[] => [
  ...[...scene.run.instances.values()].map((instance) => summarize(scene, instance)),
  ...deposedIn(scene).map((resource) => ({ ...resource, stages: undefined })),
];

export function resourceIn(scene: Scene, address: string, deposed?: string): Resource | undefined {
  if (deposed) return deposedIn(scene).find((found) => found.address === address && found.deposed === deposed);
  const instance = scene.run.instances.get(address);
  if (!instance) return undefined;
  const place = scene.run.plans[0]?.place;
  const stages = STAGES.flatMap((stage): [Stage, Recorded][] => {
    const recorded = instance.at(stage);
    return recorded ? [[stage, recorded]] : [];
  });
  const drift = instance.drift &&
    place && { saved: { value: instance.drift.before(), place }, refreshed: { value: instance.drift.after(), place } };
  return { ...summarize(scene, instance), stages: Object.fromEntries(stages), drift };
}
