import type { Declaration } from '../../config/configuration.ts';
import type { Source, Traced } from '../../config/evaluator.ts';
import { blockOf, parseAddress, type Address } from '../../model/address.ts';
import { uniqueBy } from '../../model/collections.ts';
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

const reads = (source: Source, { resource, path }: Ref): boolean =>
  source.resource === resource && overlaps(source.path, path);

/** The arguments that read an attribute as planned. `wanted` spares evaluating the instances that cannot matter. */
export function readersOf(scene: Scene, attribute: Ref, wanted: (reader: Address) => boolean): Reader[] {
  const [name] = attribute.path;
  const possible = scene
    .readersOf(blockOf(attribute.resource))
    .filter((reader) => (reader.attribute ?? name) === (name ?? reader.attribute));
  const module = parseAddress(attribute.resource)?.module ?? [];
  const widest = possible.sort((a, b) => a.within - b.within);
  return uniqueBy(widest, ({ block, argument }) => `${block} ${argument}`).flatMap(({ block, argument, within }) =>
    scene
      .instancesIn(module.slice(0, within), block)
      .filter(wanted)
      .flatMap((resource) => {
        const traced = scene.evaluator('planned').argument(resource, argument);
        const sources = traced?.sources().filter((source) => reads(source, attribute)) ?? [];
        return traced && sources.length > 0 ? [{ resource, argument, traced, sources }] : [];
      }),
  );
}

export function isIgnored(declaration: Declaration | undefined, path: Path): boolean {
  const ignored = declaration?.ignoreChanges ?? [];
  return ignored === 'all' || ignored.some((prefix) => startsWith(path, prefix));
}

/** `ignore_changes` holds a value only while its object is kept. */
export const isHeldStill = ({ run, configuration }: Scene, resource: Address, path: Path): boolean =>
  !['create', 'replace'].includes(run.instances.get(resource)?.action ?? '') &&
  isIgnored(configuration.declaration(resource), path);

/** The leaves of a reader that the attribute flows into, are known in the plan, and are not ignored. */
function exposedLeaves(scene: Scene, reader: Reader, attribute: Ref): Path[] {
  const walk = (traced: Traced | undefined, path: Path): Path[] => {
    if (!traced?.sources().some((source) => reads(source, attribute)) || isHeldStill(scene, reader.resource, path))
      return [];
    const inner = children(traced.value);
    if (inner.length === 0) return traced.value.kind === 'unknown' ? [] : [path];
    return inner.flatMap(([step]) => walk(traced.at(step), [...path, step]));
  };
  return walk(reader.traced, [reader.argument]);
}

/** The readers that were planned with an attribute's value. */
export const exposedTo = (scene: Scene, attribute: Ref, wanted: (reader: Address) => boolean): Reader[] =>
  readersOf(scene, attribute, wanted).filter((reader) => exposedLeaves(scene, reader, attribute).length > 0);

/** An apply that makes its own plan does not evaluate a module's output again where the plan knew it. */
export const mayKeepOutputs = ({ plans, applies }: Run): boolean =>
  !plans.some(isExact) && plans.some((plan) => applies.some(({ place }) => place.file === plan.place.file));

export const readsThroughOutputs = ({ sources }: Reader): boolean =>
  sources.every(({ via }) => via.some(({ is }) => is === 'output'));
