import { parseProvider, type Provider } from '../../model/tool.ts';
import { unquoted } from '../syntax/expression.ts';
import {
  asAttribute,
  attributeOf,
  blocksOf,
  entriesOf,
  literalText,
  settingOf,
  type Attribute,
  type Block,
  type Expression,
} from '../syntax/tree.ts';
import { lineage, type CallTree, type ModuleNode } from './call-tree.ts';
import { joinPaths, type Files } from './files.ts';
import type { Module } from './module.ts';

export function readLockFile(files: Files, root: string): Provider[] {
  return blocksOf(files.parse(joinPaths(root, '.terraform.lock.hcl')), 'provider').map(
    ({ labels: [source = ''], body }) => ({
      ...parseProvider(source),
      version: settingOf(body, 'version'),
    }),
  );
}

/** The entries of a module's `required_providers`. */
const requirementsOf = (module: Module): Attribute[] =>
  blocksOf(module.settings, 'required_providers').flatMap(({ body }) => body.filter((item) => item.is === 'attribute'));

/** The provider that a module knows by a local name, with its locked version. */
export function providerNamed(module: Module, name: string, locked: Provider[]): Provider {
  const source = literalText(entriesOf(attributeOf(requirementsOf(module), name)?.expression).get('source'));
  const wanted = parseProvider(source?.toLowerCase() ?? name);
  const namesakes = locked.filter((provider) => provider.name === wanted.name);
  return namesakes.find(({ namespace }) => namespace === (wanted.namespace ?? 'hashicorp')) ?? wanted;
}

export function providersOf(tree: CallTree, locked: Provider[]): Provider[] {
  const modules = new Set([...tree.nodes.values()].map(({ module }) => module));
  const required = [...modules].flatMap((module) =>
    requirementsOf(module).map(({ name }) => providerNamed(module, name, locked)),
  );
  const all = new Map([...required, ...locked].map((provider) => [`${provider.namespace}/${provider.name}`, provider]));
  const sourced = new Set([...all.values()].flatMap(({ name, namespace }) => (namespace ? [name] : [])));
  return [...all.values()].filter(({ name, namespace }) => namespace || !sourced.has(name));
}

/** `aws` or `aws.west`, bare or quoted. */
function configurationName(expression?: Expression): string | undefined {
  const reference = expression && unquoted(expression);
  if (reference?.is !== 'reference') return undefined;
  const [alias] = reference.accesses;
  return alias?.is === 'attribute' ? `${reference.root}.${alias.name}` : reference.root;
}

/** The provider configuration that a resource asks for, by its name in the resource's module. */
export const requestedProvider = ({ body, labels: [type = ''] }: Block): string =>
  configurationName(attributeOf(body, 'provider')?.expression) ?? type.replace(/_.*/s, '');

/** A call's `providers`: the caller's name for each of the called module's. */
export function passedProviders(call: Block): Map<string | undefined, string | undefined> {
  const passed = call.body.find(({ name }) => name === 'providers');
  const entries = [...entriesOf(passed && asAttribute(passed).expression)];
  return new Map(entries.map(([inner, outer]) => [inner, configurationName(outer)]));
}

/** The `provider` block behind a name, passed down or inherited. An empty block in a child module only stands in for one. */
export function providerBlock(from: ModuleNode, name: string): { node: ModuleNode; block: Block } | undefined {
  for (const node of lineage(from)) {
    const block = node.module.providers.get(name);
    const configured = block?.body.some((item) => item.name !== 'alias' && item.name !== 'version');
    if (block && (configured || !node.caller)) return { node, block };
    name = (node.caller && passedProviders(node.caller.call).get(name)) ?? name;
  }
  return undefined;
}
