// Why an instance comes or goes: its block was added or removed, or a `count` or `for_each` has other keys.
import { directoryOf } from '../config/modules/files.ts';
import { blockOf, isData, parseAddress, resourceOf, type Address } from '../model/address.ts';
import { groupBy, memoize } from '../model/collections.ts';
import { whole, type Hop, type Ref } from '../model/ref.ts';
import type { Instance } from '../model/run.ts';
import { addressed, listed, say, type Text } from '../model/text.ts';
import { NULL, sequence, string } from '../model/value.ts';
import { handsOnChange, valueIn } from '../trace/changes/upstream.ts';
import { handleOf } from '../trace/owned.ts';
import { textsOf } from '../values/compare.ts';
import { orElse, requested } from './causes.ts';
import type { Cause, Ground, Symptom } from './ground.ts';
import { enclosing, type Setting } from './setting.ts';

/** A shorter value may be an attribute of two objects by chance. */
export const SHORTEST_ID = 6;
/** What others know an object by. */
export const IDENTIFYING = ['id', 'arn', 'self_link'];
/** Enough keys to tell which collection holds them. */
const SAMPLE = 8;

/** The attributes that held each id before the plan. */
export const byIdentity = (instances: readonly Instance[]) =>
  groupBy(
    instances.flatMap((instance) =>
      IDENTIFYING.flatMap((name) =>
        textsOf(valueIn(instance, 'prior', [name])).map((text) => ({ text, resource: instance.address, path: [name] })),
      ),
    ),
    ({ text }) => text,
  );

/** What comes or goes as one: a resource or a module call, or some of its instances. */
interface Unit {
  /** With the keys of its modules. */
  block: Address;
  /** Set where the block has other instances, which stay. */
  key?: string;
  instance: Instance;
}

interface Presence {
  grounds: Ground[];
  /** The removed object that some text is the id of. */
  removed(text: string): Ref | undefined;
}

