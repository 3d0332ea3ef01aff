import { compare, fits } from '../diff/compare.ts';
import { differences } from '../diff/differences.ts';
import { equivalence } from '../diff/equivalence.ts';
import { writes } from '../diff/runs/plans.ts';
import { changedAttributes, near } from '../diff/runs/standing.ts';
import { attributeAt } from '../diff/stages.ts';
import { blockOf } from '../model/address.ts';
import { groupBy } from '../model/collections.ts';
import { formatRef } from '../model/finding.ts';
import type { Change } from '../model/plan.ts';
import type { Instance } from '../model/run.ts';
import { child, children, hasSensitive, hasUnknown, NULL, UNRECORDED, type Value } from '../model/value.ts';
import { contested } from './causes/contested.ts';
import { deferredRead } from './causes/deferred-read.ts';
import { everNewValue } from './causes/impure-input.ts';
import { normalized } from './causes/normalized.ts';
import { notPersisted } from './causes/not-persisted.ts';
import { providerConfig } from './causes/provider-config.ts';
import { reordered } from './causes/reordered.ts';
import { restlessMark } from './causes/sensitivity.ts';
import type { Memory } from './investigation.ts';
import type { Scene } from './scene.ts';
import { argumentOf, type Judged, type Recurrence, type Verdict } from './verdict.ts';

/** What a change is about: what forces a replacement, or all that an update touches, marks included. */
function editsOf(change: Change): { name: string | null; before: Value; after: Value }[] {
  if (change.action === 'create') return [{ name: null, before: NULL, after: change.after() }];
  const edits = changedAttributes(change);
  const forcing = edits.filter(({ name }) => change.forcedBy.some(([step]) => step === name));
  if (edits.length > 0) return change.action === 'replace' && forcing.length > 0 ? forcing : edits;
  return children(change.after())
    .map(([name, after]) => ({ name: String(name), before: child(change.before(), name) ?? NULL, after }))
    .filter(({ before, after }) => hasSensitive(before) !== hasSensitive(after));
}

function recurrencesIn(
  scene: Scene,
  victim: Instance,
  change: Change | undefined,
  stage: 'planned' | 'next',
): Recurrence[] {
  if (!change || !['create', 'update', 'replace'].includes(change.action)) return [];
  const resource = victim.address;
  const set = new Set(
    victim.change && victim.progress === 'finished' ? changedAttributes(victim.change).map(({ name }) => name) : [],
  );
  return editsOf(change).map(({ name, before, after }) => ({
    scene,
    kind: 'perpetual-diff',
    resource,
    attribute: name,
    errors: [],
    values:
      name === null
        ? []
        : [
            {
              resource,
              path: [name],
              from: { stage: 'prior', value: before },
              to: { stage, value: after },
            },
          ],
    victim,
    change,
    before,
    after,
    held: name === null ? UNRECORDED : attributeAt(victim, 'actual', name),
    written: name !== null && set.has(name),
  }));
}

/** Whether the next plan asks for something else than the applied one did: someone changed the configuration. */
function isEdit(recurrence: Recurrence): boolean {
  const { victim, attribute, before, after, held } = recurrence;
  if (attribute === null) return victim.action === null;
  const planned = attributeAt(victim, 'planned', attribute);
  const conflicts = (asked: Value) =>
    !near(asked, after) ||
    (equivalence(before, after) !== undefined &&
      compare(asked, after) === 'different' &&
      differences(asked, after).length > 0);
  if (conflicts(planned)) return true;
  if (!hasUnknown(planned)) return false;
  // What was unknown when planned is in the re-plan, or comes out of the configuration as it was then.
  const replanned = attributeAt(victim, 'replanned', attribute);
  if (replanned.kind !== 'unrecorded') return conflicts(replanned);
  const asked = argumentOf(recurrence, 'actual')?.value ?? held;
  return fits(asked, after) === 'different' && fits(asked, before) === 'same';
}

