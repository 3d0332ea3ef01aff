import type { Declaration } from '../config/configuration.ts';
import type { Source, Traced } from '../config/evaluator.ts';
import type { Investigation } from '../explain/investigation.ts';
import { blockOf, groupsOf, parseAddress, type Address } from '../model/address.ts';
import type { Edge } from '../model/analysis.ts';
import { groupBy, memoize, uniqueBy } from '../model/collections.ts';
import { formatPath, type Path, type Step } from '../model/path.ts';
import type { Reference } from '../model/plan.ts';
import { formatRef, META, refOf, refsOverlap, whole, type Hop, type Ref } from '../model/ref.ts';
import { children, hasUnknown, valueAt, type Value } from '../model/value.ts';
import { indexBlocks, MOST_INSTANCES, type BlockIndex } from '../trace/block-index.ts';
import type { Scene } from '../trace/scene.ts';
import { faultEdges } from './fault-line.ts';
import { edgeKey } from './refs.ts';

/** A map with more members than this is one attribute on a card. */
const MOST_MEMBERS = 12;
/** A list of a thousand references would be on each of its edges. Only an argument's first has a longer text. */
const LONGEST_REPEATED = 2000;

interface Lookups {
  blocks: BlockIndex;
  countReads(block: string): ReturnType<typeof countReadsOf>;
  providerReads(block: string): Omit<Edge, 'to'>[];
  faultsInto: Map<Address, Edge[]>;
  missedUnknowns: Map<Address, Ref[]>;
}

const lookups = new WeakMap<Investigation, Lookups>();

/** Every instance of the run, and those of the blocks that so far only the configuration has. */
export function readersIn(investigation: Investigation): Address[] {
  const { scene } = investigation;
  const unrecorded = scene.configuration
    .declarations()
    .filter(({ block }) => scene.world('planned').instancesOf(block).length === 0)
    .flatMap(({ block }) => scene.evaluator('planned').instances(block));
  return [...new Set([...investigation.resources().map(({ address }) => address), ...unrecorded])];
}

/** What an instance reads, attribute by attribute, and what it merely waits for. */
export function edgesInto(investigation: Investigation, address: Address): Edge[] {
  const { scene } = investigation;
  const { blocks, countReads, providerReads, faultsInto, missedUnknowns } =
    lookups.get(investigation) ?? prepareLookups(investigation);
  const declaration = scene.configuration.declaration(address);
  const found = declaration
    ? declaredEdges(scene, blocks, address, declaration)
    : referenceEdges(scene, blocks, address);

  // What is on its way out, or has no configuration here, is known only by what the state says that it waited for.
  const instance = scene.run.instances.get(address);
  if (instance && found.length === 0 && (!declaration || instance.action === 'delete')) {
    const hops = [{ is: 'attribute', ref: whole(address), place: instance.at('prior')?.place } as const];
    found.push(...orderEdges(blocks, blocks.directDependencies(instance), address, hops));
  }

  if (declaration) {
    // With `each.value` an instance reads its own part of what its block is repeated for, and that edge says more.
    const read = new Set(found.map(({ from }) => blockOf(from.resource)));
    for (const { by, ...edge } of groupsOf(address).flatMap(
      (group) => countReads(declaration.block).get(group) ?? [],
    )) {
      if (!read.has(blockOf(edge.from.resource))) found.push({ ...edge, to: { resource: address, path: [by] } });
    }
    found.push(...providerReads(declaration.block).map((edge) => ({ ...edge, to: whole(address) })));
  }

  const faults = faultsInto.get(address) ?? [];
  const isFault = ({ from, to }: Edge) =>
    faults.some((fault) => refsOverlap(fault.from, from) && refsOverlap(fault.to, to));
  const readsOrigin = ({ from, look }: Edge) =>
    look === 'known' &&
    from.path.length > 0 &&
    missedUnknowns.get(from.resource)?.some((origin) => refsOverlap(origin, from));
  const others = found.filter((edge) => !isFault(edge));
  return uniqueBy(
    [...faults, ...others.map((edge): Edge => (readsOrigin(edge) ? { ...edge, look: 'missed' } : edge))],
    edgeKey,
  );
}

function prepareLookups(investigation: Investigation): Lookups {
  const { findings } = investigation.overview;
  const origins = findings.flatMap(({ cause, origin }) => (cause === 'missed-unknown' && origin ? [origin] : []));
  const blocks = indexBlocks(investigation.scene.run);
  const prepared = {
    blocks,
    countReads: memoize((block: string) => countReadsOf(investigation.scene, blocks, block)),
    providerReads: memoize((block: string) => providerReadsOf(investigation.scene, block)),
    faultsInto: groupBy(findings.flatMap(faultEdges), ({ to }) => to.resource),
    missedUnknowns: groupBy(uniqueBy(origins, formatRef), ({ resource }) => resource),
  };
  lookups.set(investigation, prepared);
  return prepared;
}

