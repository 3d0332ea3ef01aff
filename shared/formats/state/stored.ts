// State version 4, written since 0.12.
import { blockOf } from '../../model/address.ts';
import { memoize } from '../../model/collections.ts';
import { fromJson } from '../../model/json.ts';
import type { Path } from '../../model/path.ts';
import type { Place } from '../../model/place.ts';
import type { State, StoredObject } from '../../model/state.ts';
import type { Value } from '../../model/value.ts';
import { addressOf, checkInstances, providerCache, toolOf } from '../identity.ts';
import { asArray, asKey, asNumber, asObject, asString, entriesIn, objectsIn, stringsIn, type Json } from '../loose.ts';
import { fromStored, markIf, markPaths, withType } from '../values.ts';
import { fromFlatmap, legacyDependencies } from './legacy.ts';

export function readStoredState(json: Json, place: Place): State {
  const providerOf = providerCache();
  const objects = objectsIn(json.resources).flatMap((resource) =>
    objectsIn(resource.instances).map((instance): StoredObject => ({
      address: addressOf(resource.module, resource, instance.index_key),
      provider: providerOf(instance.provider ?? resource.provider),
      tainted: instance.status === 'tainted',
      deposed: asString(instance.deposed),
      dependencies: instance.depends_on
        ? legacyDependencies(blockOf(asString(resource.module) ?? ''), instance.depends_on)
        : stringsIn(instance.dependencies),
      value: memoize(() => valueOf(instance)),
    })),
  );
  checkInstances(objects.length);
  return {
    is: 'state',
    place,
    tool: toolOf(asString(json.terraform_version), objects),
    lineage: asString(json.lineage),
    serial: asNumber(json.serial),
    objects,
    outputs: readOutputs(json.outputs),
  };
}

export const readOutputs = (outputs: unknown): Map<string, Value> =>
  new Map(
    entriesIn(outputs).map(([name, { value, type, sensitive }]) => [
      name,
      markIf(sensitive, withType(fromJson(value), type)),
    ]),
  );

const valueOf = ({ attributes, attributes_flat, sensitive_attributes }: Json): Value =>
  markPaths(
    attributes ? fromStored(attributes) : fromFlatmap(attributes_flat),
    asArray(sensitive_attributes).map(pathOf),
  );

/** It ends before the first step that is neither a name nor a position. */
function pathOf(steps: unknown): Path {
  const keys = objectsIn(steps).map(({ value }) => asKey(value) ?? asKey(asObject(value).value));
  return keys
    .slice(0, keys.includes(undefined) ? keys.indexOf(undefined) : undefined)
    .filter((key) => key !== undefined);
}
