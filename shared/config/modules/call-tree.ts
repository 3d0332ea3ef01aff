import { memoize } from '../../model/collections.ts';
import { LIMITS } from '../../model/limits.ts';
import { settingOf, type Block } from '../syntax/tree.ts';
import { joinPaths, type Files } from './files.ts';
import { readManifest } from './manifest.ts';
import { readModule, type Module } from './module.ts';

/** A module at one place in the tree of calls. One directory may be at several. */
export interface ModuleNode {
  module: Module;
  /** What the addresses of its blocks start with: `module.a.module.b.`, or nothing for the root. */
  prefix: string;
  caller?: { node: ModuleNode; name: string; call: Block };
  /** Without the calls whose source is not on disk. */
  children: Map<string, ModuleNode>;
}

export interface CallTree {
  root: ModuleNode;
  /** By prefix. */
  nodes: Map<string, ModuleNode>;
  missing: string[];
}

/** The directory that a call's `./` or `../` source names. */
export function localSource(module: Module, call: Block): string | undefined {
  const source = settingOf(call.body, 'source') ?? '';
  return /^\.\.?(?:[/\\]|$)/.test(source) ? joinPaths(module.directory, source) : undefined;
}

/** A node and those above it, the root last. */
export function lineage(node: ModuleNode): ModuleNode[] {
  const nodes = [node];
  for (const { caller } of nodes) if (caller) nodes.push(caller.node);
  return nodes;
}

export function readCallTree(files: Files, directory: string): CallTree {
  const manifest = readManifest(files, directory);
  const moduleIn = memoize((path: string) => readModule(files, path));
  const root: ModuleNode = { module: moduleIn(directory), prefix: '', children: new Map() };
  const tree: CallTree = { root, nodes: new Map([['', root]]), missing: [] };
  const refused = new Set<Block>();
  let blocks = 0;

  for (const node of tree.nodes.values()) {
    const above = lineage(node);
    const names = above.flatMap(({ caller }) => caller?.name ?? []).reverse();
    for (const [name, call] of node.module.calls) {
      const address = `${node.prefix}module.${name}`;
      const source = [localSource(node.module, call), manifest.get([...names, name].join('.'))].find(
        (path) => path !== undefined && files.configurationIn(path).length > 0,
      );
      const refusal = refusalOf(source, above, tree.nodes.size, blocks);
      if (source === undefined) tree.missing.push(address);
      else if (!refusal) {
        const child = {
          module: moduleIn(source),
          prefix: `${address}.`,
          caller: { node, name, call },
          children: new Map(),
        };
        node.children.set(name, child);
        tree.nodes.set(child.prefix, child);
        blocks += child.module.resources.size + child.module.calls.size;
      } else if (!refused.has(call)) {
        refused.add(call);
        files.report(call.place, `module "${name}" ${refusal}`);
      }
    }
  }
  return tree;
}

function refusalOf(source: string | undefined, above: ModuleNode[], calls: number, blocks: number): string | undefined {
  if (above.some(({ module }) => module.directory === source)) return 'calls itself';
  if (above.length > LIMITS.depth) return `nests deeper than the limit of ${LIMITS.depth} levels`;
  if (calls + blocks > LIMITS.instances) return `goes past the limit of ${LIMITS.instances} blocks`;
  return undefined;
}

/** The node and the declaration that an address without keys names. */
export function locate(tree: CallTree, block: string): { node: ModuleNode; resource: Block } | undefined {
  const prefix = /^(?:module\.[^.]+\.)*/.exec(block)?.[0] ?? '';
  const node = tree.nodes.get(prefix);
  const resource = node?.module.resources.get(block.slice(prefix.length));
  return node && resource && { node, resource };
}
