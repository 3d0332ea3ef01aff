import { lineage, locate, type CallTree, type ModuleNode } from '../modules/call-tree.ts';
import { isMetaArgument } from '../modules/declaration.ts';
import type { Module } from '../modules/module.ts';
import { passedProviders, requestedProvider } from '../modules/providers.ts';
import { targetOf } from '../modules/targets.ts';
import { mentionsIn } from '../syntax/mentions.ts';
import { nameOf, type Block, type Body, type Call, type Item } from '../syntax/tree.ts';

export interface Kept {
  /** See `blockOf`. */
  block: string;
  /** The only arguments to keep, where the others are known to be optional. */
  arguments?: string[];
}

type Kind = 'resource' | 'variable' | 'local' | 'output' | 'call' | 'provider';

const CALL_META_ARGUMENTS = new Set(['source', 'version', 'count', 'for_each', 'providers', 'depends_on']);

const ASIDES = new Set(['validation', 'precondition', 'postcondition', 'provisioner', 'connection']);

/** Without checks, which other values may fail, and provisioners, which would run on the reader's machine. */
export const withoutAsides = (body: Body): Body =>
  body.flatMap((item): Body => {
    if (item.is === 'attribute') return [item];
    if (ASIDES.has(item.name)) return [];
    return [item.name === 'lifecycle' ? { ...item, body: withoutAsides(item.body) } : item];
  });

/** What some blocks require. A module has one text however often it is called, so its needs are those of all its calls. */
export class Needs {
  /** The calls that remain, and the root. */
  readonly nodes: Set<ModuleNode>;
  /** The function calls that remain, some of which name files. */
  readonly calls = new Map<Call, ModuleNode>();
  private readonly names = new Map<Module, Map<string, [Kind, string]>>();
  private readonly onlyArguments = new Map<Block, Set<string>>();
  private size = 0;

  constructor(tree: CallTree, keep: Kept[]) {
    this.nodes = new Set([tree.root]);
    const whole = new Set<Block>();
    for (const { block, arguments: names } of keep) {
      const found = locate(tree, block);
      if (!found) continue;
      const { node, resource } = found;
      this.add(node, 'resource', block.slice(node.prefix.length));
      for (const { caller } of lineage(node)) if (caller) this.add(caller.node, 'call', caller.name);
      if (!names) whole.add(resource);
      this.onlyArguments.set(resource, new Set([...(this.onlyArguments.get(resource) ?? []), ...(names ?? [])]));
    }
    for (const resource of whole) this.onlyArguments.delete(resource);

    for (let before = -1; before < this.size;) {
      before = this.size;
      for (const node of this.nodes)
        for (const [kind, name] of this.names.get(node.module)?.values() ?? []) this.follow(node, kind, name);
    }
  }

  has({ module }: ModuleNode, kind: Kind, name: string): boolean {
    return this.names.get(module)?.has(`${kind} ${name}`) ?? false;
  }

  /** Whether an item of a resource remains. */
  keepsArgument(resource: Block | undefined, item: Item): boolean {
    return isMetaArgument(item) || ((resource && this.onlyArguments.get(resource))?.has(nameOf(item)) ?? true);
  }

  /** Whether an item of a module call remains. */
  keepsInput(child: ModuleNode | undefined, item: Item): boolean {
    return !child || CALL_META_ARGUMENTS.has(item.name) || this.has(child, 'variable', item.name);
  }

  private add({ module }: ModuleNode, kind: Kind, name: string): void {
    const names = this.names.get(module) ?? new Map();
    if (!names.has(`${kind} ${name}`)) this.size++;
    this.names.set(module, names.set(`${kind} ${name}`, [kind, name]));
  }

  private follow(node: ModuleNode, kind: Kind, name: string): void {
    // Ordering alone is no reason to keep a block.
    const { references, calls } = mentionsIn(
      withoutAsides(this.bodyOf(node, kind, name)).filter((item) => item.name !== 'depends_on'),
    );
    for (const call of calls) {
      this.calls.set(call, node);
      const [namespace, provider] = call.name.split('::');
      if (namespace === 'provider' && provider) this.addProvider(node, provider);
    }
    for (const target of references.map((mention) => targetOf(node, mention))) {
      if (!target || target.is === 'repetition') continue;
      this.add(node, target.is, target.name);
      const child = node.children.get(target.name);
      if (target.is === 'call' && child) for (const output of target.outputs) this.add(child, 'output', output);
    }
  }

  /** What remains of a declaration. Adds what it requires without referring to it. */
  private bodyOf(node: ModuleNode, kind: Kind, name: string): Body {
    const { module } = node;
    switch (kind) {
      case 'local':
        return [module.locals.get(name) ?? []].flat();
      case 'variable':
        return module.variables.get(name)?.body ?? [];
      case 'output':
        return module.outputs.get(name)?.body ?? [];
      case 'provider':
        if (node.caller) this.addProvider(node.caller.node, passedProviders(node.caller.call).get(name) ?? name);
        return module.providers.get(name)?.body ?? [];
      case 'resource': {
        const resource = module.resources.get(name);
        if (resource) this.addProvider(node, requestedProvider(resource));
        return resource?.body.filter((item) => this.keepsArgument(resource, item)) ?? [];
      }
      case 'call': {
        const [call, child] = [module.calls.get(name), node.children.get(name)];
        if (child) this.nodes.add(child);
        for (const [inner, outer] of call ? passedProviders(call) : []) {
          if (outer) this.addProvider(node, outer);
          if (inner && child) this.addProvider(child, inner);
        }
        return call?.body.filter((item) => this.keepsInput(child, item)) ?? [];
      }
    }
  }

  /** `aws.west` needs the requirement for `aws` too. */
  private addProvider(node: ModuleNode, name: string): void {
    for (const each of [name, name.replace(/\..*/, '')]) this.add(node, 'provider', each);
  }
}
