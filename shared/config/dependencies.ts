// The graph that Terraform builds before it evaluates anything: a reference counts even where its value is never used.
import { memoize } from '../model/collections.ts';
import { META, type Hop } from '../model/ref.ts';
import { lineage, type CallTree, type ModuleNode } from './modules/call-tree.ts';
import { listed } from './modules/declaration.ts';
import { providerName } from './modules/module.ts';
import { providerBlock, requestedProvider } from './modules/providers.ts';
import { unquoted } from './syntax/expression.ts';
import { mentionsIn } from './syntax/mentions.ts';
import { attributeOf, nameOf, attributesIn, type Block, type Body, type Item, type Reference } from './syntax/tree.ts';

/** A block or a named value, at one place in the tree of calls. */
export interface Vertex {
  /** All in a module waits for its `start`, and its `end` waits for all in it. */
  is: 'resource' | 'local' | 'var' | 'output' | 'provider' | 'start' | 'end';
  /** Without keys: `module.a.aws_x.y`, `module.a.local.b`, `provider.aws.west`, or `module.a` for its start and its end. */
  name: string;
  dependencies(): Dependency[];
}

export interface Dependency {
  on: Vertex;
  /** Where it is written; absent for what holds without saying, as between a module and its contents. */
  hop?: Hop;
  /** What it reads of a resource. */
  attribute?: string;
}

type Draft = Omit<Dependency, 'on'> & { on: string };
type Member = [is: Vertex['is'], name: string, drafts: () => Draft[]];
type Site = (item: Item) => Hop;

const endOf = (call: string) => `${call} (end)`;
const callOf = ({ prefix }: ModuleNode) => prefix.slice(0, -1);
const stepsOf = (node: ModuleNode) =>
  lineage(node)
    .flatMap(({ caller }) => (caller ? [{ name: caller.name }] : []))
    .reverse();

/** The vertices that a reference names. Terraform reads it only as far as its keys are written out. */
function targetsOf(node: ModuleNode, { root, accesses }: Reference): Draft[] {
  const computed = accesses.findIndex(
    (step) => step.is === 'splat' || (step.is === 'index' && step.key.is !== 'literal'),
  );
  const namesIn = (steps: Reference['accesses']): string[] =>
    steps.flatMap((step) => (step.is === 'attribute' ? [step.name] : step.is === 'splat' ? namesIn(step.each) : []));
  if (root === 'module') {
    const [call, output] = namesIn(computed < 0 ? accesses : accesses.slice(0, computed));
    const address = `${node.prefix}module.${call}`;
    return [{ on: output === undefined ? endOf(address) : `${address}.output.${output}` }];
  }
  const names = [...(root === 'resource' ? [] : [root]), ...namesIn(accesses)];
  const length = root === 'data' || root === 'ephemeral' ? 3 : 2;
  return [{ on: node.prefix + names.slice(0, length).join('.'), attribute: names[length] }];
}

/** What some items refer to, each at the innermost argument that does. */
function referencesIn(node: ModuleNode, items: Body, site: Site): Draft[] {
  return items.flatMap((item) => {
    const isList = item.name === 'depends_on' || item.name === 'replace_triggered_by';
    const references = isList
      ? listed([item], item.name)
          .map(unquoted)
          .filter((entry) => entry.is === 'reference')
      : mentionsIn([item]).written;
    const attributes = attributesIn(item);
    return references.flatMap((reference) => {
      const line = (isList ? item : reference).place.line ?? 0;
      const { place, text } = attributes.findLast(({ place }) => (place.line ?? 0) <= line) ?? item;
      const hop = { ...site(item), place, expression: text };
      return targetsOf(node, reference).map((target) => ({ ...target, hop }));
    });
  });
}

const siteIn =
  (block: string): Site =>
  (item) => {
    const name = META.find((meta) => meta === item.name);
    return name ? { is: 'meta', block, name } : { is: 'attribute', ref: { resource: block, path: [nameOf(item)] } };
  };

function ofResource(node: ModuleNode, address: string, { body, ...resource }: Block): Draft[] {
  const items = body.flatMap((item) => (item.is === 'block' && item.name === 'lifecycle' ? item.body : [item]));
  const read = items.filter(({ name }) => name !== 'provider' && name !== 'ignore_changes');
  // These run once the resource exists, and may read it.
  const isLate = ({ name }: Item) => name === 'provisioner' || name === 'connection' || name === 'postcondition';
  const drafts = read.flatMap((item) =>
    referencesIn(node, [item], siteIn(address)).filter(({ on }) => on !== address || !isLate(item)),
  );
  const provider = providerBlock(node, requestedProvider({ ...resource, body }));
  if (!provider) return drafts;
  const chosen = attributeOf(body, 'provider');
  const hop: Hop = {
    is: 'meta',
    block: address,
    name: 'provider',
    place: (chosen ?? resource).place,
    expression: chosen?.text,
  };
  return [...drafts, { on: `${provider.node.prefix}provider.${providerName(provider.block)}`, hop }];
}

/** Each vertex of a module with what it depends on, but for the module's start. */
function* contentsOf(node: ModuleNode): Generator<Member> {
  const { module, prefix, caller } = node;
  const steps = stepsOf(node);
  const named = (is: 'local' | 'var' | 'output' | 'provider', name: string, items: Body, from = node): Member => [
    is,
    `${prefix}${is}.${name}`,
    () => referencesIn(from, items, () => ({ is, module: steps, name })),
  ];

  for (const [name, block] of module.resources)
    yield ['resource', prefix + name, () => ofResource(node, prefix + name, block)];
  for (const [name, local] of module.locals) yield named('local', name, [local]);
  for (const [name, { body }] of module.outputs) yield named('output', name, body);
  for (const [name, { body }] of module.providers) yield named('provider', name, body);
  for (const name of module.variables.keys())
    yield named('var', name, caller?.call.body.filter((item) => item.name === name) ?? [], caller?.node);
}

/** By name. What a vertex depends on is found when it is first asked for. */
export function verticesOf(tree: CallTree): Map<string, Vertex> {
  const vertices = new Map<string, Vertex>();
  const add = (is: Vertex['is'], name: string, drafts: () => Draft[]) => {
    const resolve = ({ on, ...rest }: Draft) => [vertices.get(on) ?? []].flat().map((on) => ({ ...rest, on }));
    const key = is === 'end' ? endOf(name) : name;
    vertices.set(key, { is, name, dependencies: memoize(() => drafts().flatMap(resolve)) });
    return { on: key };
  };
  for (const node of tree.nodes.values()) {
    const { caller, children } = node;
    const start = { on: callOf(node) };
    const members = [...contentsOf(node)].map(([is, name, drafts]) => add(is, name, () => [...drafts(), start]));
    if (!caller) continue;
    const meta = caller.call.body.filter(({ name }) => ['count', 'for_each', 'depends_on'].includes(name));
    add('start', start.on, () => [...referencesIn(caller.node, meta, siteIn(start.on)), { on: callOf(caller.node) }]);
    add('end', start.on, () => [
      ...members,
      ...[...children.values()].map((child) => ({ on: endOf(callOf(child)) })),
      start,
    ]);
  }
  return vertices;
}
