import { memoize } from '../model/collections.ts';
import type { Configuration } from './configuration.ts';
import { locate, type CallTree, type ModuleNode } from './modules/call-tree.ts';
import { argumentsOf } from './modules/declaration.ts';
import { repetitionOf, targetOf } from './modules/targets.ts';
import { mentionsIn } from './syntax/mentions.ts';
import type { Block, Body, Item } from './syntax/tree.ts';

type Reading = ReturnType<Configuration['mayRead']>[number];

/** An argument or named value at one place in the tree of calls. */
interface Reader {
  /** The block whose `count` or `for_each` is in scope. */
  owner?: Block;
  node: ModuleNode;
  item: Item;
  direct?: { readings: Map<string, Omit<Reading, 'within'>>; readers: Reader[] };
}

const depthOf = ({ caller }: ModuleNode): number => (caller ? depthOf(caller.node) + 1 : 0);

export function createMayRead(tree: CallTree): Configuration['mayRead'] {
  const known = memoize((node: ModuleNode) => memoize((item: Item): Reader => ({ node, item })));
  const readersOf = (node: ModuleNode, items: Body, owner?: Block): Reader[] =>
    items.map((item) => Object.assign(known(node)(item), { owner }));

  function follow({ node, item, owner }: Reader): Required<Reader>['direct'] {
    const readings = new Map<string, Omit<Reading, 'within'>>();
    const named = (block: Block | undefined, name: string) => block?.body.filter((part) => part.name === name) ?? [];
    const readers = mentionsIn([item]).references.flatMap((mention): Reader[] => {
      const target = targetOf(node, mention);
      switch (target?.is) {
        case 'resource': {
          const [block, resource] = [node.prefix + target.name, node.module.resources.get(target.name)];
          readings.set(`${block} ${target.attribute}`, { block, attribute: target.attribute });
          return resource ? readersOf(node, repetitionOf(resource)) : [];
        }
        case 'repetition':
          return owner ? readersOf(node, repetitionOf(owner)) : [];
        case 'local': {
          const local = node.module.locals.get(target.name);
          return local ? readersOf(node, [local]) : [];
        }
        case 'variable':
          return node.caller ? readersOf(node.caller.node, named(node.caller.call, target.name), node.caller.call) : [];
        case 'call': {
          const child = node.children.get(target.name);
          if (!child?.caller) return [];
          const values = target.outputs.flatMap((name) => named(child.module.outputs.get(name), 'value'));
          return [...readersOf(node, repetitionOf(child.caller.call)), ...readersOf(child, values)];
        }
        default:
          return [];
      }
    });
    return { readings, readers };
  }

  return (block, argument) => {
    const found = locate(tree, block);
    if (!found) return [];
    const readings = new Map<string, Reading>();
    const start = readersOf(found.node, argumentsOf(found.resource).get(argument) ?? [], found.resource);
    // All that is reached without leaving a module comes first, so that what lies beyond it overwrites that.
    const visit = (readers: Reader[], within: number) => {
      const here = new Set(readers);
      const above: Reader[] = [];
      for (const reader of here) {
        reader.direct ??= follow(reader);
        for (const [key, reading] of reader.direct.readings) readings.set(key, { ...reading, within });
        for (const next of reader.direct.readers) {
          if (depthOf(next.node) < within) above.push(next);
          else here.add(next);
        }
      }
      if (above.length > 0) visit(above, within - 1);
    };
    visit(start, depthOf(found.node));
    return [...readings.values()];
  };
}
