import type { Traced } from '../config/evaluator.ts';
import type { Investigation } from '../explain/investigation.ts';
import type { Address } from '../model/address.ts';
import type { Delay, Resource } from '../model/analysis.ts';
import { uniqueBy } from '../model/collections.ts';
import type { Path } from '../model/path.ts';
import { children, hasUnknown } from '../model/value.ts';
import { isDependsOn, waitsOf } from '../trace/changes/waits.ts';
import type { Scene } from '../trace/scene.ts';

/** An instance as the graph's questions need it. */
export function resourceWithDelays(
  investigation: Investigation,
  address: Address,
  deposed?: string,
): Resource | undefined {
  const resource = investigation.resource(address, deposed);
  const delays = resource ? delaysOf(investigation.scene, resource) : [];
  return resource && delays.length > 0 ? { ...resource, delays } : resource;
}

function delaysOf(scene: Scene, { address, action, stages: { planned } }: Resource): Delay[] {
  const declaration = planned && action !== 'no-op' && scene.configuration.declaration(address);
  if (!declaration) return [];
  const evaluator = scene.evaluator('planned');
  const calls = children(planned.value).flatMap(([name, value]) =>
    hasUnknown(value) && declaration.arguments.has(String(name))
      ? callsIn(evaluator.argument(address, String(name)), [name])
      : [],
  );
  // A provider's defaults, such as its tags, update what it serves.
  const defaults = action === 'update' ? callsIn(evaluator.provider(address), []) : [];
  const waits = action === 'read' ? waitsOf(scene.configuration, declaration.block) : [];
  const dependsOn = uniqueBy(
    waits.filter(({ hop }) => isDependsOn(hop)),
    ({ hop }) => hop.place?.line,
  );
  return [
    ...calls,
    ...defaults.map((call) => ({ ...call, path: [] })),
    ...dependsOn.map(({ hop }) => ({ path: [], hop })),
  ];
}

/** The calls that have no result until the apply, each at the member of a map that it goes into. */
function callsIn(traced: Traced | undefined, path: Path): Delay[] {
  if (!traced || !hasUnknown(traced.value)) return [];
  if (traced.value.kind === 'object' && !traced.value.sensitive)
    return children(traced.value).flatMap(([step]) => callsIn(traced.at(step), [...path, step]));
  return traced
    .doubts()
    .flatMap(({ impurity, value }): Delay[] =>
      impurity && value.kind === 'unknown' && !impurity.arguments.some((one) => hasUnknown(one.value))
        ? [{ path, hop: { is: 'call', module: [], name: impurity.name, place: impurity.place } }]
        : [],
    );
}
