import type { Declaration } from '../../config/configuration.ts';
import type { Source, Traced } from '../../config/evaluator.ts';
import { blockOf, isData, parseAddress, type Address } from '../../model/address.ts';
import { groupBy, indexBy, memoize, memoizeWeakly, uniqueBy } from '../../model/collections.ts';
import { overlaps, startsWith, type Path } from '../../model/path.ts';
import type { Ref } from '../../model/ref.ts';
import type { Run } from '../../model/run.ts';
import { children } from '../../model/value.ts';
import { isExact } from '../../runs/plans.ts';
import type { Scene } from '../scene.ts';

/** One argument that reads an attribute. */
export interface Reader {
  resource: Address;
  argument: string;
  traced: Traced;
  sources: Source[];
}

/** Spares evaluating the instances that cannot matter. What it lets through is indexed, so declare each only once. */
export type Wanted = (scene: Scene, reader: Address) => boolean;

export const anyInstance: Wanted = () => true;
export const isManaged: Wanted = (_, address) => !isData(address);

const sourcesIn = memoizeWeakly((traced: Traced) => groupBy(traced.sources(), ({ resource }) => resource));

const sourcesOf = (traced: Traced, { resource, path }: Ref): Source[] =>
  (sourcesIn(traced).get(resource) ?? []).filter((source) => overlaps(source.path, path));

/** One argument of some instances, by the instances that it reads. */
function indexOf(scene: Scene, instances: Address[], argument: string) {
  const all = instances.flatMap((resource) => {
    const traced = scene.evaluator('planned').argument(resource, argument);
    return traced ? [{ resource, argument, traced }] : [];
  });
  return indexBy(all, ({ traced }) => sourcesIn(traced).keys());
}

const indexes = memoizeWeakly((scene: Scene) =>
  memoizeWeakly((wanted: Wanted) =>
    memoizeWeakly((instances: Address[]) => {
      const kept = instances.filter((address) => wanted(scene, address));
      return memoize((argument: string) => indexOf(scene, kept, argument));
    }),
  ),
);

/** The arguments that read an attribute as planned. */
export function readersOf(scene: Scene, attribute: Ref, wanted: Wanted): Reader[] {
  const [name] = attribute.path;
  const possible = scene
    .readersOf(blockOf(attribute.resource))
    .filter((reader) => (reader.attribute ?? name) === (name ?? reader.attribute));
  const module = parseAddress(attribute.resource)?.module ?? [];
  const widest = possible.sort((a, b) => a.within - b.within);
  return uniqueBy(widest, ({ block, argument }) => `${block} ${argument}`).flatMap(({ block, argument, within }) => {
    const index = indexes(scene)(wanted)(scene.instancesIn(module.slice(0, within), block))(argument);
    return (index.get(attribute.resource) ?? [])
      .map((reader) => ({ ...reader, sources: sourcesOf(reader.traced, attribute) }))
      .filter(({ sources }) => sources.length > 0);
  });
}

export function isIgnored(declaration: Declaration | undefined, path: Path): boolean {
  const ignored = declaration?.ignoreChanges ?? [];
  return ignored === 'all' || ignored.some((prefix) => startsWith(path, prefix));
}

/** `ignore_changes` holds a value only while its object is kept. */
export const isHeldStill = ({ run, configuration }: Scene, resource: Address, path: Path): boolean =>
  !['create', 'replace'].includes(run.instances.get(resource)?.action ?? '') &&
  isIgnored(configuration.declaration(resource), path);

/** The parts of a value, by the instances that they read. Undefined for a leaf. */
const partsIn = memoizeWeakly((traced: Traced) => {
  const steps = children(traced.value).map(([step]) => step);
  const parts = steps.flatMap((step) => [traced.at(step) ?? []].flat().map((part) => ({ step, part })));
  return steps.length > 0 ? indexBy(parts, ({ part }) => sourcesIn(part).keys()) : undefined;
});

/** Whether the attribute flows into a leaf of a reader that is known in the plan, and is not ignored. */
function isExposed(scene: Scene, reader: Reader, attribute: Ref): boolean {
  const walk = (traced: Traced, path: Path): boolean => {
    if (sourcesOf(traced, attribute).length === 0 || isHeldStill(scene, reader.resource, path)) return false;
    const parts = partsIn(traced);
    if (!parts) return traced.value.kind !== 'unknown';
    return (parts.get(attribute.resource) ?? []).some(({ step, part }) => walk(part, [...path, step]));
  };
  return walk(reader.traced, [reader.argument]);
}

/** The readers that were planned with an attribute's value. */
export const exposedTo = (scene: Scene, attribute: Ref, wanted: Wanted): Reader[] =>
  readersOf(scene, attribute, wanted).filter((reader) => isExposed(scene, reader, attribute));

/** An apply that makes its own plan does not evaluate a module's output again where the plan knew it. */
export const mayKeepOutputs = ({ plans, applies }: Run): boolean =>
  !plans.some(isExact) && plans.some((plan) => applies.some(({ place }) => place.file === plan.place.file));

export const readsThroughOutputs = ({ sources }: Reader): boolean =>
  sources.every(({ via }) => via.some(({ is }) => is === 'output'));
