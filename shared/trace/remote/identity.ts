import type { Evaluator } from '../../config/evaluator.ts';
import { isData, typeOf, type Address } from '../../model/address.ts';
import { groupBy, memoize, memoizeWeakly } from '../../model/collections.ts';
import type { Ref } from '../../model/ref.ts';
import {
  child,
  children,
  hasUnknown,
  hasUnrecorded,
  NULL,
  primitiveText,
  UNRECORDED,
  type Value,
} from '../../model/value.ts';
import { withValuesAt } from '../../values/patch.ts';
import type { Scene } from '../scene.ts';

// What an instance says of the remote objects that it writes, whatever its type and however it came by their names.

/** Console output hides what did not change, so here a resource is taken to hold what it is configured with. */
const literalEvaluator = memoizeWeakly((scene: Scene): Evaluator => {
  const world = scene.world('actual');
  const objects = new Map<Address, Value>();
  return scene.configuration.evaluator({
    ...world,
    read(resource) {
      const recorded = world.read(resource);
      if (!objects.has(resource) && hasUnrecorded(recorded)) {
        // A configuration that is in a loop gets no further than this.
        objects.set(resource, recorded);
        const patches = settingNames(scene, resource).map((name) => ({
          path: [name],
          value: settingOf(scene, resource, name),
        }));
        objects.set(resource, withValuesAt(recorded, patches));
      }
      return objects.get(resource) ?? recorded;
    },
  });
});

/** An attribute as the apply left it, or else as it was planned or is configured. */
export function settingOf(scene: Scene, resource: Address, name: string): Value {
  const recorded = (['actual', 'planned'] as const).map(
    (stage) => child(scene.world(stage).read(resource), name) ?? NULL,
  );
  const whole = recorded.find((value) => !hasUnrecorded(value) && !hasUnknown(value));
  if (whole) return whole;
  const configured = literalEvaluator(scene).argument(resource, name)?.value;
  if (configured && configured.kind !== 'unrecorded') return configured;
  return recorded.find((value) => value.kind === 'unrecorded' && value.shown) ?? UNRECORDED;
}

/** Its arguments; all that it holds where there is no configuration. */
export const settingNames = (scene: Scene, resource: Address): string[] => [
  ...(scene.configuration.declaration(resource)?.arguments.keys() ??
    new Set(
      (['actual', 'planned'] as const).flatMap((stage) =>
        children(scene.world(stage).read(resource)).map(([name]) => String(name)),
      ),
    )),
];

const textOf = (value?: Value) => primitiveText(value) ?? '';
const blockIn = (value: Value = NULL) => (value.kind === 'sequence' ? (value.items[0] ?? NULL) : value);

/** In the style of Kubernetes, a kind, a namespace and a name make one object. The kind may be only in the type. */
export function objectName(scene: Scene, resource: Address): string | undefined {
  const names = settingNames(scene, resource);
  const read = (name: string) => (names.includes(name) ? settingOf(scene, resource, name) : NULL);
  const manifest = read('manifest');
  const metadata = blockIn(child(manifest, 'metadata') ?? read('metadata'));
  const [name, namespace] = ['name', 'namespace'].map((key) => child(metadata, key) ?? NULL);
  if (!textOf(name) || namespace?.kind === 'unrecorded') return undefined;
  const kind = textOf(child(manifest, 'kind') ?? read('kind')) || typeOf(resource).replace(/^[^_]*|_v\d.*|_/g, '');
  return [kind.toLowerCase(), textOf(namespace) || 'default', textOf(name)].join('/');
}

/** One key of a store of keys, and the part of an instance that sets it. */
export interface Entry extends Ref {
  key: string;
  value: Value;
}

/** The keys in an attribute: the blocks that have a `path`, and the members of a map that lies under a prefix. */
export function entriesIn(scene: Scene, resource: Address, name: string, value: Value): Entry[] {
  const prefixName = settingNames(scene, resource).find((other) => /(^|_)prefix$/.test(other));
  const given = prefixName ? textOf(settingOf(scene, resource, prefixName)) : '';
  const prefix = given.endsWith('/') ? given : '';
  return children(value).flatMap(([step, part]) => {
    const [key, held] =
      typeof step === 'number' ? [textOf(child(part, 'path')), child(part, 'value')] : [prefix && step, part];
    return key && held ? [{ resource, path: [name], key: prefix + key, value: held }] : [];
  });
}

/** An attribute that holds a single text. */
interface Mention extends Ref {
  text: string;
}

function indexOf(scene: Scene, provider: string) {
  const peers = [...scene.run.instances.values()]
    .filter((instance) => instance.provider.name === provider && !isData(instance.address))
    .map(({ address }) => address);
  const settings = (resource: Address, names: string[]) =>
    names.map((name) => ({ name, value: settingOf(scene, resource, name) }));
  const all = memoize((resource: Address) =>
    settings(resource, [...new Set(['id', ...settingNames(scene, resource)])]),
  );
  const mentions = (resource: Address): Mention[] =>
    all(resource).flatMap(({ name, value }) =>
      value.kind === 'string' ? [{ resource, path: [name], text: value.value }] : [],
    );
  const entries = (resource: Address) =>
    all(resource).flatMap(({ name, value }) => entriesIn(scene, resource, name, value));
  return {
    mentions: memoize(() => groupBy(peers.flatMap(mentions), ({ text }) => text)),
    objects: memoize(() => groupBy(peers, (resource) => objectName(scene, resource))),
    entries: memoize(() => groupBy(peers.flatMap(entries), ({ key }) => key)),
  };
}

const indexes = memoizeWeakly((scene: Scene) => memoize((provider: string) => indexOf(scene, provider)));

/** The instances of the same provider as this one, by the names that they hold. */
export const peersOf = (scene: Scene, resource: Address) =>
  indexes(scene)(scene.run.instances.get(resource)?.provider.name ?? '');
