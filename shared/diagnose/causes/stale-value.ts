import { isData } from '../../model/address.ts';
import { uniqueBy } from '../../model/collections.ts';
import { formatRef, type Ref } from '../../model/ref.ts';
import type { Instance } from '../../model/run.ts';
import { addressed, say } from '../../model/text.ts';
import { hasUnknown, isPrimitive, UNRECORDED, type Value } from '../../model/value.ts';
import { attributeAt } from '../../runs/stages.ts';
import { changedAttributes } from '../../runs/standing.ts';
import { candidatesOf } from '../../trace/origins/candidates.ts';
import { originsOf } from '../../trace/origins/origins.ts';
import {
  exposedTo,
  isManaged,
  mayKeepOutputs,
  readsThroughOutputs,
  type Reader,
  type Wanted,
} from '../../trace/origins/readers.ts';
import type { Scene } from '../../trace/scene.ts';
import type { Spot } from '../../trace/origins/spots.ts';
import { actionOf, isConfigured, isOpen, surprisesIn } from '../../trace/origins/surprises.ts';
import { fits } from '../../values/compare.ts';
import { differences } from '../../values/differences.ts';
import { equivalence } from '../../values/equivalence.ts';
import type { Judged, Symptom, Verdict } from '../verdict.ts';
import { fromElimination, fromRecord } from './missed-unknown.ts';

/** The attributes that the apply changed against its plan, or that may have been: there the evidence is silent. */
function doubtfulAttributes(scene: Scene, { address }: Instance): Ref[] {
  const whole = { resource: address, path: [] };
  return isOpen(scene, whole)
    ? [whole]
    : uniqueBy(
        surprisesIn(scene, whole).map(({ path }) => ({ ...whole, path: path.slice(0, 1) })),
        formatRef,
      );
}

const wasLeftAlone: Wanted = (scene, address) => actionOf(scene, address) === 'no-op';
const wasWritten: Wanted = ({ run }, address) =>
  !isData(address) && run.instances.get(address)?.progress === 'finished';

/** Instances that read something that changed against the plan, and never saw the change. Terraform reports nothing. */
export function staleValues(scene: Scene, known: ReadonlySet<string>): Judged[] {
  const { instances, plans } = scene.run;
  const applied = [...instances.values()].filter(({ change, progress }) => change && progress === 'finished');
  const readers = (plans.length > 0 ? applied : [])
    .flatMap((instance) => doubtfulAttributes(scene, instance))
    .flatMap((attribute) => [
      ...exposedTo(scene, attribute, wasLeftAlone),
      ...(mayKeepOutputs(scene.run) ? exposedTo(scene, attribute, wasWritten).filter(readsThroughOutputs) : []),
    ]);
  const judged = uniqueBy(readers, ({ resource, argument }) => `${resource} ${argument}`).flatMap((reader) =>
    isData(reader.resource) ? behindDataSource(scene, reader, known) : judgeReader(scene, reader, known),
  );
  return judged.map(({ symptom, verdict }) => {
    const victim = symptom.resource ?? '';
    const ground = wasWritten(scene, victim)
      ? say`${addressed(victim)} was applied with the old value: without a saved plan, a module's output keeps the value that was planned for it.`
      : say`${addressed(victim)} was planned with the old value, and the apply never looked at it again.`;
    return { symptom, verdict: { ...verdict, grounds: [...verdict.grounds, ground] } };
  });
}

/** An argument as the apply left it, with the next plan's change to it. Undefined where it is seen to be up to date. */
function lagOf(scene: Scene, { resource, argument }: Reader) {
  const { instances, nextPlans } = scene.run;
  const victim = instances.get(resource);
  const repair = victim?.nextChange && changedAttributes(victim.nextChange).find(({ name }) => name === argument);
  // Where there is a next plan, it has the last word on whether anything is out of date.
  const isSettled = !isData(resource) && nextPlans.some(({ cutOff }) => !cutOff);
  if (isSettled && (!repair || equivalence(repair.before, repair.after))) return undefined;

  const stored = attributeAt(victim, 'actual', argument);
  const held: Value = stored.kind === 'unrecorded' && repair ? repair.before : stored;
  const wanted = scene.evaluator('actual').argument(resource, argument)?.value ?? UNRECORDED;
  const to = repair ? { stage: 'next' as const, value: repair.after } : { stage: 'configured' as const, value: wanted };
  const values = [{ resource, path: [argument], from: { stage: 'actual' as const, value: held }, to }];
  const symptom: Symptom = { scene, kind: 'stale-value', resource, attribute: argument, errors: [], values };
  const spot: Spot = { resource, path: [argument], was: held, now: repair?.after };
  return { symptom, spot, held, wanted, repair, hasDrifted: victim?.drift !== undefined };
}

type Lag = NonNullable<ReturnType<typeof lagOf>>;

function judgeReader(scene: Scene, reader: Reader, known: ReadonlySet<string>): Judged[] {
  const lag = lagOf(scene, reader);
  if (!lag || (!lag.repair && fits(lag.wanted, lag.held) === 'same')) return [];
  const recorded = originsOf(scene, lag.spot).filter(
    ({ suffices, was }) => suffices && (was !== 'different' || lag.repair),
  );
  const verdicts = recorded.length > 0 ? recorded.map((origin) => fromRecord(scene, origin)) : infer(scene, lag, known);
  return verdicts.map((verdict) => ({ symptom: lag.symptom, verdict }));
}

/** The origin's values are not both on record. */
function infer(scene: Scene, { spot, held, wanted, repair, hasDrifted }: Lag, known: ReadonlySet<string>): Verdict[] {
  // A change that the next plan cannot foresee yet follows from another one in that plan.
  if (repair && hasUnknown(repair.after)) return [];
  const candidates = candidatesOf(scene, spot).filter((candidate) => !isConfigured(scene, candidate));
  const established = candidates.filter((candidate) => known.has(formatRef(candidate)));
  if (established.length > 0)
    return established.map((found) =>
      fromElimination(scene, found, say`A victim of this apply shows that it changed.`),
    );
  const [only, ...others] = candidates;
  if (!only || others.length > 0) return [];
  const isShown = repair
    ? !hasDrifted && (only.fit === 'same' || (only.fit === 'unsure' && !isPrimitive(held)))
    : only.fit === 'same' && fits(wanted, held) === 'different' && !equivalence(wanted, held) && isAlike(wanted, held);
  return isShown ? [fromElimination(scene, only, say`Nothing else that the value reads can have changed.`)] : [];
}

/** A data source that was read with the old value hands it on. Only the next plan shows that its result differs. */
function behindDataSource(scene: Scene, data: Reader, known: ReadonlySet<string>): Judged[] {
  const upstream = judgeReader(scene, data, known);
  const readers = upstream.length > 0 ? exposedTo(scene, { resource: data.resource, path: [] }, isManaged) : [];
  return readers.flatMap((reader) => {
    const lag = lagOf(scene, reader);
    const source = reader.sources.find((found) => !isConfigured(scene, found) || found.path[0] === data.argument);
    if (!lag?.repair || !source) return [];
    return upstream.map(({ verdict }) => ({
      symptom: lag.symptom,
      verdict: { ...verdict, confidence: 'likely', route: [...(verdict.route ?? []), source] },
    }));
  });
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
