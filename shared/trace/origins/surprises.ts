import type { Source } from '../../config/evaluator.ts';
import { isData, type Address } from '../../model/address.ts';
import { uniqueBy } from '../../model/collections.ts';
import { formatPath } from '../../model/path.ts';
import type { Action } from '../../model/plan.ts';
import type { Ref } from '../../model/ref.ts';
import { hasUnrecorded, NULL, valueAt, type Value } from '../../model/value.ts';
import { violations } from '../../values/compatibility.ts';
import type { Scene } from '../scene.ts';
import { descend } from './spots.ts';

/** An attribute that was planned as known and came out as something else. */
export interface Surprise extends Ref {
  planned: Value;
  actual: Value;
}

export const plannedValue = (scene: Scene, { resource, path }: Ref): Value =>
  valueAt(scene.world('planned').read(resource), path) ?? NULL;
export const actualValue = (scene: Scene, { resource, path }: Ref): Value =>
  valueAt(scene.world('actual').read(resource), path) ?? NULL;

/** Whether the user gives it a value. A block leaves members to its provider, and an argument that is null is not set. */
export function isConfigured(scene: Scene, ref: Ref): boolean {
  if (!scene.configuration.declaration(ref.resource)?.arguments.has(String(ref.path[0]))) return false;
  const found = descend(scene.evaluator('planned'), ref);
  return !found || (found.exact && found.traced.value.kind !== 'null');
}

/** A whole plan leaves alone what it does not list. Null where there is no telling. */
export function actionOf({ run }: Scene, resource: Address): Action | null {
  const instance = run.instances.get(resource);
  return instance ? instance.action : run.plans.some(({ cutOff }) => !cutOff) ? 'no-op' : null;
}

/** A reader is planned again only after all that it reads was applied, so only the plan can rule an instance out. */
function mayHaveChanged(scene: Scene, resource: Address): boolean {
  const action = actionOf(scene, resource);
  // Without a plan the old state stands in for it, which says nothing of a new object: that was planned as unknown.
  if (action === null) return !isData(resource) && !scene.wasCreated(resource);
  return action === 'update' || action === 'create' || action === 'replace';
}

/** With more changed parts than this, whole attributes are named instead. */
const MOST_PARTS = 200;

export function surprisesIn(scene: Scene, attribute: Ref): Surprise[] {
  const { resource } = attribute;
  if (!mayHaveChanged(scene, resource)) return [];
  const found = violations(plannedValue(scene, attribute), actualValue(scene, attribute), attribute.path);
  // 0.11 prints an unknown number as 0 in a plan, and as unknown when it applies it.
  const replanned = scene.run.instances.get(resource)?.at('replanned')?.value ?? NULL;
  const real = found.filter(({ path }) => valueAt(replanned, path)?.kind !== 'unknown');
  const depth = real.length > MOST_PARTS ? Math.max(1, attribute.path.length) : Infinity;
  const paths = real.map(({ path }) => path.slice(0, depth));
  return uniqueBy(paths, formatPath).map((path) => ({
    resource,
    path,
    planned: plannedValue(scene, { resource, path }),
    actual: actualValue(scene, { resource, path }),
  }));
}

/** Whether the evidence leaves open if a source kept its planned value. */
export function isOpen(scene: Scene, source: Ref): boolean {
  const planned = plannedValue(scene, source);
  if (planned.kind === 'unknown' || !mayHaveChanged(scene, source.resource)) return false;
  return hasUnrecorded(planned) || hasUnrecorded(actualValue(scene, source));
}

/** The sources that a plan did not know yet. */
export const unknownSources = (scene: Scene, sources: readonly Source[]): Source[] =>
  sources.filter((source) => plannedValue(scene, source).kind === 'unknown');
