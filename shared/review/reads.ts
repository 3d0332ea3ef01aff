// Data sources that are read only during the apply.
import { UNKNOWN_UNTIL_APPLY } from '../config/functions/outside.ts';
import { blockOf, isData, parseAddress } from '../model/address.ts';
import { whole } from '../model/ref.ts';
import type { Instance } from '../model/run.ts';
import { addressed, listed, say } from '../model/text.ts';
import { handsOnChange, isChanging } from '../trace/changes/upstream.ts';
import { everNew, sourceOf, startingAt } from './causes.ts';
import { subjectOf, type Cause, type Ground } from './ground.ts';
import type { Setting } from './setting.ts';

export const EVER_NEW = [...UNKNOWN_UNTIL_APPLY, 'plantimestamp'];

/** The pending changes in what a data source depends on. Those in other instances of its own modules do not count. */
function awaitedBy({ scene, changing }: Setting, { address }: Instance, names: string[]): Instance[] {
  const steps = parseAddress(address)?.module ?? [];
  return names.flatMap((name) => {
    const outside = steps.findIndex((step, depth) => name.split('.')[2 * depth + 1] !== step.name);
    const shared = steps.slice(0, outside < 0 ? undefined : outside);
    const blocks = scene.configuration.declaration(name)
      ? [name]
      : new Set(changing.map((one) => blockOf(one.address)).filter((block) => block.startsWith(`${name}.`)));
    return [...blocks]
      .flatMap((block) => scene.instancesIn(shared, block))
      .flatMap((other) => (isData(other) ? [] : (scene.run.instances.get(other) ?? [])))
      .filter(isChanging);
  });
}

export function groundsOfRead(setting: Setting, instance: Instance): Ground[] {
  const { scene, asBefore } = setting;
  const { address: resource, change } = instance;
  const declaration = scene.configuration.declaration(resource);
  const read = [...(declaration?.arguments.keys() ?? [])].map((name) => ({
    at: { resource, path: [name] },
    traced: asBefore.argument(resource, name),
  }));
  const unknown = read.flatMap(({ at, traced }): Ground[] => [
    ...(traced?.sources() ?? []).filter((source) => handsOnChange(scene, source)).map((follows) => ({ at, follows })),
    ...(traced?.impurities() ?? []).flatMap((use) =>
      EVER_NEW.includes(use.name) ? { at, cause: everNew(use, at) } : [],
    ),
  ]);
  if (change?.reason === 'read_because_config_unknown') return unknown;

  // Terraform takes a direct reference for a `depends_on`.
  const referenced = read.flatMap(({ traced }) => traced?.sources() ?? []).filter(({ via }) => via.length === 0);
  const names = [...new Set([...(declaration?.dependsOn ?? []), ...referenced.map((one) => blockOf(one.resource))])];
  const awaited = awaitedBy(setting, instance, names);
  const at = whole(resource);
  const waits = awaited.map(({ address }) => ({ at, follows: whole(address) }));
  if (unknown.length > 0) return [...unknown, ...waits];

  const blocks = [...new Set(awaited.map(({ address }) => blockOf(address)))];
  const why =
    change?.reason === 'read_because_check_nested'
      ? say`, for a check`
      : blocks.length > 0
        ? say`, since it waits for ${listed(blocks.map(addressed), 2)}`
        : [];
  const cause: Cause = {
    reason: 'deferred-read',
    key: `deferred ${sourceOf(scene, resource)}`,
    ...startingAt(scene, at),
    tell: (starts) =>
      say`${subjectOf(starts)} is read only during the apply${why}. All that it gives is unknown until then.`,
    advice: (declaration ? declaration.dependsOn.length > 0 : change?.reason === 'read_because_dependency_pending')
      ? say`A depends_on postpones it, its own or that of a module around it. Narrow that, or read the data outside the module and pass it in.`
      : undefined,
  };
  return [{ at, cause }, ...waits];
}
