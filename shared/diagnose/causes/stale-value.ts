import { fits } from '../../diff/compare.ts';
import { differences } from '../../diff/differences.ts';
import { equivalence } from '../../diff/equivalence.ts';
import { changedAttributes } from '../../diff/runs/standing.ts';
import { attributeAt } from '../../diff/stages.ts';
import { isData, type Address } from '../../model/address.ts';
import { uniqueBy } from '../../model/collections.ts';
import type { Instance } from '../../model/run.ts';
import { hasUnknown, isPrimitive, UNRECORDED, type Value } from '../../model/value.ts';
import type { Scene } from '../scene.ts';
import { candidatesOf } from '../trace/candidates.ts';
import { originsOf } from '../trace/origins.ts';
import { exposedLeaves, readersOf, type Reader } from '../trace/readers.ts';
import { isOpen, nameOf, surprisesIn, type Attribute } from '../trace/surprises.ts';
import type { Judged, Verdict } from '../verdict.ts';
import { fromElimination, fromRecord, isConfigured } from './missed-unknown.ts';

/** The attributes that the apply changed against its plan, or that may have been: there the evidence is silent. */
function doubtfulAttributes(scene: Scene, { address }: Instance): Attribute[] {
  const whole = { resource: address, path: [] };
  return isOpen(scene, whole)
    ? [whole]
    : uniqueBy(
        surprisesIn(scene, whole).map(({ path }) => ({ ...whole, path: path.slice(0, 1) })),
        nameOf,
      );
}

/** Instances that had no planned change, and read something that changed against the plan. Terraform reports nothing. */
export function staleValues(scene: Scene, known: ReadonlySet<string>): Judged[] {
  const { instances, plans } = scene.run;
  const isResting = (address: Address) => !isData(address) && (instances.get(address)?.action ?? null) === 'no-op';
  const applied =
    plans.length > 0 ? [...instances.values()].filter(({ change, progress }) => change && progress === 'finished') : [];
  const readers = applied
    .flatMap((instance) => doubtfulAttributes(scene, instance))
    .flatMap((attribute) =>
      readersOf(scene, attribute, isResting).filter((reader) => exposedLeaves(scene, reader, attribute).length > 0),
    );
  return uniqueBy(readers, ({ resource, argument }) => `${resource} ${argument}`).flatMap((reader) =>
    judge(scene, reader, known),
  );
}

function judge(scene: Scene, { resource, argument }: Reader, known: ReadonlySet<string>): Judged[] {
  const { instances, nextPlans } = scene.run;
  const victim = instances.get(resource);
  const repair = victim?.nextChange && changedAttributes(victim.nextChange).find(({ name }) => name === argument);
  // Where there is a next plan, it has the last word on whether anything is out of date.
  if (nextPlans.some(({ cutOff }) => !cutOff) && (!repair || equivalence(repair.before, repair.after))) return [];

  const stored = attributeAt(victim, 'actual', argument);
  const held: Value = stored.kind === 'unrecorded' && repair ? repair.before : stored;
  const wanted = scene.evaluator('actual').argument(resource, argument)?.value ?? UNRECORDED;
  const spot = { resource, path: [argument], was: held, now: repair?.after };
  const isBehind = fits(wanted, held) === 'different' && !equivalence(wanted, held);
  if (!repair && fits(wanted, held) === 'same') return [];

  const recorded = originsOf(scene, spot).filter(({ suffices, was }) => suffices && (was !== 'different' || repair));
  const inferred = (): Verdict[] => {
    // A change that the next plan cannot foresee yet follows from another one in that plan.
    if (repair && hasUnknown(repair.after)) return [];
    const candidates = candidatesOf(scene, spot).filter((candidate) => !isConfigured(scene, candidate));
    const established = candidates.filter((candidate) => known.has(nameOf(candidate)));
    if (established.length > 0)
      return established.map((found) => fromElimination(scene, found, 'A victim of this apply shows that it changed.'));
    const [only, ...others] = candidates;
    const isRepaired = repair && !victim?.drift && (only?.fitsBoth || !isPrimitive(held));
    const isShown = only && (isRepaired || (!repair && isBehind && only.fitsBoth && isAlike(wanted, held)));
    return isShown && others.length === 0
      ? [fromElimination(scene, only, 'Nothing else that the value reads can have changed.')]
      : [];
  };
  const verdicts = recorded.length > 0 ? recorded.map((origin) => fromRecord(scene, origin)) : inferred();
  const to = repair ? { stage: 'next' as const, value: repair.after } : { stage: 'configured' as const, value: wanted };
  const values = [{ resource, path: [argument], from: { stage: 'actual' as const, value: held }, to }];
  return verdicts.map((verdict) => ({
    symptom: { scene, kind: 'stale-value', resource, attribute: argument, errors: [], values },
    verdict: {
      ...verdict,
      grounds: [...verdict.grounds, `${resource} had no planned change, so the apply never looked at it again.`],
    },
  }));
}

/** A provider may store a digest or another form of an argument, which differs from it without being out of date. */
function isAlike(wanted: Value, held: Value): boolean {
  const outline = (value: Value) =>
    'value' in value ? String(value.value).replace(/[\p{L}\p{N}+/=_-]+/gu, 'a') : value.kind;
  const isDigest = (value: Value) => value.kind === 'string' && /^[\da-f]{32,}$/.test(value.value);
  return differences(wanted, held).some(
    ({ before, after }) => outline(before) === outline(after) && isDigest(before) === isDigest(after),
  );
}
