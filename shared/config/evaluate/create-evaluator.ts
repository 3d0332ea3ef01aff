import { parseAddress, type Address } from '../../model/address.ts';
import { memoize } from '../../model/collections.ts';
import type { Evaluator, World } from '../evaluator.ts';
import { argumentsOf } from '../modules/declaration.ts';
import { providerBlock, requestedProvider } from '../modules/providers.ts';
import type { Block } from '../syntax/tree.ts';
import { dynamicCollections, evaluateArgument, evaluateBody } from './blocks.ts';
import { lazy, type Lazy } from './collection.ts';
import { expansionsUnder, instancesUnder } from './expansions.ts';
import { ModuleInstance, type Twin } from './module-instance.ts';
import { instanceNames } from './repetition.ts';
import { settingFor, type Program, type Scope } from './scope.ts';

interface ResourceInstance {
  module: ModuleInstance;
  resource: Block;
  bound: Scope['bound'];
  arguments: Map<string, Lazy>;
}

const PROVIDER_META_ARGUMENTS = new Set(['alias', 'version', 'for_each']);

export function createEvaluator(program: Program, world: World, twin?: Twin): Evaluator {
  const root = new ModuleInstance(program.tree.root, settingFor(program, world), undefined, undefined, twin);
  const find = memoize((address: Address) => resourceInstance(root, address));

  return {
    instances: memoize((block?: string) => instancesUnder(root, block)),

    expansions: (block) => expansionsUnder(root, block),

    argument(address, name) {
      const instance = find(address);
      const items = instance && argumentsOf(instance.resource).get(name);
      if (!items) return undefined;
      const value =
        instance.arguments.get(name) ?? lazy(() => evaluateArgument(items, instance.module.scope(instance.bound)));
      instance.arguments.set(name, value);
      return value();
    },

    given(objects) {
      const read = (address: Address) => objects.get(address) ?? world.read(address);
      return createEvaluator(program, { ...world, read }, { module: root, differing: [...objects.keys()] });
    },

    dynamicBlocks(address, name) {
      const instance = find(address);
      const items = instance && argumentsOf(instance.resource).get(name);
      return items ? dynamicCollections(items, instance.module.scope(instance.bound)) : [];
    },

    provider(address) {
      const instance = find(address);
      const provider = instance && providerBlock(instance.module.node, requestedProvider(instance.resource));
      if (!provider) return undefined;
      let { module } = instance;
      while (module.parent && module.node !== provider.node) module = module.parent;
      return evaluateBody(
        provider.block.body.filter(({ name }) => !PROVIDER_META_ARGUMENTS.has(name)),
        module.scope(),
      );
    },
  };
}

function resourceInstance(root: ModuleInstance, address: Address): ResourceInstance | undefined {
  const parts = parseAddress(address);
  const module = parts?.module.reduce<ModuleInstance | undefined>(
    (outer, { name, key }) => outer?.child(name, key),
    root,
  );
  if (!parts || !module) return undefined;
  const name = `${parts.mode === 'managed' ? '' : `${parts.mode}.`}${parts.type}.${parts.name}`;
  const resource = module.node.module.resources.get(name);
  return (
    resource && {
      module,
      resource,
      bound: instanceNames(parts.key, () => module.resourceRepetition(name), module.scope().setting.world),
      arguments: new Map(),
    }
  );
}
