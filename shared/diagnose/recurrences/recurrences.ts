import { blockOf } from '../../model/address.ts';
import { groupBy } from '../../model/collections.ts';
import type { Change } from '../../model/plan.ts';
import { formatRef } from '../../model/ref.ts';
import type { Instance } from '../../model/run.ts';
import { child, children, hasSensitive, hasUnknown, NULL, UNRECORDED, valueAt, type Value } from '../../model/value.ts';
import { writes } from '../../runs/plans.ts';
import { attributeAt } from '../../runs/stages.ts';
import { changedAttributes, near } from '../../runs/standing.ts';
import type { Scene } from '../../trace/scene.ts';
import { compare, fits } from '../../values/compare.ts';
import { differences } from '../../values/differences.ts';
import { equivalence } from '../../values/equivalence.ts';
import { complete, withValuesAt } from '../../values/patch.ts';
import { contested } from '../causes/contested.ts';
import { deferredRead } from '../causes/deferred-read.ts';
import { everNewValue } from '../causes/impure-input.ts';
import { normalized, storedOtherwise } from '../causes/normalized.ts';
import { notPersisted } from '../causes/not-persisted.ts';
import { providerConfig, repeatedDefault } from '../causes/provider-config.ts';
import { reordered } from '../causes/reordered.ts';
import { restlessMark } from '../causes/sensitivity.ts';
import type { Memory } from '../memory.ts';
import { argumentOf, firstVerdicts, type Judged, type Recurrence, type Verdict } from '../verdict.ts';
import { isOneBlock } from './claims.ts';

interface ChangedPart {
  /** Null for a whole new object. */
  name: string | null;
  before: Value;
  after: Value;
}

/** What a change is about: what forces a replacement, or all that an update touches, marks included. */
function editsOf(change: Change): ChangedPart[] {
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
  recurring: ReadonlySet<string>,
): Recurrence[] {
  if (!change || !['create', 'update', 'replace'].includes(change.action)) return [];
  const resource = victim.address;
  const set = new Set(
    victim.change && victim.progress === 'finished' ? changedAttributes(victim.change).map(({ name }) => name) : [],
  );
  return editsOf(change).map((edit) => {
    const { name } = edit;
    const held = name === null ? UNRECORDED : attributeAt(victim, 'actual', name);
    const { before, after } = completed(edit, held);
    const contrast = {
      resource,
      path: [name ?? ''],
      from: { stage: 'prior', value: before },
      to: { stage, value: after },
    } as const;
    return {
      scene,
      kind: 'perpetual-diff',
      resource,
      attribute: name,
      errors: [],
      values: name === null ? [] : [contrast],
      victim,
      change,
      before,
      after,
      held,
      written: name !== null && set.has(name),
      remembered: recurring.has(formatRef({ resource, path: name === null ? [] : [name] })),
    };
  });
}

/** Plan text hides the unchanged parts of a block, and the state has them. */
function completed({ before, after }: ChangedPart, held: Value): Omit<ChangedPart, 'name'> {
  const canFill = children(before).length > 0 && compare(before, held) !== 'different';
  return canFill ? { before: complete(before, held), after: complete(after, held, before) } : { before, after };
}

/** What a refresh moved in a block, and the next plan leaves as it found it, is nothing that the plan asks for. */
function refreshed(planned: Value, { before, after }: Recurrence): Value {
  if (![planned, before, after].every(isOneBlock)) return planned;
  const resting = children(child(after, 0) ?? NULL)
    .map(([name, value]) => ({ path: [0, name], value }))
    .filter(({ path, value }) => compare(valueAt(before, path) ?? NULL, value) === 'same');
  return withValuesAt(planned, resting);
}

