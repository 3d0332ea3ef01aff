import { formatKey } from '../../model/address.ts';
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

/** Of one block, or of all. A module whose own instances are not known is looked into once, without a key. */
export function expansionsUnder(root: ModuleInstance, block?: string): Expansion[] {
  const expansions: Expansion[] = [];
  const modules = new Map([[root, true]]);
  for (const [module, certain] of modules) {
    const { prefix, children, module: declared } = module.node;
    const names = [...declared.resources.keys(), ...[...declared.calls.keys()].map((name) => `module.${name}`)];
    for (const name of names)
      if (block === undefined || block === prefix + name) expansions.push(...expansionOf(module, name, certain));
    for (const [name, node] of children) {
      if (modules.size > LIMITS.instances || block?.startsWith(node.prefix) === false) continue;
      const { instances, evaluated } = module.callRepetition(name);
      for (const key of evaluated || instances.size > 0 ? instances.keys() : [undefined]) {
        const child = module.child(name, key);
        if (child) modules.set(child, certain && evaluated);
      }
    }
  }
  return expansions;
}