/** The changes that come back: after a successful apply, or in a lone plan whose two sides mean the same. */
export function judgeRecurrences(scene: Scene, explained: readonly Judged[], memory?: Memory): Judged[] {
  const { instances, outcome } = scene.run;
  const recurring = new Set(memory?.recurring.map(formatRef));
  const isRemembered = ({ resource, attribute }: Recurrence) => recurring.has(formatRef({ resource, attribute }));
  const respelled = (found: Recurrence) =>
    orElse(reordered(found, isRemembered(found)), () => normalized(found, isRemembered(found)));
  const all = [...instances.values()];
  if (outcome === 'not-applied') {
    const lone = all.flatMap((victim) => recurrencesIn(scene, victim, victim.change, 'planned'));
    return lone.flatMap((symptom) =>
      orElse(respelled(symptom), () => (isRemembered(symptom) ? notPersisted(symptom, true) : [])).map((verdict) => ({
        symptom,
        verdict,
      })),
    );
  }

  const succeeded =
    outcome === 'complete' ||
    (outcome === 'unrecorded' && all.every(({ progress }) => progress !== 'not-started' && progress !== 'failed'));
  const stale = new Set(explained.map(({ symptom }) => `${symptom.resource} ${symptom.attribute}`));
  const changes = succeeded ? all.flatMap((victim) => recurrencesIn(scene, victim, victim.nextChange, 'next')) : [];
  const fresh = changes.filter((found) => !stale.has(`${found.resource} ${found.attribute}`) && !isEdit(found));
  const judge = (found: Recurrence): Verdict[] => {
    if (found.attribute === null) return contested(found);
    const wasApplied = found.victim.progress === 'finished' || found.victim.action === null || isRemembered(found);
    const rules = [
      () => everNewValue(found),
      () => (hasUnknown(found.after) ? providerConfig(found) : restlessMark(found)),
      () => (wasApplied && equivalence(found.before, found.after) ? respelled(found) : []),
      () => (found.after.kind === 'unknown' ? [] : contested(found)),
      () =>
        wasApplied && !hasUnknown(found.after)
          ? orElse(notPersisted(found, isRemembered(found)), () => respelled(found))
          : [],
    ];
    return rules.reduce<Verdict[]>(orElse, []);
  };
  const roots = fresh.flatMap((symptom) => judge(symptom).map((verdict): Judged => ({ symptom, verdict })));

  const settled = new Set([...roots, ...explained].map(({ symptom }) => symptom.resource));
  const pending = changes
    .filter(({ resource, after }) => !settled.has(resource) && !hasUnknown(after))
    .map(({ resource }) => blockOf(resource));
  const isPending = (name: string) => pending.some((block) => block === name || block.startsWith(`${name}.`));
  const judged = new Set(roots.map(({ symptom }) => symptom));
  const deferred = fresh
    .filter((found) => !judged.has(found))
    .flatMap((symptom) => deferredRead(symptom, isPending).map((verdict): Judged => ({ symptom, verdict })));
  return withFallout([...roots, ...deferred], changes);
}

const orElse = (verdicts: Verdict[], next: () => Verdict[]): Verdict[] => (verdicts.length > 0 ? verdicts : next());

/** Adds to each root change those that merely follow from it, along the references of the configuration. */
function withFallout(roots: Judged[], changes: Recurrence[]): Judged[] {
  const isRoot = new Set(roots.map(({ symptom }) => symptom));
  const links = changes
    .filter((found) => !isRoot.has(found) && writes(found.change))
    .flatMap((found) =>
      (argumentOf(found, 'actual')?.sources() ?? []).map(({ resource }) => ({ upstream: resource, found })),
    );
  const followers = groupBy(links, ({ upstream }) => upstream);
  return roots.map(({ symptom, verdict }) => {
    const reached = new Set<Recurrence>();
    const resources = new Set([symptom.resource ?? '']);
    for (const resource of resources) {
      for (const { found } of followers.get(resource) ?? []) {
        reached.add(found);
        resources.add(found.resource);
      }
    }
    return {
      symptom,
      verdict: { ...verdict, fallout: [...reached].map(({ resource, attribute }) => ({ resource, attribute })) },
    };
  });
}
