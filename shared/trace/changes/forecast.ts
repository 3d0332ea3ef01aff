// A plan that fails leaves out what failed, and old releases print no plan at all. The configuration fills the gap.
import type { Evaluator } from '../../config/evaluator.ts';
import { blockOf, isData, resourceOf, typeOf, type Address } from '../../model/address.ts';
import { groupBy, memoize } from '../../model/collections.ts';
import { overlaps, type Path } from '../../model/path.ts';
import type { Action, Change } from '../../model/plan.ts';
import type { Instance } from '../../model/run.ts';
import {
  child,
  hasUnknown,
  isPrimitive,
  markSensitive,
  NULL,
  object,
  UNKNOWN,
  UNRECORDED,
  type Value,
} from '../../model/value.ts';
import { fits } from '../../values/compare.ts';
import { differences } from '../../values/differences.ts';
import { sceneOf, type Scene } from '../scene.ts';
import { isChanging } from './upstream.ts';
import { waitsOf, type Wait } from './waits.ts';

/** The attributes that no new object has before it is made, by type; from each provider's documentation. */
const MADE_ON_CREATION: [type: RegExp, names: string[]][] = [
  // The time provider works its ids out in the plan.
  [/^(?!time_)/, ['id']],
  [/^(?:aws|awscc)_/, ['arn']],
  [/^google_/, ['self_link']],
  [/^random_(?:id|bytes)$/, ['hex', 'dec', 'b64_url', 'b64_std', 'base64']],
  [/^random_(?:string|password|integer|shuffle|uuid)$/, ['result']],
];
/** Arguments that no provider is known to replace an object for. */
const CHANGED_IN_PLACE = /^(?:tags|tags_all|labels|annotations|timeouts|input)$/;
/** Arguments that say which object is meant or where it lies, which most providers replace it for. */
const IDENTIFYING =
  /(?:^|_)(?:name|id|arn|key|identifier|bucket|prefix|zone|region|location|cidr_block|filename|engine|encrypted|triggers|keepers|replace)$/;

export interface Forecast {
  evaluator: Evaluator;
  /** As the plan has it, or else as the configuration and the state suggest. */
  instance(address: Address): Instance | undefined;
  /** Whether it is the plan itself that says what becomes of an instance. */
  isRecorded(address: Address): boolean;
  isDeclared(address: Address): boolean;
  /** The changes that a data source waits for, each with the blocks that have them. */
  pendingFor(address: Address): Wait[];
  /** The run as if its plan were whole. */
  scene(): Scene;
  /** The instances that change in that run. */
  changing(): Instance[];
}

