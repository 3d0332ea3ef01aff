import { formatKey, type Address } from '../../model/address.ts';
import { LIMITS } from '../../model/limits.ts';
import type { Expansion } from '../evaluator.ts';
import { attributeOf } from '../syntax/tree.ts';
import { isOpen } from './collection.ts';
import type { ModuleInstance } from './module-instance.ts';
import { doubtsIn, marksOn } from './obstacles.ts';
import type { Repetition } from './repetition.ts';
import type { Term } from './term.ts';

/** What has to be known of a `count` or `for_each`: a map's keys, but all of a set. */
function decidersOf(term: Term): Term[] {
  if (isOpen(term)) return [term.outline()];
  return term.head.kind === 'sequence' ? [term] : [];
}

function expansionOf(module: ModuleInstance, name: string, certain: boolean): Expansion[] {
  const { resources, calls } = module.node.module;
  const call = name.startsWith('module.') ? name.slice('module.'.length) : undefined;
  const body = (call === undefined ? resources.get(name) : calls.get(call))?.body ?? [];
  const attribute = attributeOf(body, 'for_each') ?? attributeOf(body, 'count');
  if (!attribute) return [];
  const { term, instances, evaluated }: Repetition =
    call === undefined ? module.resourceRepetition(name) : module.callRepetition(call);
  const by = attribute.name === 'count' ? 'count' : 'for_each';
  const block = module.prefix + name;
  const deciders = decidersOf(term);
  return [
    {
      block,
      by,
      place: attribute.place,
      text: attribute.text,
      certain,
      traced: term,
      instances: evaluated ? [...instances.keys()].map((key) => block + formatKey(key)) : undefined,
      doubts: () => doubtsIn(deciders),
      marks: () => (by === 'for_each' ? marksOn(term) : []),
      sources: () => (deciders[0] ?? term.outline()).sources(),
    },
  ];
}

/**
 * The instances of the modules on the way to a block, or of all, each with whether it is known to exist.
 * With `unlisted`, a module whose instances nothing tells is among them once, without a key.
 */
function modulesUnder(root: ModuleInstance, block?: string, unlisted = false): Map<ModuleInstance, boolean> {
  const modules = new Map([[root, true]]);
  for (const [module, certain] of modules) {
    for (const [name, { prefix }] of module.node.children) {
      if (modules.size > LIMITS.instances || block?.startsWith(prefix) === false) continue;
      const { instances, evaluated } = module.callRepetition(name);
      for (const key of unlisted && !evaluated && instances.size === 0 ? [undefined] : instances.keys()) {
        const child = module.child(name, key);
        if (child) modules.set(child, certain && evaluated);
      }
    }
  }
  return modules;
}

/** The names in a module that stand for a block, or all of them. */
function among({ node }: ModuleInstance, declared: ReadonlyMap<string, unknown>, block?: string, kind = ''): string[] {
  if (block === undefined) return [...declared.keys()].map((name) => kind + name);
  const name = block.slice(node.prefix.length + kind.length);
  return block === node.prefix + kind + name && declared.has(name) ? [kind + name] : [];
}

export function expansionsUnder(root: ModuleInstance, block?: string): Expansion[] {
  return [...modulesUnder(root, block, true)].flatMap(([module, certain]) => {
    const { resources, calls } = module.node.module;
    const names = [...among(module, resources, block), ...among(module, calls, block, 'module.')];
    return names.flatMap((name) => expansionOf(module, name, certain));
  });
}

export function instancesUnder(root: ModuleInstance, block?: string): Address[] {
  const addresses: Address[] = [];
  for (const module of modulesUnder(root, block).keys()) {
    for (const name of among(module, module.node.module.resources, block)) {
      if (name.startsWith('ephemeral.')) continue;
      for (const key of module.resourceRepetition(name).instances.keys())
        addresses.push(module.prefix + name + formatKey(key));
      if (addresses.length > LIMITS.instances) return addresses;
    }
  }
  return addresses;
}
