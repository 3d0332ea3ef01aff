// Why an instance is updated or replaced, one difference at a time.
import type { Evaluator, Traced } from '../config/evaluator.ts';
import { overlaps, startsWith, type Path } from '../model/path.ts';
import { whole, type Ref } from '../model/ref.ts';
import type { Instance } from '../model/run.ts';
import {
  child,
  hasSensitive,
  hasUnknown,
  hasUnrecorded,
  isUnshown,
  leaves,
  NULL,
  UNRECORDED,
  valueAt,
  type Value,
} from '../model/value.ts';
import { changedAttributes } from '../runs/standing.ts';
import { driftAt, firedTriggers, handsOnChange, isChanging, valueIn } from '../trace/changes/upstream.ts';
import { descend } from '../trace/origins/spots.ts';
import { compare, isBlank } from '../values/compare.ts';
import { differences, type Difference } from '../values/differences.ts';
import { equivalence } from '../values/equivalence.ts';
import { drifted, editedArgument, editedProvider, everNew, remarked, requested, respelled } from './causes.ts';
import type { Ground, Symptom } from './ground.ts';
import { resembles, wordsIn } from './hunks.ts';
import type { Turnover } from './members.ts';
import { EVER_NEW } from './reads.ts';
import type { Setting } from './setting.ts';
import type { Shift } from './shifts.ts';

/** What a provider merges its own defaults into. */
const MERGED = /^(?:tags_all|terraform_labels|effective_labels|effective_annotations)$/;
export const LABELS = /^(?:tags|labels|annotations|description)$/;
/** These call no API that could respell a value. */
const OFFLINE = ['terraform', 'local', 'null', 'random', 'time', 'tls'];

export interface Surroundings {
  shift?: Shift;
  /** The object that some text is the id of, if the plan removes it. */
  removed(text: string): Ref | undefined;
  /** Where the configuration is missing: the changing attributes that a difference seems to read. */
  guess(at: Ref, part: Difference): Ref[];
  turnover(at: Ref, part: Difference, traced: Traced): Turnover;
}

/** A position among several items says nothing of the configuration, since they may be a set. */
function expressionAt(evaluator: Evaluator, instance: Instance, path: Path) {
  const isAmongSeveral = (index: number) =>
    (['prior', 'planned'] as const).some((stage) => {
      const holder = valueIn(instance, stage, path.slice(0, index));
      return holder.kind === 'sequence' && (holder.partial || holder.items.length !== 1);
    });
  const cut = path.findIndex((step, index) => typeof step === 'number' && isAmongSeveral(index));
  const found = descend(evaluator, { resource: instance.address, path: cut < 0 ? path : path.slice(0, cut) });
  return found && { traced: found.traced, isExact: found.exact && cut < 0, isLacking: !found.exact };
}

/** Whether the configuration gives the new value without any change upstream. */
function givesAlready({ value }: Traced, isExact: boolean, { before, after }: Difference): boolean {
  if (hasUnknown(after) || isUnshown(after)) return false;
  const given = new Set(wordsIn(value));
  const holds = (side: Value) => wordsIn(side).every((word) => given.has(word));
  if (isExact && !hasUnrecorded(value) && !hasUnrecorded(after)) return differences(value, after, 'json').length === 0;
  return isBlank(after) ? !hasUnrecorded(value) && !hasUnknown(value) && !holds(before) : holds(after);
}

/** The edits behind a value that changes anyway. One that shares nothing with the old value may only be stored otherwise. */
const editsBehind = (before: Value, given: Value): Difference[] =>
  differences(before, given, 'json').filter(
    (part) =>
      !hasUnknown(part.after) &&
      !hasUnrecorded(part.after) &&
      !hasUnrecorded(part.before) &&
      !equivalence(part.before, part.after) &&
      (isBlank(part.after) || isBlank(part.before)
        ? part.path.length > 0 && (!isBlank(part.after) || part.path.every((step) => typeof step === 'string'))
        : resembles(part.before, part.after)),
  );

