// State versions 1 to 3, written up to 0.11.
import { fromJson, isJsonObject } from '../../model/json.ts';
import type { Place } from '../../model/place.ts';
import type { State, StoredObject } from '../../model/state.ts';
import { parseProvider } from '../../model/tool.ts';
import type { Value } from '../../model/value.ts';
import { unflatten } from '../flatmap.ts';
import { checkInstances } from '../identity.ts';
import { asNumber, asObject, asString, entriesIn, objectsIn, stringsIn, type Json } from '../loose.ts';
import { markIf } from '../values.ts';

export function readLegacyState(json: Json, place: Place): State {
  const modules = objectsIn(json.modules);
  const objects = modules.flatMap((module) =>
    entriesIn(module.resources).flatMap(([key, resource]) => objectsOf(moduleOf(module), key, resource)),
  );
  checkInstances(objects.length);
  const outputs = Object.entries(asObject(modules.find((module) => moduleOf(module) === '')?.outputs));
  return {
    is: 'state',
    place,
    tool: { name: 'terraform', version: asString(json.terraform_version) },
    lineage: asString(json.lineage),
    serial: asNumber(json.serial),
    objects,
    outputs: new Map(
      outputs.map(([name, output]) => [
        name,
        isJsonObject(output) ? markIf(output.sensitive, fromJson(output.value)) : fromJson(output),
      ]),
    ),
  };
}

/** The path's first step is always `root`. */
const moduleOf = ({ path }: Json): string =>
  stringsIn(path)
    .slice(1)
    .map((name) => `module.${name}`)
    .join('.');

const inModule = (module: string, name: string): string => (module ? `${module}.${name}` : name);

function objectsOf(module: string, key: string, resource: Json): StoredObject[] {
  const address = inModule(module, key.replace(/^((?:data\.)?[^.]+\.[^.]+)\.(\d+)$/, '$1[$2]'));
  const provider = parseProvider(asString(resource.provider) || key.replace(/^data\./, '').replace(/[_.].*/s, ''));
  const dependencies = legacyDependencies(module, resource.depends_on);
  // Version 1 lists tainted objects beside the primary one. The first stands in where that is missing.
  const tainted = objectsIn(resource.tainted).map((stored): Json => ({ ...stored, tainted: true }));
  const [current, ...older] = [...objectsIn([resource.primary]), ...tainted];
  const read = ({ id, attributes, tainted }: Json, deposed?: string): StoredObject => {
    // Decoded at once, so that keys which nest too deep are refused with their file.
    const value = fromFlatmap({ ...(id ? { id } : {}), ...asObject(attributes) });
    return { address, provider, dependencies, deposed, tainted: tainted === true, value: () => value };
  };
  const deposed = [...objectsIn(resource.deposed), ...older].map((stored, i) =>
    read(stored, `${i + 1}`.padStart(8, '0')),
  );
  return current ? [read(current), ...deposed] : deposed;
}

export const fromFlatmap = (attributes: unknown): Value =>
  unflatten(Object.entries(asObject(attributes)).map(([key, leaf]) => [key, fromJson(leaf)]));

/** These are relative to the module, and may name instances or a module's output. */
export const legacyDependencies = (module: string, names: unknown): string[] => [
  ...new Set(stringsIn(names).map((name) => inModule(module, /^(data\.)?[^.]+\.[^.[]+/.exec(name)?.[0] ?? name))),
];
