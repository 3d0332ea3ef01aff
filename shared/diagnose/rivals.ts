import type { Source } from '../config/evaluator.ts';
import { textsOf } from '../values/compare.ts';
import { attributeAt } from '../runs/stages.ts';
import { isData, typeOf, type Address } from '../model/address.ts';
import { uniqueBy } from '../model/collections.ts';
import type { Path } from '../model/path.ts';
import type { Instance } from '../model/run.ts';
import { children, hasUnrecorded, UNRECORDED, type Value } from '../model/value.ts';
import type { Scene } from '../trace/scene.ts';
import { argumentsOf } from './verdict.ts';
import { readersOf } from '../trace/readers.ts';
import { actualValue } from '../trace/surprises.ts';

/** An instance that points at the same remote object as another. */
export interface Rival {
  resource: Address;
  /** The argument that does so. */
  link: string;
}

const IDS = ['id', 'arn', 'self_link', 'url'];
const NAMES = [...IDS, 'name', 'bucket'];
/** What a resource says of itself, and so sets on no other object. */
const OWN_LABELS = ['tags', 'tags_all', 'labels'];

/** Those that refer to the owner in the configuration. */
const referring = (scene: Scene, { address }: Instance): Rival[] =>
  NAMES.flatMap((name) => readersOf(scene, { resource: address, path: [name] }, () => true))
    .filter(({ traced }) => children(traced.value).length <= 1)
    .map(({ resource, argument }) => ({ resource, link: argument }));

/** Those that hold the owner's id, however they came by it. Unrelated resources often share a name that is an id. */
function holdingId(scene: Scene, owner: Instance): Rival[] {
  const ids = new Set(IDS.flatMap((name) => textsOf(attributeAt(owner, 'actual', name))).filter((id) => id.length > 2));
  const isLink = (address: Address, name: string) =>
    name === 'id'
      ? typeOf(address) === typeOf(owner.address)
      : /(^|_)(id|arn|url)$/.test(name) || typeOf(address).startsWith(`${typeOf(owner.address)}_`);
  return (ids.size > 0 ? [...scene.run.instances.values()] : []).flatMap(({ address, at }) =>
    children(at('actual')?.value ?? UNRECORDED)
      .filter(([name, value]) => value.kind === 'string' && ids.has(value.value) && isLink(address, String(name)))
      .map(([name]) => ({ resource: address, link: String(name) })),
  );
}

/** The attributes by which an instance points at single other objects. */
const targetsOf = (scene: Scene, resource: Address): Source[] =>
  argumentsOf({ scene, resource })
    .flatMap(({ traced }) => (children(traced.value).length === 0 ? traced.sources() : []))
    .filter(({ path }) => NAMES.includes(String(path[0])));

export const ownersOf = (scene: Scene, { address }: Instance): Instance[] =>
  targetsOf(scene, address).flatMap(({ resource }) => scene.run.instances.get(resource) ?? []);

/** Two kinds of attachment to a third resource, as their types' names show. */
function attachedAlike(scene: Scene, { address }: Instance): Rival[] {
  const family = (resource: Address) => /_(attachment|membership|association|binding|member)s?$/.test(typeOf(resource));
  const isAlike = (other: Address) => family(other) && typeOf(other) !== typeOf(address);
  return (family(address) ? targetsOf(scene, address) : [])
    .flatMap((source) => readersOf(scene, source, isAlike))
    .map(({ resource, argument }) => ({ resource, link: argument }));
}

export const rivalsOf = (scene: Scene, owner: Instance): Rival[] =>
  uniqueBy(
    [...referring(scene, owner), ...holdingId(scene, owner), ...attachedAlike(scene, owner)].filter(
      ({ resource }) => resource !== owner.address && !isData(resource),
    ),
    ({ resource }) => resource,
  );

/** What an instance sets, by argument; all that it holds where there is no configuration. */
function offersOf(scene: Scene, resource: Address): [string, string[]][] {
  const declared = scene.configuration.declaration(resource)?.arguments;
  if (!declared)
    return children(scene.world('actual').read(resource)).map(([name, value]) => [String(name), textsOf(value)]);
  return [...declared.keys()].map((name) => {
    const stored = attributeAt(scene.run.instances.get(resource), 'actual', name);
    const traced = hasUnrecorded(stored) ? scene.evaluator('actual').argument(resource, name) : undefined;
    // Console output gives an object's id, which is often its ARN or name as well.
    const ids = traced?.sources().flatMap(({ resource }) => textsOf(actualValue(scene, { resource, path: ['id'] })));
    return [
      name,
      traced ? [...textsOf(traced.value), ...((hasUnrecorded(traced.value) && ids) || [])] : textsOf(stored),
    ];
  });
}

/** The link is the rival's own identity, so the two resources are one remote object. */
export const isSameObject = (link: string): boolean => link === 'id' || link === 'arn';

/** Where the rival sets what a plan takes away from the owner. */
export function claimOn(scene: Scene, { resource, link }: Rival, removed: Value): Path | undefined {
  const offers = offersOf(scene, resource).filter(
    ([name]) => name !== link && (isSameObject(link) || !OWN_LABELS.includes(name) || /_tags?$/.test(typeOf(resource))),
  );
  const names = new Set(textsOf(removed).map((text) => offers.find(([, texts]) => texts.includes(text))?.[0]));
  const [only] = names;
  return only === undefined || names.has(undefined) ? undefined : [names.size === 1 ? only : link];
}
