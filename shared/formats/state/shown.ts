// A state as `show -json` prints it, alone or inside a plan.
import { memoize } from '../../model/collections.ts';
import type { Place } from '../../model/place.ts';
import type { State, StoredObject } from '../../model/state.ts';
import { addressOf, checkInstances, providerCache, toolOf } from '../identity.ts';
import { asObject, asString, objectsIn, stringsIn, type Json } from '../loose.ts';
import { fromMirrored } from '../values.ts';
import { readOutputs } from './stored.ts';

export function readShownState(json: Json, place: Place): State {
  const providerOf = providerCache();
  const objectsOf = (module: Json): StoredObject[] => [
    ...objectsIn(module.resources).map((resource) => ({
      // In 0.12 `address` can lack the module and the key.
      address: addressOf(module.address, resource, resource.index),
      provider: providerOf(resource.provider_name),
      tainted: resource.tainted === true,
      deposed: asString(resource.deposed_key),
      dependencies: stringsIn(resource.depends_on),
      value: memoize(() => fromMirrored(resource.values ?? {}, resource.sensitive_values)),
    })),
    ...objectsIn(module.child_modules).flatMap(objectsOf),
  ];
  const { root_module, outputs } = asObject(json.values);
  const objects = objectsOf(asObject(root_module));
  checkInstances(objects.length);
  const tool = toolOf(asString(json.terraform_version), objects);
  return { is: 'state', place, tool, objects, outputs: readOutputs(outputs) };
}