export function presenceOf(setting: Setting, instances: Instance[]): Presence {
  const { scene, within, isNew, asBefore, withNames } = setting;
  const { configuration } = scene;
  const isWhole = memoize((comes: boolean) =>
    memoize((group: string) =>
      within(group).every(
        ({ address, action }) =>
          isData(address) || (comes ? isNew(address) : action === 'delete' || action === 'forget'),
      ),
    ),
  );
  const expansionsIn = memoize((evaluator: typeof asBefore) =>
    memoize((block: string) => new Map(evaluator.expansions(block).map((one) => [one.block, one]))),
  );
  const expansionOf = (block: Address, evaluator = asBefore) => expansionsIn(evaluator)(blockOf(block)).get(block);
  /** Whether the configuration still has this instance of a module, whatever it holds. */
  const isCalled = (group: string) =>
    configuration.vertices().has(blockOf(group)) &&
    (expansionOf(resourceOf(group))?.instances?.includes(group) ?? !expansionOf(group));

  function unitOf(instance: Instance): Unit {
    const { address, action } = instance;
    const comes = action === 'create';
    const group = enclosing(address).find(
      (one) => isWhole(comes)(one) && (comes || one === resourceOf(address) || !isCalled(one)),
    );
    const block = resourceOf(group ?? address);
    const key = (group ?? address).slice(block.length);
    return { block, key: key.replace(/^\["?|"?\]$/g, '') || undefined, instance };
  }

  const directories = memoize(
    () =>
      new Map(
        configuration.declarations().map(({ block, place }) => [moduleIn(block), directoryOf(place.file)] as const),
      ),
  );
  /** All calls of a module share the blocks that it gains and loses. */
  const sourceOf = (block: Address) => {
    const module = moduleIn(blockOf(block));
    return `${directories().get(module) ?? module} ${blockOf(block).slice(module.length)}`;
  };

  function ownCause({ block, key, instance: { action } }: Unit, suspects: Text[]): Cause {
    const expansion = expansionOf(block);
    const place = handleOf(configuration, block, key === undefined ? undefined : expansion?.by)?.place;
    const root: Hop =
      expansion && (key !== undefined || action !== 'create')
        ? { is: 'meta', block, name: expansion.by, place }
        : { is: 'attribute', ref: whole(block), place };
    const name = addressed(blockOf(block));
    const text =
      key !== undefined || (expansion && action === 'delete')
        ? say`${name} ${action === 'create' ? 'gains' : 'loses'} instances: its ${expansion?.by ?? 'count or for_each'} was edited${orElse(suspects)}.`
        : action === 'create'
          ? say`${name} is new${suspects.length > 0 ? say`, or turned on by ${listed(suspects)}` : []}.`
          : action === 'forget'
            ? say`${name} is removed from the state, and not destroyed.`
            : say`${name} is no longer in the configuration.`;
    return { reason: 'edit', key: `${action} ${sourceOf(block)}`, place, hops: [root], tell: () => text };
  }

  const units = instances.map(unitOf);
  const byAddress = new Map(units.map((unit) => [unit.instance.address, unit]));
  const gone = units.filter(({ instance }) => instance.action !== 'create');
  const owners = memoize(() => byIdentity(gone.map(({ instance }) => instance)));
  const ownersOf = (text: string): Ref[] => (text.length < SHORTEST_ID ? [] : (owners().get(text) ?? []));

  /** A block that is added or removed together with one that it needs is part of that edit. */
  function needsOf({ instance, block }: Unit): Ref[] {
    const { address, action, dependencies } = instance;
    const isPeer = ({ resource }: Ref) => {
      const other = byAddress.get(resource);
      return other?.instance.action === action && other.key === undefined && other.block !== block;
    };
    if (action === 'create') {
      const names = [...(configuration.declaration(address)?.arguments.keys() ?? [])];
      return names.flatMap((name) => asBefore.argument(address, name)?.sources() ?? []).filter(isPeer);
    }
    const module = parseAddress(address)?.module ?? [];
    const recorded = dependencies.flatMap((needed) =>
      scene.instancesIn(moduleIn(needed) === moduleIn(blockOf(address)) ? module : [], needed).slice(0, 1),
    );
    if (recorded.length > 0) return recorded.map(whole).filter(isPeer);
    // An object that has the id of another, as a bucket's policy has, may be either of the two.
    const own = textsOf(valueIn(instance, 'prior', ['id']));
    const held = textsOf(valueIn(instance, 'prior'));
    return held
      .flatMap((text) =>
        ownersOf(text).filter(({ resource }) => !own.includes(text) || resource.length < address.length),
      )
      .filter(isPeer);
  }

  const byKey = memoize(
    () => new Map(units.map((unit) => [`${unit.instance.action} ${unit.block} ${unit.key}`, unit])),
  );
  /** Where a block is repeated over another, the instance of that one which comes or goes with the same key. */
  function twinOf({ block, key, instance }: Unit): Address | undefined {
    const prefix = block.replace(/[^.]+\.[^.]+$/, '');
    return (configuration.vertices().get(blockOf(block))?.dependencies() ?? [])
      .filter(
        ({ on, hop }) =>
          on.is === 'resource' && hop?.is === 'meta' && (hop.name === 'count' || hop.name === 'for_each'),
      )
      .map(({ on }) => on.name.slice(blockOf(prefix).length))
      .map((name) => byKey().get(`${instance.action} ${prefix}${name} ${key}`)?.instance.address)
      .find((twin) => twin !== undefined);
  }

  const needs = new Map<string, Set<string>>();
  const leadsTo = (from: string, to: string): boolean => {
    const reached = new Set([from]);
    for (const block of reached) for (const next of needs.get(block) ?? []) reached.add(next);
    return reached.has(to);
  };

  function groundsOf(members: Unit[]): Ground[] {
    const [unit] = members;
    if (!unit) return [];
    const { block, key, instance } = unit;
    const each = (rest: { cause: Cause } | { follows: Ref } | { symptom: Symptom }): Ground[] =>
      members.map((member) => ({ at: whole(member.instance.address), ...rest }));
    const expansion = expansionOf(block);
    const comes = instance.action === 'create';
    if (instance.action === 'delete' && isDeclared(unit)) return each({ cause: requested(scene, block, 'destroy') });

    const twins = key === undefined ? [] : members.map(twinOf);
    if (twins.length > 0 && twins.every((twin) => twin !== undefined))
      return members.map((member, index) => ({
        at: whole(member.instance.address),
        follows: whole(twins[index] ?? ''),
      }));

    const isRead = (source: Ref) => handsOnChange(scene, source) && !isNew(source.resource);
    const read = key === undefined && comes ? [] : (expansion?.sources() ?? []).filter(isRead);
    if (read.length > 0) return read.flatMap((follows) => each({ follows }));

    const needed = (key === undefined ? members.slice(0, SAMPLE).flatMap(needsOf) : []).find(
      ({ resource }) => !leadsTo(byAddress.get(resource)?.block ?? '', block),
    );
    if (needed) {
      needs.set(block, new Set([byAddress.get(needed.resource)?.block ?? '']));
      return members.map((member) => ({
        at: whole(member.instance.address),
        follows: needsOf(member).find(({ resource }) => blockOf(resource) === blockOf(needed.resource)) ?? needed,
      }));
    }
    if (!expansion || isFirstApply()) return each({ cause: ownCause(unit, []) });

    const names = members.slice(0, SAMPLE).map((one) => one.key ?? parseAddress(one.instance.address)?.key);
    const keys = sequence(expansion.by === 'for_each' ? names.map((name) => string(String(name ?? ''))) : []);
    const symptom: Symptom = {
      before: comes ? NULL : keys,
      after: comes ? keys : NULL,
      of: key === undefined && comes ? 'block' : 'keys',
      written: expansion.text,
      traced: () => expansionOf(block, withNames())?.traced,
      own: (suspects) => ownCause(unit, suspects),
    };
    return each({ symptom });
  }

  /** Where nothing exists yet, no value can differ from an earlier one. */
  const isFirstApply = memoize(() => [...scene.run.instances.keys()].every((one) => isData(one) || isNew(one)));

  /** Only a plan to destroy takes away what the configuration gives, and it gives no reason. */
  const declared = memoize(() => new Set(asBefore.instances()));
  const isDeclared = ({ instance }: Unit) =>
    !instance.change?.reason &&
    setting.changing.every(({ action }) => action === 'delete') &&
    declared().has(instance.address);

  return {
    grounds: [...groupBy(units, ({ block, instance }) => `${instance.action} ${block}`).values()].flatMap(groundsOf),
    removed: (text) => ownersOf(text)[0],
  };
}

/** Of a block without keys: `module.a.`, or empty. */
const moduleIn = (block: string): string => block.replace(/(?:data\.)?[^.]+\.[^.]+$/, '');
