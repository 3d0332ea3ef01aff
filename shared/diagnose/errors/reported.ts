import { blockOf, type Address } from '../../model/address.ts';
import type { Breach, Diagnostic } from '../../model/apply.ts';
import { groupBy, maxBy } from '../../model/collections.ts';
import type { Contrast } from '../../model/finding.ts';
import type { Place } from '../../model/place.ts';
import type { Instance } from '../../model/run.ts';
import { NULL, UNKNOWN, UNRECORDED, valueAt, type Value } from '../../model/value.ts';
import type { Scene } from '../../trace/scene.ts';
import type { FailedCheck } from '../verdict.ts';

const KINDS = {
  plan: 'invalid-plan',
  replan: 'inconsistent-plan',
  function: 'inconsistent-plan',
  result: 'inconsistent-result',
} as const;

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

/** Terraform's errors, as one failure for each attribute of each victim. */
export function failuresOf(scene: Scene): FailedCheck[] {
  const reported = scene.run.diagnostics
    .filter(({ severity }) => severity === 'error')
    .flatMap((error) => breachesIn(error).map((breach) => ({ error, breach: located(scene, error, breach) })));
  const victims = groupBy(reported, ({ breach }) => `${KINDS[breach.check]} ${breach.resource}`);
  return [...victims.values()].flatMap((onVictim) => {
    const siblings = onVictim.map(({ breach }) => breach);
    return [...groupBy(onVictim, ({ breach }) => breach.path[0]).values()].flatMap((group): FailedCheck[] => {
      const breaches = group.map(({ breach }) => breach);
      const [first] = breaches;
      if (!first) return [];
      const { check, resource, path } = first;
      const victim = resource === null ? undefined : scene.run.instances.get(resource);
      const attribute = path.length > 0 ? String(path[0]) : null;
      const errors = [...new Set(group.map(({ error }) => error))];
      const values = breaches.flatMap((breach) => contrastOf(breach, victim));
      return [{ scene, kind: KINDS[check], resource, victim, attribute, breaches, siblings, errors, values }];
    });
  });
}

/** The instance of a block that an error can be about, if that is just one. */
function undoneIn(scene: Scene, block: string, presumed: Address | undefined): Address | null {
  if (presumed !== undefined && presumed !== block && blockOf(presumed) === block) return presumed;
  const all = scene.instancesOf(block);
  const undone = all.filter((address) => (scene.run.instances.get(address)?.progress ?? 'finished') !== 'finished');
  const [only, ...others] = undone.length > 0 ? undone : all;
  return only !== undefined && others.length === 0 ? only : null;
}

/** One level deep. A line further in may set a key of a map, or an argument of a nested block. */
const TOP_ARGUMENT = /^(?: {0,2}|\t)([\w-]+) *=/;

/** A function's error names a line, and so an argument of some instance. */
function located(scene: Scene, { resource, source, presumed, quotation }: Diagnostic, breach: Breach): Breach {
  const line = source?.line;
  if (breach.check !== 'function' || !source || line === undefined) return breach;
  const starts = (place: Place) => place.file.endsWith(source.file) && (place.line ?? 0) <= line;
  const blocks = scene.configuration.declarations().filter(({ place, lastLine }) => starts(place) && line <= lastLine);
  // Many modules have a main.tf, and the error's path is relative to the root.
  const block = maxBy(blocks, ({ place }) => -place.file.length);
  const quoted = quotation?.block && !quotation.block.startsWith('module.') && TOP_ARGUMENT.exec(quotation.code)?.[1];
  if (!block) return { ...breach, resource: resource ?? presumed ?? null, path: quoted ? [quoted] : [] };
  const started = [...block.arguments].filter(([, { place }]) => starts(place));
  const argument = maxBy(started, ([, { place }]) => place.line ?? 0);
  return {
    ...breach,
    resource: resource ?? undoneIn(scene, block.block, presumed),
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