export function groundsOfUpdate(setting: Setting, instance: Instance, around: Surroundings): Ground[] {
  const { scene, asBefore, withNames, isNew } = setting;
  const { address: resource, change } = instance;
  if (!change) return [];
  const declaration = scene.configuration.declaration(resource);
  const isReplaced = change.action === 'replace';
  const forces = (path: Path) => change.forcedBy.some((forcing) => overlaps(forcing, path));

  const symptomOf = (at: Ref, part: Difference, of: Symptom['of'] = 'value'): Ground => ({
    at,
    symptom: {
      ...part,
      of,
      written: declaration?.arguments.get(String(at.path[0]))?.text,
      traced: () => expressionAt(withNames(), instance, at.path)?.traced,
      own: (suspects) => editedArgument(scene, at, part, suspects),
    },
  });

  /** Drift is the whole cause where the plan puts back what the last apply left. */
  function undoing(at: Ref, part: Difference): { grounds: Ground[]; isAll: boolean } {
    const drifts = driftAt(instance, at.path.slice(0, 1));
    const top = (path: Path) => path.slice(0, (path.findIndex((step) => typeof step === 'number') + 1 || 1e9) - 1);
    const isSame = (a: Value, b: Value) => compare(a, b) !== 'different' || (isBlank(a) && isBlank(b));
    const met = drifts.filter(
      (drift) =>
        overlaps(drift.path, at.path) || (overlaps(top(drift.path), at.path) && isSame(drift.after, part.before)),
    );
    const saved = instance.drift && (valueAt(instance.drift.before(), top(at.path)) ?? NULL);
    const isAll =
      met.some((drift) => isSame(drift.before, part.after)) ||
      (met.length > 0 && !!saved && isSame(saved, valueIn(instance, 'planned', top(at.path))));
    return { grounds: met.map((drift) => ({ at, cause: drifted(scene, resource, drift, true) })), isAll };
  }

  /** A difference that no value upstream accounts for: instances that it was made from come or go, or it was edited. */
  function editGrounds(at: Ref, part: Difference, traced?: Traced): Ground[] {
    if (!traced) return [symptomOf(at, part)];
    const { members, rest } = around.turnover(at, part, traced);
    return [...members.map((follows) => ({ at, follows })), ...(rest === 'none' ? [] : [symptomOf(at, part, rest)])];
  }

  function ownGrounds(at: Ref, part: Difference, traced?: Traced): Ground[] {
    const { before, after, path } = part;
    const spelling = equivalence(before, after);
    const { grounds, isAll } = undoing(at, part);
    if (spelling && isReplaced && !forces(path)) return [];
    const mayBeEdit = OFFLINE.includes(instance.provider.name) || LABELS.test(String(path[0]));
    if (spelling && !mayBeEdit && !(spelling === 'case' && isAll)) return [{ at, cause: respelled(scene, at) }];
    if (isAll) return grounds;
    const kept = new Set(wordsIn(after, 'whole'));
    const removed = wordsIn(before, 'whole').flatMap((text) => (kept.has(text) ? [] : (around.removed(text) ?? [])));
    return [
      ...grounds,
      ...(removed.length > 0 ? removed.map((follows) => ({ at, follows })) : editGrounds(at, part, traced)),
    ];
  }

  function upstreamGround(at: Ref, source: Ref): Ground[] {
    const upstream = scene.run.instances.get(source.resource);
    const isOverwritten = (path: Path) =>
      !!upstream && differences(valueIn(upstream, 'prior', path), valueIn(upstream, 'planned', path)).length > 0;
    const drifts = upstream ? driftAt(upstream, source.path).filter(({ path }) => !isOverwritten(path)) : [];
    return [
      ...drifts.map((drift) => ({ at, cause: drifted(scene, source.resource, drift, false) })),
      ...(isChanging(upstream) && (drifts.length === 0 || isOverwritten(source.path)) ? [{ at, follows: source }] : []),
    ];
  }

  function configuredGrounds(part: Difference): Ground[] {
    const { path, before, after } = part;
    const at = { resource, path };
    const found = expressionAt(asBefore, instance, path);
    if (!found) return [];
    const { traced, isExact, isLacking } = found;
    const isUnset = isLacking && !hasUnknown(traced.value);
    // A provider fills in what a block does not set, and does so anew for a new object.
    if (isUnset && after.kind === 'unknown') return [];
    if (isUnset && isReplaced && !forces(path) && path.some((step) => typeof step === 'number')) return [];

    const sources = traced.sources().filter((source) => handsOnChange(scene, source));
    const isOpen = hasUnknown(after) || hasUnrecorded(after);
    const calls = traced
      .impurities()
      .filter(({ name }) => EVER_NEW.includes(name) && (isOpen || (name === 'plantimestamp' && !isLacking)));
    const readsNew = sources.some((source) => isNew(source.resource));
    if (sources.length + calls.length === 0) return after.kind === 'unknown' ? [] : ownGrounds(at, part, traced);
    if (!readsNew && calls.length === 0 && givesAlready(traced, isExact, part)) return ownGrounds(at, part, traced);

    const edits = isExact && !readsNew && driftAt(instance, path).length === 0 ? editsBehind(before, traced.value) : [];
    return [
      ...sources.flatMap((source) => upstreamGround(at, source)),
      ...calls.map((call) => ({ at, cause: everNew(call, at) })),
      ...edits.flatMap((edit) => editGrounds(at, edit, traced)),
      ...(isExact && edits.length === 0 && hasUnrecorded(before)
        ? [symptomOf(at, { path, before: UNRECORDED, after: UNRECORDED }, 'hidden')]
        : []),
    ];
  }

  /** Of a default tag, which shows only in what the provider merges. */
  function mergedGrounds(part: Difference, parts: Difference[]): Ground[] {
    const { path, after } = part;
    const isOwn = parts.some(
      (other) => LABELS.test(String(other.path[0])) && overlaps(other.path.slice(1), path.slice(1)),
    );
    if (isOwn || after.kind === 'unknown') return [];
    const at = { resource, path };
    const { grounds, isAll } = undoing(at, part);
    const traced = () => {
      const provider = withNames().provider(resource);
      return provider?.at('default_tags') ?? provider?.at('default_labels');
    };
    const symptom: Symptom = { ...part, of: 'value', traced, own: (suspects) => editedProvider(scene, at, suspects) };
    return isAll ? grounds : [{ at, symptom }];
  }

  const ignored = declaration?.ignoreChanges ?? [];
  const isIgnored = (path: Path) => ignored === 'all' || ignored.some((one) => startsWith(path, one));
  const parts = changedAttributes(change)
    .flatMap(({ name, before, after }) => differences(before, after, undefined, [name]))
    .filter(({ path }) => forces(path) || !isIgnored(path));

  function groundsOf(part: Difference): Ground[] {
    const [name, at] = [String(part.path[0]), { resource, path: part.path }];
    if (declaration?.arguments.has(name)) return configuredGrounds(part);
    if (MERGED.test(name)) return mergedGrounds(part, parts);
    const guessed = declaration ? [] : around.guess(at, part);
    if (guessed.length > 0) return guessed.map((follows) => ({ at, follows }));
    if (hasUnknown(part.after)) return [];
    const isDropped = isBlank(part.after);
    return forces(part.path) || (isReplaced ? !declaration && !isDropped : !declaration || isDropped)
      ? ownGrounds(at, part)
      : [];
  }

  /** An item at another index differs by the shift, and besides by what sets it apart from the object that it was. */
  function shiftedGrounds({ cause, was }: Shift, part: Difference): Ground[] {
    const ground = { at: { resource, path: part.path }, cause };
    const held = was ? valueIn(was, 'prior', part.path) : UNRECORDED;
    const isOwn = compare(held, part.before) === 'same' || (isBlank(held) && isBlank(part.before));
    if (isOwn) return groundsOf(part);
    return hasUnknown(part.after) ? [ground, ...groundsOf(part).filter((one) => 'follows' in one)] : [ground];
  }

  const { shift } = around;
  const at = whole(resource);
  const how =
    change.reason === 'replace_by_request' ? 'replace' : change.reason === 'replace_because_tainted' && 'tainted';
  const fired = isReplaced ? firedTriggers(scene, resource) : [];
  // A new instance of a block does not set a trigger off, where anything else can have.
  const old = fired.filter((trigger) => !isNew(trigger.resource));
  const triggers = old.length > 0 || change.reason !== 'replace_by_triggers' ? old : fired;
  const grounds: Ground[] = [
    ...(how ? [{ at, cause: requested(scene, resource, how) }] : []),
    ...triggers.map((follows) => ({ at, follows })),
    ...parts.flatMap((part) => (shift ? shiftedGrounds(shift, part) : groundsOf(part))),
  ];
  if (grounds.length > 0) return grounds;

  // What is left is a value that the provider sets by itself, or only a mark.
  const known = parts.filter(
    ({ after, path }) => !hasUnknown(after) && !isReplaced && !declaration?.arguments.has(String(path[0])),
  );
  if (known.length > 0) return known.flatMap((part) => ownGrounds({ resource, path: part.path }, part));
  return isReplaced || !isRemarked(change.before(), change.after()) ? [] : [{ at, cause: remarked(scene, resource) }];
}

const isRemarked = (before: Value, after: Value): boolean =>
  leaves(after).some(
    ([[name = '']]) => hasSensitive(child(before, name) ?? NULL) !== hasSensitive(child(after, name) ?? NULL),
  );
