import type { Breach, Diagnostic } from '../model/apply.ts';
import { groupBy, maxBy } from '../model/collections.ts';
import type { Contrast, Kind } from '../model/finding.ts';
import type { Place } from '../model/place.ts';
import type { Instance } from '../model/run.ts';
import { NULL, UNKNOWN, UNRECORDED, valueAt, type Value } from '../model/value.ts';
import { coreBug } from './causes/core-bug.ts';
import { environment } from './causes/environment.ts';
import { ignoreChanges } from './causes/ignore-changes.ts';
import { changedFile } from './causes/impure-input.ts';
import { inferredMissedUnknown, recordedMissedUnknown } from './causes/missed-unknown.ts';
import { planOverridesConfig } from './causes/plan-overrides-config.ts';
import { providerConfig } from './causes/provider-config.ts';
import { providerResult } from './causes/provider-result.ts';
import { readAfterWrite } from './causes/read-after-write.ts';
import { lateMark } from './causes/sensitivity.ts';
import { unknownAfterApply } from './causes/unknown-after-apply.ts';
import { unknownBlock } from './causes/unknown-block.ts';
import { unstableReplan } from './causes/unstable-replan.ts';
import type { Scene } from './scene.ts';
import { undetermined } from './suspects.ts';
import { nameOf } from './trace/surprises.ts';
import { argumentOf, argumentsOf, type Failure, type Judged, type Verdict } from './verdict.ts';

type Rule = (failure: Failure, known: ReadonlySet<string>) => Verdict[];

const KINDS = {
  plan: 'invalid-plan',
  replan: 'inconsistent-plan',
  function: 'inconsistent-plan',
  result: 'inconsistent-result',
} as const;

/** Causes with evidence of their own, the strongest first. The first rule with a verdict decides. */
const DIRECT: Record<(typeof KINDS)[keyof typeof KINDS], Rule[]> = {
  'invalid-plan': [coreBug, planOverridesConfig],
  'inconsistent-result': [unknownAfterApply, readAfterWrite, coreBug, providerResult],
  'inconsistent-plan': [
    coreBug,
    recordedMissedUnknown,
    unknownBlock,
    lateMark,
    ignoreChanges,
    environment,
    changedFile,
    inferredMissedUnknown,
  ],
};

/** Causes that hold only once nothing else on the same victim explains the breach. */
const RESIDUAL: Rule[] = [providerConfig, unstableReplan];

function firstVerdicts(rules: Rule[], failure: Failure, known: ReadonlySet<string>): Verdict[] {
  for (const rule of rules) {
    const verdicts = rule(failure, known);
    if (verdicts.length > 0) return verdicts;
  }
  return [];
}

/** The origins that these verdicts show to have changed. */
export const changedOrigins = (judged: readonly Judged[]): Set<string> =>
  new Set(
    judged.flatMap(({ verdict }) =>
      verdict.cause === 'missed-unknown' && verdict.origin ? [nameOf(verdict.origin)] : [],
    ),
  );

/** A verdict on each error that Terraform reported. */
export function judgeFailures(scene: Scene): Judged[] {
  const failures = failuresOf(scene);
  const direct = (failure: Failure, known: ReadonlySet<string>) =>
    firstVerdicts(DIRECT[failure.kind as keyof typeof DIRECT], failure, known).map((verdict) => ({
      symptom: failure,
      verdict,
    }));
  const first = new Map(failures.map((failure) => [failure, direct(failure, new Set())]));
  const known = changedOrigins([...first.values()].flat());

  return [...groupBy(failures, ({ kind, resource }) => `${kind} ${resource}`).values()].flatMap((onVictim) => {
    const own = new Map(
      onVictim.map((failure) => [
        failure,
        first.get(failure)?.length || known.size === 0 ? (first.get(failure) ?? []) : direct(failure, known),
      ]),
    );
    const explained = [...own.values()].flat();
    const open = onVictim.filter((failure) => !own.get(failure)?.length);
    const unsettled = open
      .filter((failure) => !follows(failure))
      .map((failure) => ({
        symptom: failure,
        verdict: firstVerdicts(RESIDUAL, failure, known)[0] ?? undetermined(failure),
      }));
    const leaders = [...explained, ...unsettled];
    const following = open.filter(follows).map((failure) => {
      const kin = maxBy(leaders, ({ symptom }) => Number(failure.attribute?.startsWith(symptom.attribute ?? '')));
      return {
        symptom: failure,
        verdict: kin?.verdict ?? firstVerdicts(RESIDUAL, failure, known)[0] ?? undetermined(failure),
      };
    });
    return [...leaders, ...following];
  });
}

