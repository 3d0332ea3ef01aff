import type { Source } from '../../config/evaluator.ts';
import { isData, typeOf, type Address } from '../../model/address.ts';
import { uniqueBy } from '../../model/collections.ts';
import type { Instance } from '../../model/run.ts';
import { children } from '../../model/value.ts';
import { anyInstance, readersOf, type Wanted } from '../../trace/origins/readers.ts';
import { objectName, peersOf, settingOf } from '../../trace/remote/identity.ts';
import type { Scene } from '../../trace/scene.ts';
import { textsOf } from '../../values/compare.ts';
import { argumentsOf } from '../verdict.ts';

/** An instance that points at the same remote object as another. */
export interface Rival {
  resource: Address;
  /** The argument that does so. */
  link: string;
  /** The link is the rival's own identity, so the two resources are one remote object. */
  isSameObject?: boolean;
}

const IDS = ['id', 'arn', 'self_link', 'url'];
const NAMES = [...IDS, 'name', 'bucket'];

/** Those that refer to the owner in the configuration. */
const referring = (scene: Scene, { address }: Instance): Rival[] =>
  NAMES.flatMap((name) => readersOf(scene, { resource: address, path: [name] }, anyInstance))
    .filter(({ traced }) => children(traced.value).length <= 1)
    .map(({ resource, argument }) => ({ resource, link: argument }));

/** Those that hold the owner's id, however they came by it. Unrelated resources often share a name that is an id. */
function holdingId(scene: Scene, { address }: Instance): Rival[] {
  const type = typeOf(address);
  const ids = new Set(IDS.flatMap((name) => textsOf(settingOf(scene, address, name))).filter((id) => id.length > 2));
  return [...ids]
    .flatMap((id) => peersOf(scene, address).mentions().get(id) ?? [])
    .flatMap(({ resource, path, text }): Rival[] => {
      const link = String(path[0]);
      const isSameObject = link === 'id' ? typeOf(resource) === type : link === 'path' && text.includes('/');
      const isLink =
        /(^|_)(id|arn|url)$/.test(link) || typeOf(resource).startsWith(`${type}_`) || type.endsWith(`_${link}`);
      return isSameObject || (isLink && link !== 'id') ? [{ resource, link, isSameObject }] : [];
    })
    .sort((a, b) => Number(b.isSameObject) - Number(a.isSameObject));
}

function namedAlike(scene: Scene, { address }: Instance): Rival[] {
  const name = objectName(scene, address);
  const others = (name && peersOf(scene, address).objects().get(name)) || [];
  return others.map((resource) => {
    const link = settingOf(scene, resource, 'manifest').kind === 'object' ? 'manifest' : 'metadata';
    return { resource, link, isSameObject: true };
  });
}

/** The attributes by which an instance points at single other objects. */
const targetsOf = (scene: Scene, resource: Address): Source[] =>
  argumentsOf({ scene, resource })
    .flatMap(({ traced }) => (children(traced.value).length === 0 ? traced.sources() : []))
    .filter(({ path }) => NAMES.includes(String(path[0])));

export const ownersOf = (scene: Scene, { address }: Instance): Instance[] =>
  targetsOf(scene, address).flatMap(({ resource }) => scene.run.instances.get(resource) ?? []);

const isAttachment: Wanted = (_, address) =>
  /_(attachment|membership|association|binding|member)s?$/.test(typeOf(address));

/** Two kinds of attachment to a third resource, as their types' names show. */
function attachedAlike(scene: Scene, { address }: Instance): Rival[] {
  return (isAttachment(scene, address) ? targetsOf(scene, address) : [])
    .flatMap((source) => readersOf(scene, source, isAttachment))
    .filter(({ resource }) => typeOf(resource) !== typeOf(address))
    .map(({ resource, argument }) => ({ resource, link: argument }));
}

export const rivalsOf = (scene: Scene, owner: Instance): Rival[] =>
  uniqueBy(
    [namedAlike, holdingId, referring, attachedAlike]
      .flatMap((find) => find(scene, owner))
      .filter(({ resource }) => resource !== owner.address && !isData(resource)),
    ({ resource }) => resource,
  );