function declaredEdges(scene: Scene, blocks: BlockIndex, address: Address, declaration: Declaration): Edge[] {
  const reads = [...declaration.arguments].flatMap(([name, { place, text }]) => {
    if (scene.configuration.mayRead(declaration.block, name).length === 0) return [];
    const traced = scene.evaluator('planned').argument(address, name);
    const quoted = new Set<string>();
    const isRepeated = ({ expression = '' }: Hop) =>
      expression.length > LONGEST_REPEATED && quoted.size === quoted.add(expression).size;
    const once = (hop: Hop): Hop => (isRepeated(hop) ? { ...hop, expression: undefined } : hop);
    return (traced ? readings(traced, [name]) : []).map(({ source, path, value }): Edge => {
      const from = refOf(source);
      const to = { resource: address, path };
      // Of an object that is consumed whole, the unknown parts may have been left behind.
      const unknown = isUnknown(scene, from) && (from.path.length > 0 || hasUnknown(value));
      const hops: Hop[] = [...source.via, { is: 'attribute', ref: to, place, expression: text }];
      return { from, to, look: unknown ? 'unknown' : 'known', hops: hops.map(once) };
    });
  });

  const read = new Set(reads.map(({ from }) => from.resource));
  const meta = (name: (typeof META)[number], names: string[]) =>
    orderEdges(blocks, names, address, [
      {
        is: 'meta',
        block: address,
        name,
        place: (name === 'depends_on' && declaration.dependsOnPlace) || declaration.place,
      },
    ]);
  return [
    ...reads,
    ...meta('replace_triggered_by', declaration.replaceTriggeredBy),
    ...meta('depends_on', declaration.dependsOn).filter(({ from }) => !read.has(from.resource)),
  ];
}

/** What the `count` or `for_each` of a block, and of the module calls around it, reads; by what it repeats. */
function countReadsOf(scene: Scene, blocks: BlockIndex, name: string) {
  const reads = scene
    .evaluator('planned')
    .expansions(name)
    .map(({ block, by, place, text, sources }) => {
      const hop: Hop = { is: 'meta', block, name: by, place, expression: text };
      const edges = [...groupBy(sources(), ({ resource }) => blockOf(resource))].flatMap(([read, all]) => {
        const few = all.length <= MOST_INSTANCES ? all.map(refOf) : blocks.resolve(read, block).map(whole);
        return few.map((from) => ({ by, from, look: 'known' as const, hops: [...(all[0]?.via ?? []), hop] }));
      });
      return [block, edges] as const;
    });
  return new Map(reads);
}

/** What the `provider` block that serves a block reads. */
function providerReadsOf(scene: Scene, block: string): Omit<Edge, 'to'>[] {
  const [instance] = scene.instancesOf(block);
  const sources = (instance && scene.evaluator('planned').provider(instance)?.sources()) || [];
  if (sources.length === 0) return [];
  const served = scene.configuration
    .vertices()
    .get(block)
    ?.dependencies()
    .find(({ on }) => on.is === 'provider');
  const [module, name = ''] = served?.on.name.split(/(?:^|\.)provider\./) ?? [];
  const steps = parseAddress(`${module}.any.thing`)?.module ?? [];
  return sources.map(({ via, place, ...source }) => ({
    from: refOf(source),
    look: isUnknown(scene, source) ? 'unknown' : 'known',
    hops: [...via, { is: 'provider', module: steps, name, place }, ...(served?.hop ? [served.hop] : [])],
  }));
}

interface Reading {
  source: Source;
  path: Path;
  value: Value;
}

/** Each source with the innermost attribute that holds all of its uses. */
function readings(traced: Traced, path: Path): Reading[] {
  const sources = traced.sources();
  if (sources.length === 0) return [];
  const inner = stepsInto(traced.value).flatMap((step) => {
    const part = traced.at(step);
    return part ? readings(part, [...path, step]) : [];
  });
  const keyOf = (source: Source) => `${source.resource} ${formatPath(source.path)}`;
  const uses = groupBy(inner, ({ source }) => keyOf(source));
  return sources.map((source) => {
    const [only, another] = uses.get(keyOf(source)) ?? [];
    return only && !another ? only : { source, path, value: traced.value };
  });
}

/** Several items may be a set, whose positions in the configuration are not those in the plan. Keys may be secret. */
function stepsInto(value: Value): Step[] {
  const parts = value.sensitive ? [] : children(value);
  const isLoneBlock = parts.length === 1 && parts[0]?.[1].kind === 'object';
  return isLoneBlock || (value.kind === 'object' && parts.length <= MOST_MEMBERS) ? parts.map(([step]) => step) : [];
}

const pathOf = ({ attribute }: Reference['to']): Path => (attribute ? [attribute] : []);

function referenceEdges(scene: Scene, blocks: BlockIndex, address: Address): Edge[] {
  return blocks.referencesInto(address).flatMap((reference) =>
    blocks.resolve(reference.from.block, address).map((resource): Edge => {
      const from = { resource, path: pathOf(reference.from) };
      const to = { resource: address, path: pathOf(reference.to) };
      const look =
        to.path.length === 0 ? 'order' : isUnknown(scene, from) && isUnknown(scene, to) ? 'unknown' : 'known';
      return { from, to, look, hops: [{ is: 'attribute', ref: to }] };
    }),
  );
}

const orderEdges = (blocks: BlockIndex, names: string[], address: Address, hops: Edge['hops']): Edge[] =>
  names
    .flatMap((name) => blocks.resolve(name, address))
    .map((resource) => ({ from: whole(resource), to: whole(address), look: 'order', hops }));

function isUnknown(scene: Scene, { resource, path }: Ref): boolean {
  const value = valueAt(scene.world('planned').read(resource), path);
  return value !== undefined && hasUnknown(value);
}