/** With `sure`, nothing is presumed of an object that exists and was edited. */
export function forecastOf(scene: Scene, { sure = false } = {}): Forecast {
  const { run, configuration } = scene;
  const planned = scene.world('planned');
  const isRecorded = (address: Address) => run.instances.get(address)?.action != null;
  // The output of `-json` gives each action, and no value.
  const lacksValues = (address: Address) => run.plans[0]?.form === 'stream' && isChanging(run.instances.get(address));
  const instances = new Map<Address, Instance | undefined>();
  const evaluator = configuration.evaluator({
    ...planned,
    read: (address) => instance(address)?.at('planned')?.value ?? planned.read(address),
  });
  const readNames = memoize(() =>
    groupBy(
      [...configuration.vertices().values()].flatMap((vertex) => vertex.dependencies()),
      ({ on }) => on.name,
    ),
  );
  const isPending = memoize((block: string) =>
    [...evaluator.instances(block), ...planned.instancesOf(block)].some(
      (address) => (instance(address)?.action ?? 'no-op') !== 'no-op',
    ),
  );

  const pendingFor = (address: Address): Wait[] =>
    waitsOf(configuration, blockOf(address))
      .map((wait) => ({ ...wait, blocks: wait.blocks.filter(isPending) }))
      .filter(({ blocks }) => blocks.length > 0);

  function instance(address: Address): Instance | undefined {
    if (instances.has(address)) return instances.get(address);
    // What an instance that reads itself finds.
    instances.set(address, run.instances.get(address));
    if (!isRecorded(address) || lacksValues(address))
      instances.set(address, foresee(address) ?? run.instances.get(address));
    return instances.get(address);
  }

  function foresee(address: Address): Instance | undefined {
    const declaration = configuration.declaration(address);
    // Adding or dropping `count` moves the first instance without being asked.
    const known = [address, `${address}[0]`, address.endsWith('[0]') ? resourceOf(address) : '']
      .map((one) => run.instances.get(one))
      .find((found) => found);
    // A plan that is there lists all that was planned before it failed.
    if (!declaration || (!known && run.plans.length > 0)) return undefined;
    const { block, place, provider, ignoreChanges } = declaration;
    const given = [...declaration.arguments.keys()].flatMap((name): [string, Value][] => {
      const value = evaluator.argument(address, name)?.value ?? NULL;
      return value.kind === 'null' ? [] : [[name, value]];
    });
    const prior = (known?.at('prior') ?? known?.at('actual'))?.value ?? UNRECORDED;

    const as = (action: Action | null, after: Value, forcedBy: Path[] = [], reason?: string): Instance => {
      const before = action === 'create' || action === 'read' ? undefined : prior;
      const change: Change | undefined = action
        ? { address, action, forcedBy, reason, before: () => before ?? NULL, after: () => after }
        : undefined;
      const values: Partial<Record<string, Value>> = { prior: before, planned: after };
      const at: Instance['at'] = (stage) => values[stage] && { value: values[stage], place };
      return { inState: false, tainted: false, dependencies: [], ...known, address, provider, action, change, at };
    };
    const withUnknown = (names: string[]) =>
      object([...names.map((name): [string, Value] => [name, unknownOf(address, name)]), ...given], UNRECORDED);
    // An unknown `output` has the type of its `input`, and that of a tuple or an object tells its size.
    const echoes =
      typeOf(address) === 'terraform_data' && given.some(([name, value]) => name === 'input' && isPrimitive(value));
    const made = MADE_ON_CREATION.flatMap(([type, names]) => (type.test(typeOf(address)) ? names : []));
    const fresh = () => withUnknown(echoes ? [...made, 'output'] : made);

    if (isData(address)) {
      const waits = given.some(([, value]) => hasUnknown(value)) || pendingFor(address).length > 0;
      const read = () => (readNames().get(block) ?? []).flatMap(({ attribute }) => attribute ?? []);
      return waits ? as('read', withUnknown(read())) : as('no-op', prior);
    }
    if (known?.action && known.address === address) {
      const after =
        known.action === 'update'
          ? object(given, UNRECORDED)
          : known.action === 'create' || known.action === 'replace'
            ? fresh()
            : undefined;
      return after && as(known.action, after, known.change?.forcedBy, known.change?.reason);
    }
    if (!known) return configuration.mayAdopt(block) ? undefined : as('create', fresh());
    if (!isDeclared(address)) return as('delete', NULL);
    if (known.tainted) return as('replace', fresh(), [], 'replace_because_tainted');

    const isIgnored = (path: Path) => ignoreChanges === 'all' || ignoreChanges.some((one) => overlaps(one, path));
    const edited = given.flatMap(([name, value]) => {
      const held = child(prior, name) ?? NULL;
      const differs =
        hasUnknown(value) ||
        fits(value, held) === 'different' ||
        (held.kind === 'unrecorded' && readsChange(address, name));
      return differs && !isIgnored([name]) ? [[name]] : [];
    });
    const isTriggered = declaration.replaceTriggeredBy.some(isPending);
    if (edited.length === 0 && !isTriggered) return as('no-op', prior);
    const identifying = edited.filter(([name = '']) => IDENTIFYING.test(name));
    const forcedBy =
      identifying.length > 0 ? identifying : edited.filter(([name = '']) => !CHANGED_IN_PLACE.test(name));
    if (sure) return as(null, object(given, UNRECORDED));
    if (isTriggered) return as('replace', fresh(), [], 'replace_by_triggers');
    return forcedBy.length > 0 ? as('replace', fresh(), forcedBy) : as('update', object(given, UNRECORDED));
  }

  function readsChange(address: Address, name: string): boolean {
    return (evaluator.argument(address, name)?.sources() ?? []).some(({ resource, path }) => {
      const change = instance(resource)?.change;
      return change && differences(change.before(), change.after()).some((part) => overlaps(part.path, path));
    });
  }

  const declared = memoize((block: string) => new Set(evaluator.instances(block)));
  const isDeclared = (address: Address) => declared(blockOf(address)).has(address);

  const completed = memoize(() => {
    const addresses = new Set([...run.instances.keys(), ...evaluator.instances()]);
    const whole = [...addresses].flatMap((address) => instance(address) ?? []);
    return sceneOf({ ...run, instances: new Map(whole.map((one) => [one.address, one])) }, configuration);
  });
  const changing = memoize(() => [...completed().run.instances.values()].filter(isChanging));
  return { evaluator, instance, isRecorded, isDeclared, pendingFor, scene: completed, changing };
}

const unknownOf = (address: Address, name: string): Value =>
  typeOf(address) === 'random_password' && name === 'result' ? markSensitive(UNKNOWN) : UNKNOWN;
