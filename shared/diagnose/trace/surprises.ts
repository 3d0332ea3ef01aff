import type { Source } from '../../config/evaluator.ts';
import { violations } from '../../diff/compatibility.ts';
import { isData, type Address } from '../../model/address.ts';
import { uniqueBy } from '../../model/collections.ts';
import { formatRef, type AttributeRef } from '../../model/finding.ts';
import { formatPath, type Path } from '../../model/path.ts';
import { hasUnrecorded, NULL, valueAt, type Value } from '../../model/value.ts';
import type { Scene } from '../scene.ts';

export interface Attribute {
  resource: Address;
  path: Path;
}

/** An attribute that was planned as known and came out as something else. */
export interface Surprise extends Attribute {
  planned: Value;
  actual: Value;
}

export const refOf = ({ resource, path }: Attribute): AttributeRef => ({
  resource,
  attribute: formatPath(path) || null,
});
export const nameOf = (attribute: Attribute): string => formatRef(refOf(attribute));

export const plannedValue = (scene: Scene, { resource, path }: Attribute): Value =>
  valueAt(scene.world('planned').read(resource), path) ?? NULL;
export const actualValue = (scene: Scene, { resource, path }: Attribute): Value =>
  valueAt(scene.world('actual').read(resource), path) ?? NULL;

/** A reader is planned again only after all that it reads was applied, so only the plan can rule an instance out. */
function mayHaveChanged({ run }: Scene, resource: Address): boolean {
  const instance = run.instances.get(resource);
  const action = instance ? instance.action : run.plans.some(({ cutOff }) => !cutOff) ? 'no-op' : null;
  if (action === null) return !isData(resource);
  return action === 'update' || action === 'create' || action === 'replace';
}

/** With more changed parts than this, whole attributes are named instead. */
const MOST_PARTS = 200;

export function surprisesIn(scene: Scene, attribute: Attribute): Surprise[] {
  const { resource } = attribute;
  if (!mayHaveChanged(scene, resource)) return [];
  const found = violations(plannedValue(scene, attribute), actualValue(scene, attribute), attribute.path);
  const depth = found.length > MOST_PARTS ? Math.max(1, attribute.path.length) : Infinity;
  const paths = found.map(({ path }) => path.slice(0, depth));
  return uniqueBy(paths, formatPath).map((path) => ({
    resource,
    path,
    planned: plannedValue(scene, { resource, path }),
    actual: actualValue(scene, { resource, path }),
  }));
}

/** Whether the evidence leaves open if a source kept its planned value. */
export function isOpen(scene: Scene, source: Attribute): boolean {
  const planned = plannedValue(scene, source);
  if (planned.kind === 'unknown' || !mayHaveChanged(scene, source.resource)) return false;
  return hasUnrecorded(planned) || hasUnrecorded(actualValue(scene, source));
}

/** The sources that a plan did not know yet. */
export const unknownSources = (scene: Scene, sources: readonly Source[]): Source[] =>
  sources.filter((source) => plannedValue(scene, source).kind === 'unknown');
