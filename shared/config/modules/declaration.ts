import type { Path, Step } from '../../model/path.ts';
import type { Provider } from '../../model/tool.ts';
import type { Argument, Declaration, Trigger } from '../configuration.ts';
import { unquoted } from '../syntax/expression.ts';
import {
  attributeOf,
  blocksOf,
  byName,
  literalText,
  type Access,
  type Block,
  type Body,
  type Expression,
  type Item,
} from '../syntax/tree.ts';
import { lineage, type ModuleNode } from './call-tree.ts';
import { providerNamed, requestedProvider } from './providers.ts';

const META_ARGUMENTS = new Set([
  'count',
  'for_each',
  'provider',
  'depends_on',
  'lifecycle',
  'provisioner',
  'connection',
]);

export const isMetaArgument = ({ name }: Item): boolean => META_ARGUMENTS.has(name);

const argumentTables = new WeakMap<Block, Map<string, [Item, ...Item[]]>>();

/** What a resource passes to its provider, by name. */
export function argumentsOf(resource: Block): Map<string, [Item, ...Item[]]> {
  const table = argumentTables.get(resource) ?? byName(resource.body.filter((item) => !isMetaArgument(item)));
  argumentTables.set(resource, table);
  return table;
}

export function declarationOf(block: string, node: ModuleNode, resource: Block, locked: Provider[]): Declaration {
  const lifecycle = blocksOf(resource.body, 'lifecycle').flatMap(({ body }) => body);
  const inherited = lineage(node).flatMap(({ caller }) =>
    caller ? addressesIn(caller.call.body, 'depends_on', caller.node) : [],
  );
  return {
    block,
    place: resource.place,
    lastLine: resource.lastLine,
    provider: providerNamed(node.module, requestedProvider(resource).replace(/\..*/, ''), locked),
    arguments: new Map([...argumentsOf(resource)].map(([name, items]) => [name, argumentFrom(items)])),
    ignoreChanges: ignoredIn(lifecycle),
    dependsOn: [...new Set([...addressesIn(resource.body, 'depends_on', node), ...inherited])],
    dependsOnPlace: attributeOf(resource.body, 'depends_on')?.place,
    replaceTriggeredBy: addressesIn(lifecycle, 'replace_triggered_by', node),
    triggers: listed(lifecycle, 'replace_triggered_by').flatMap((entry) => triggerFrom(entry, node)),
    provisioners: blocksOf(resource.body, 'provisioner').map((provisioner) => argumentFrom([provisioner])),
  };
}

const argumentFrom = (items: [Item, ...Item[]]): Argument => ({
  place: items[0].place,
  text: items.map(({ text }) => text).join('\n'),
});

/** The items of a meta-argument's list. */
export function listed(body: Body, name: string): Expression[] {
  const expression = attributeOf(body, name)?.expression;
  return expression?.is === 'tuple' ? expression.items : expression ? [expression] : [];
}

/** The steps as far as they are written out. */
function pathOf(accesses: Access[]): Path {
  const steps = accesses.map((access): Step | undefined => {
    if (access.is === 'attribute') return access.name;
    if (access.is === 'splat' || access.key.is !== 'literal') return undefined;
    return access.key.value.kind === 'number' ? Number(access.key.value.value) : literalText(access.key);
  });
  const end = steps.indexOf(undefined);
  return steps.slice(0, end < 0 ? undefined : end).filter((step) => step !== undefined);
}

/** The block or module call that an entry of `depends_on` or `replace_triggered_by` names in its module. */
export function addressIn(entry: Expression): string | undefined {
  const reference = unquoted(entry);
  if (reference.is !== 'reference' || reference.root === 'var' || reference.root === 'local') return undefined;
  const length = reference.root === 'data' || reference.root === 'ephemeral' ? 2 : 1;
  return [reference.root, ...pathOf(reference.accesses).slice(0, length)].join('.');
}

const addressesIn = (body: Body, name: string, { prefix }: ModuleNode): string[] =>
  listed(body, name)
    .flatMap((entry) => addressIn(entry) ?? [])
    .map((address) => prefix + address);

function triggerFrom(entry: Expression, { prefix }: ModuleNode): Trigger[] {
  const address = addressIn(entry);
  if (entry.is !== 'reference' || !address) return [];
  const [, first, ...rest] = entry.accesses;
  if (first?.is !== 'index') return [{ block: prefix + address, path: pathOf(entry.accesses.slice(1)) }];
  const [key] = pathOf([first]);
  return [{ block: prefix + address, key: key === undefined ? 'own' : { is: key }, path: pathOf(rest) }];
}

/** 0.11's `rule.0.port`. A map's key is all that follows its name, and `.%` or `.#` stands for a whole collection. */
function flatPath(text: string): Path {
  const steps = text
    .replace(/\.[%#]$/, '')
    .split('.')
    .map((step) => (/^\d+$/.test(step) ? Number(step) : step));
  const key = steps.findIndex((step, i) => typeof step === 'string' && typeof steps[i - 1] === 'string');
  return key < 0 ? steps : [...steps.slice(0, key), steps.slice(key).join('.')];
}

function ignoredIn(lifecycle: Body): Path[] | 'all' {
  const paths = listed(lifecycle, 'ignore_changes').map((item): Path => {
    const text = literalText(item);
    if (text !== undefined && !text.includes('[')) return flatPath(text);
    const reference = unquoted(item);
    return reference.is === 'reference' ? [reference.root, ...pathOf(reference.accesses)] : [];
  });
  const all = attributeOf(lifecycle, 'ignore_changes')?.expression.is !== 'tuple' && paths[0]?.[0] === 'all';
  return all || paths.some(([first]) => first === '*') ? 'all' : paths.filter((path) => path.length > 0);
}