/** What the provider computes, or gives up knowing, moves with the victim's arguments: it may be mere fallout. */
function follows(failure: Failure): boolean {
  const isComputed = argumentsOf(failure).length > 0 && !argumentOf(failure);
  return (
    failure.attribute === null || isComputed || failure.breaches.every(({ problem }) => problem === 'became-unknown')
  );
}

/** A flipped action in 0.11 names no attribute, but the second diff says which forced it. */
function breachesIn({ breaches, attempts }: Diagnostic): Breach[] {
  const wasForcing = new Set(attempts?.planned.forcedBy.map(([name]) => name));
  const forcing = new Set(
    attempts?.replanned.forcedBy.flatMap(([name]) =>
      name === undefined || name === 'id' || wasForcing.has(name) ? [] : [name],
    ),
  );
  return breaches.flatMap((breach) =>
    breach.problem === 'action' && attempts && forcing.size > 0
      ? [...forcing].map((name): Breach => ({
          ...breach,
          path: [name],
          problem: 'changed',
          planned: valueAt(attempts.planned.after, [name]),
          found: valueAt(attempts.replanned.after, [name]),
        }))
      : [breach],
  );
}

function failuresOf(scene: Scene): Failure[] {
  const reported = scene.run.diagnostics
    .filter(({ severity }) => severity === 'error')
    .flatMap((error) =>
      breachesIn(error).map((breach) => ({
        error,
        breach: located(scene, error, breach),
      })),
    );
  return [...groupBy(reported, ({ breach }) => `${KINDS[breach.check]} ${breach.resource}`).values()].flatMap(
    (onVictim) => {
      const siblings = onVictim.map(({ breach }) => breach);
      return [...groupBy(onVictim, ({ breach }) => breach.path[0] ?? null)].flatMap(([attribute, group]): Failure[] => {
        const breaches = group.map(({ breach }) => breach);
        const [{ check, resource } = { check: undefined, resource: null }] = breaches;
        if (!check) return [];
        const kind: Kind = KINDS[check];
        const victim = resource === null ? undefined : scene.run.instances.get(resource);
        const errors = [...new Set(group.map(({ error }) => error))];
        const values = breaches.flatMap((breach) => contrastOf(breach, victim));
        return [
          {
            scene,
            kind,
            resource,
            victim,
            attribute: attribute === null ? null : String(attribute),
            breaches,
            siblings,
            errors,
            values,
          },
        ];
      });
    },
  );
}

/** A function's error names a line. That is an argument, and an instance if the block there has just one. */
function located(scene: Scene, { resource, source }: Diagnostic, breach: Breach): Breach {
  const line = source?.line;
  if (breach.check !== 'function' || !source || line === undefined) return breach;
  const starts = (place: Place) => place.file.endsWith(source.file) && (place.line ?? 0) <= line;
  const block = scene.configuration.declarations().find(({ place, lastLine }) => starts(place) && line <= lastLine);
  const [only, ...others] = block ? scene.instancesOf(block.block) : [];
  const argument = maxBy(
    [...(block?.arguments ?? [])].filter(([, { place }]) => starts(place)),
    ([, { place }]) => place.line ?? 0,
  );
  return {
    ...breach,
    resource: resource ?? (only && others.length === 0 ? only : null),
    path: argument ? [argument[0]] : [],
  };
}

function contrastOf(
  { check, resource, path, problem, planned, found }: Breach,
  victim: Instance | undefined,
): Contrast[] {
  if ((path.length === 0 || check === 'function') && !planned && !found) return [];
  const later = check === 'result' ? 'actual' : 'replanned';
  const recorded = (stage: 'planned' | typeof later): Value =>
    valueAt(victim?.at(stage)?.value ?? UNRECORDED, path) ?? NULL;
  const quoted = (value: Value | undefined, stage: 'planned' | typeof later) =>
    value && value.kind !== 'unrecorded' ? value : recorded(stage);
  const was = problem === 'appeared' && path.length > 0 ? NULL : quoted(planned, 'planned');
  const now =
    problem === 'became-unknown' || problem === 'still-unknown'
      ? UNKNOWN
      : problem === 'vanished'
        ? NULL
        : quoted(found, later);
  const hide = (value: Value) => (problem === 'sensitive' ? { ...value, sensitive: true } : value);
  if (check === 'plan')
    return [
      {
        resource,
        path,
        from: { stage: 'configured', value: found ?? NULL },
        to: { stage: 'planned', value: hide(was) },
      },
    ];
  return [{ resource, path, from: { stage: 'planned', value: hide(was) }, to: { stage: later, value: hide(now) } }];
}
