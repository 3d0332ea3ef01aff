import type { Configuration } from '../config/configuration.ts';
import { isUnset, type Evaluator, type World } from '../config/evaluator.ts';
import { compare, isBlank, keysOf } from '../values/compare.ts';
import { withValuesAt } from '../values/patch.ts';
import { blockOf, formatModule, parseAddress, type Address, type ModuleStep } from '../model/address.ts';
import { groupBy, memoize } from '../model/collections.ts';
import type { Path } from '../model/path.ts';
import type { Instance, Run } from '../model/run.ts';
import { child, NULL, UNRECORDED, type Value } from '../model/value.ts';

type Moment = 'prior' | 'planned' | 'actual';

interface Supposition {
  resource: Address;
  path: Path;
  value: Value;
}

/** A run with its configuration, ready to be evaluated. */
export interface Scene {
  run: Run;
  /** As it was planned, where a binary plan kept it. */
  configuration: Configuration;
  world(stage: Moment): World;
  evaluator(stage: Moment): Evaluator;
  /** Evaluates as planned, but for the given attributes. */
  suppose(suppositions: readonly Supposition[]): Evaluator;
  /** The arguments that may read a block. */
  readersOf(block: string): { block: string; argument: string; attribute?: string; within: number }[];
  /** Whether the apply is seen to create an instance, anew or again. */
  wasCreated(instance: Address): boolean;
  /** The instances of a block, recorded or declared. */
  instancesOf(block: string): Address[];
  /** Those of them that lie in one instance of a module, at any depth. */
  instancesIn(module: readonly ModuleStep[], block: string): Address[];
}

/** Whether the configuration gave an attribute the value that it has now. */
type IsEdit = (instance: Address, name: string, actual?: Value) => boolean;

/** Without a plan the old state takes its place, but for the arguments, whose changes are the user's own. */
function presumedPlan(instance: Instance, isEdit: IsEdit): Value | undefined {
  const [prior, actual] = [instance.at('prior')?.value, instance.at('actual')?.value];
  if (!prior || !actual) return prior;
  const names = keysOf(prior, actual).filter(
    (name) =>
      compare(child(prior, name) ?? NULL, child(actual, name) ?? NULL) !== 'same' &&
      isEdit(instance.address, name, child(actual, name)),
  );
  return withValuesAt(
    prior,
    names.map((name) => ({ path: [name], value: child(actual, name) ?? NULL })),
  );
}

function valueOf(instance: Instance, stage: Moment, isEdit: IsEdit): Value | undefined {
  const planned = () => instance.at('planned')?.value ?? presumedPlan(instance, isEdit);
  if (stage === 'prior') return instance.at('prior')?.value;
  if (stage === 'planned') return planned();
  const wasApplied =
    instance.action !== 'no-op' && instance.progress !== 'not-started' && instance.progress !== 'failed';
  return instance.at('actual')?.value ?? (wasApplied ? undefined : planned());
}

export function sceneOf(run: Run, configuration: Configuration): Scene {
  const recorded = memoize(() => groupBy(run.instances.keys(), blockOf));
  // An argument that is null leaves the attribute to its provider, unless it has just been taken away.
  const isEdit: IsEdit = (instance, name, actual) =>
    configuration.declaration(instance)?.arguments.has(name) === true &&
    (isBlank(actual) || !isUnset(evaluator('actual').argument(instance, name)));
  const world = memoize((stage: Moment): World => ({
    tool: run.tool,
    workspace: run.workspace,
    variables: run.plans.find(({ variables }) => variables)?.variables ?? new Map(),
    read(address) {
      const instance = run.instances.get(address);
      return (instance && valueOf(instance, stage, isEdit)) ?? UNRECORDED;
    },
    instancesOf: (block) => recorded().get(block) ?? [],
  }));
  const evaluator = memoize((stage: Moment) => configuration.evaluator(world(stage)));
  const declared = memoize(() => groupBy(evaluator('planned').instances(), blockOf));
  const created = memoize(
    () =>
      new Set(
        run.applies.flatMap(({ operations }) =>
          operations.flatMap(({ action, address }) => (action === 'create' ? [address] : [])),
        ),
      ),
  );
  const readers = memoize(() =>
    groupBy(
      configuration
        .declarations()
        .flatMap(({ block, arguments: all }) =>
          [...all.keys()].flatMap((argument) =>
            configuration.mayRead(block, argument).map((read) => ({ ...read, source: read.block, block, argument })),
          ),
        ),
      ({ source }) => source,
    ),
  );
  const instancesOf = (block: string) => recorded().get(block) ?? declared().get(block) ?? [];
  const byModule = memoize((depth: number) =>
    memoize((block: string) =>
      groupBy(instancesOf(block), (address) => formatModule(parseAddress(address)?.module.slice(0, depth) ?? [])),
    ),
  );
  return {
    run,
    configuration,
    world,
    evaluator,
    suppose(suppositions) {
      const byResource = groupBy(suppositions, ({ resource }) => resource);
      const objects = [...byResource].map(
        ([address, parts]) => [address, withValuesAt(world('planned').read(address), parts)] as const,
      );
      return evaluator('planned').given(new Map(objects));
    },
    readersOf: (block) => readers().get(block) ?? [],
    wasCreated: (address) => created().has(address),
    instancesOf,
    instancesIn: (module, block) => byModule(module.length)(block).get(formatModule(module)) ?? [],
  };
}
