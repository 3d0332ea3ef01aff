// What a planned change follows from, one step at a time.
import type { Source } from '../../config/evaluator.ts';
import { parseAddress, type Address } from '../../model/address.ts';
import type { Path } from '../../model/path.ts';
import type { Ref } from '../../model/ref.ts';
import type { Instance } from '../../model/run.ts';
import { isUnshown, NULL, valueAt, type Value } from '../../model/value.ts';
import { differences, type Difference } from '../../values/differences.ts';
import { descend } from '../origins/spots.ts';
import type { Scene } from '../scene.ts';

export const isChanging = (instance?: Instance): boolean => (instance?.action ?? 'no-op') !== 'no-op';

export const valueIn = (instance: Instance, stage: 'prior' | 'planned', path: Path = []): Value =>
  valueAt(instance.at(stage)?.value ?? NULL, path) ?? NULL;

const isSilent = (value: Value) => isUnshown(value) && !value.sensitive;

/** What the refresh found changed at a path. Null for empty is noise, and so is what text leaves out. */
export function driftAt({ drift }: Instance, path: Path): Difference[] {
  if (drift?.action !== 'update') return [];
  const [saved, refreshed] = [valueAt(drift.before(), path) ?? NULL, valueAt(drift.after(), path) ?? NULL];
  return differences(saved, refreshed, undefined, path).filter(({ before }) => !isSilent(before));
}

/** Whether the readers of an attribute get another value than at the last apply. Drift that is undone gives none. */
export function handsOnChange({ run }: Scene, { resource, path }: Ref): boolean {
  const instance = run.instances.get(resource);
  if (!instance) return false;
  const drift = driftAt(instance, path).length > 0 ? instance.drift : undefined;
  if (!drift && !isChanging(instance)) return false;
  const planned = valueIn(instance, 'planned', path);
  if (drift && !isChanging(instance)) return true;
  const held = drift ? (valueAt(drift.before(), path) ?? NULL) : valueIn(instance, 'prior', path);
  return differences(held, planned).length > 0;
}

/** The attributes that an argument reads and that change. */
const changingSources = (scene: Scene, argument: Ref): Source[] =>
  (descend(scene.evaluator('planned'), argument)?.traced.sources() ?? []).filter((source) =>
    handsOnChange(scene, source),
  );

/** The entries of an instance's `replace_triggered_by` that the plan sets off. */
export function firedTriggers(scene: Scene, address: Address): Ref[] {
  const { module = [], key: own } = parseAddress(address) ?? {};
  return (scene.configuration.declaration(address)?.triggers ?? []).flatMap(({ block, key, path }) => {
    const all = scene.instancesIn(module, block);
    const wanted = key === 'own' ? own : key?.is;
    const exact = key ? all.filter((other) => parseAddress(other)?.key === wanted) : [];
    return (exact.length > 0 ? exact : all)
      .map((resource) => ({ resource, path }))
      .filter((ref) => isChanging(scene.run.instances.get(ref.resource)) && (!path[0] || handsOnChange(scene, ref)));
  });
}

/** One change in a chain of replacements. */
export interface Forcing {
  /** The argument that changes; the whole instance where `replace_triggered_by`, a request or a taint replaces it. */
  at: Ref;
  /** What it reads of the change before it. A trigger passes no named values. */
  reads?: Source | Ref;
}

function forcingOf(scene: Scene, { resource, path }: Ref): Forcing {
  const instance = scene.run.instances.get(resource);
  const declared = scene.configuration.declaration(resource)?.arguments;
  const edited = (name: string) =>
    instance && differences(valueIn(instance, 'prior', [name]), valueIn(instance, 'planned', [name])).length > 0;
  const paths = declared?.has(String(path[0]))
    ? [path]
    : instance?.action === 'update' || instance?.action === 'read'
      ? [...(declared?.keys() ?? [])].filter(edited).map((name) => [name])
      : (instance?.change?.forcedBy ?? []);
  const steps = paths.map((own): Forcing => {
    const at = { resource, path: own };
    return { at, reads: changingSources(scene, at)[0] };
  });
  const trigger = instance?.change?.reason === 'replace_by_triggers' ? firedTriggers(scene, resource)[0] : undefined;
  // An argument that was edited forces the replacement whatever happens upstream.
  return steps.find(({ reads }) => !reads) ?? steps[0] ?? { at: { resource, path: [] }, reads: trigger };
}

/** The changes that lead to an instance's replacement: first the one that follows from no other, last its own. */
export function replacementChain(scene: Scene, address: Address): Forcing[] {
  const chain = new Map<Address, Forcing>();
  for (let next: Ref | undefined = { resource: address, path: [] }; next && !chain.has(next.resource);) {
    const forcing = forcingOf(scene, next);
    chain.set(next.resource, forcing);
    next = forcing.reads;
  }
  return [...chain.values()].reverse();
}