/** Whether the next plan asks for something else than the applied one did: someone changed the configuration. */
function isEdit(recurrence: Recurrence): boolean {
  const { victim, attribute, before, after, held } = recurrence;
  if (attribute === null) return victim.action === null;
  const planned = refreshed(attributeAt(victim, 'planned', attribute), recurrence);
  const conflicts = (asked: Value) =>
    !near(asked, after) ||
    (equivalence(before, after) !== undefined &&
      compare(asked, after) === 'different' &&
      differences(asked, after).length > 0);
  // What a plan leaves alone is in the server's spelling.
  const isRespelled = victim.action === 'no-op' && !equivalence(before, after) && equivalence(planned, after);
  if (conflicts(planned) && !isRespelled) return true;
  if (!hasUnknown(planned)) return false;
  // What was unknown when planned is in the re-plan, or comes out of the configuration as it was then.
  const replanned = attributeAt(victim, 'replanned', attribute);
  if (replanned.kind !== 'unrecorded') return conflicts(replanned);
  const asked = argumentOf(recurrence, 'actual')?.value ?? held;
  return fits(asked, after) === 'different' && fits(asked, before) === 'same';
}

/** The causes that could bring a change back, the strongest first. */
function rulesFor(found: Recurrence): ((recurrence: Recurrence) => Verdict[])[] {
  const { victim, attribute, after, remembered } = found;
  const isKnown = !hasUnknown(after);
  // The next value of plantimestamp() looks like an edit.
  if (isEdit(found)) return isKnown ? [everNewValue] : [];
  if (attribute === null) return [contested];
  const wasApplied = victim.progress === 'finished' || victim.action === null || remembered;
  return [
    everNewValue,
    isKnown ? restlessMark : providerConfig,
    ...(wasApplied ? [repeatedDefault, reordered, normalized] : []),
    contested,
    ...(wasApplied && isKnown ? [notPersisted, storedOtherwise] : []),
  ];
}

/** The changes that come back: after a successful apply, or in a lone plan whose two sides mean the same. */
export function judgeRecurrences(scene: Scene, explained: readonly Judged[], memory?: Memory): Judged[] {
  const { instances, outcome } = scene.run;
  const recurring = new Set(memory?.recurring.map(formatRef));
  const all = [...instances.values()];
  const judged = (symptom: Recurrence, verdicts: Verdict[]) => verdicts.map((verdict) => ({ symptom, verdict }));
  if (outcome === 'not-applied') {
    return all
      .flatMap((victim) => recurrencesIn(scene, victim, victim.change, 'planned', recurring))
      .flatMap((found) =>
        judged(found, firstVerdicts([reordered, normalized, ...(found.remembered ? [notPersisted] : [])], found)),
      );
  }

  const succeeded =
    outcome === 'complete' ||
    (outcome === 'unrecorded' && all.every(({ progress }) => progress !== 'not-started' && progress !== 'failed'));
  const changes = (succeeded ? all : []).flatMap((victim) =>
    recurrencesIn(scene, victim, victim.nextChange, 'next', recurring),
  );
  const stale = new Set(explained.map(({ symptom }) => `${symptom.resource} ${symptom.attribute}`));
  const fresh = changes.filter((found) => !stale.has(`${found.resource} ${found.attribute}`));
  const roots = fresh.flatMap((found) => judged(found, firstVerdicts(rulesFor(found), found)));

  const settled = new Set([...roots, ...explained].map(({ symptom }) => symptom.resource));
  const pending = changes
    .filter(({ resource, attribute, after }) => !settled.has(resource) && (attribute === null || !hasUnknown(after)))
    .map(({ resource }) => blockOf(resource));
  const isPending = (name: string) => pending.some((block) => block === name || block.startsWith(`${name}.`));
  const isRoot = new Set(roots.map(({ symptom }) => symptom));
  const deferred = fresh
    .filter((found) => !isRoot.has(found) && !isEdit(found))
    .flatMap((found) => judged(found, deferredRead(found, isPending)));
  return withFallout([...roots, ...deferred], changes);
}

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
      verdict: {
        ...verdict,
        fallout: [...reached].map(({ resource, attribute }) => ({
          resource,
          path: attribute === null ? [] : [attribute],
        })),
      },
    };
  });
}
