import { NO_OUTPUT, type Mention } from '../syntax/mentions.ts';
import { attributeOf, type Block, type Body } from '../syntax/tree.ts';
import type { ModuleNode } from './call-tree.ts';

/** What a mention names in its module. */
export type Target =
  | { is: 'variable' | 'local'; name: string }
  | { is: 'call'; name: string; outputs: string[] }
  | { is: 'resource'; name: string; attribute?: string }
  /** `count.index`, `each.key` or `each.value`. */
  | { is: 'repetition' };

const CONSTANTS = new Set(['path', 'terraform', 'tofu', 'self']);

/** The `count` or `for_each` of a block. */
export const repetitionOf = (block: Block): Body =>
  block.body.filter(({ name }) => name === 'count' || name === 'for_each');

export function targetOf(node: ModuleNode, mention: Mention): Target | undefined {
  const [root, name, ...rest] = mention;
  if (root === 'count' || root === 'each') return { is: 'repetition' };
  if (!root || !name || CONSTANTS.has(root)) return undefined;
  if (root === 'var' || root === 'local') return { is: root === 'var' ? 'variable' : 'local', name };
  if (root === 'resource') return targetOf(node, mention.slice(1));
  if (root === 'module') {
    const output = memberOf(node.module.calls.get(name), rest);
    const all = node.children.get(name)?.module.outputs.keys() ?? [];
    return { is: 'call', name, outputs: output === undefined ? [...all] : output === NO_OUTPUT ? [] : [output] };
  }
  const length = root === 'data' || root === 'ephemeral' ? 3 : 2;
  const address = mention.slice(0, length).join('.');
  return {
    is: 'resource',
    name: address,
    attribute: memberOf(node.module.resources.get(address), mention.slice(length)),
  };
}

/** The attribute or output that some steps select, past the key of an instance. */
function memberOf(block: Block | undefined, [first, second]: Mention): string | undefined {
  if (block && attributeOf(block.body, 'for_each')) return second ?? undefined;
  // An index on a lone module selects an output; on a lone resource it is 0.11's `a.b.0.c` or a splat.
  return first ?? (block?.name === 'module' && repetitionOf(block).length === 0 ? undefined : (second ?? undefined));
}
