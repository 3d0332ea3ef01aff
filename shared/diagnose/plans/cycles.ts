// Cycle: …
import type { Vertex } from '../../config/dependencies.ts';
import { blockOf, formatModule, type Address } from '../../model/address.ts';
import type { Diagnostic } from '../../model/apply.ts';
import { maxBy, uniqueBy } from '../../model/collections.ts';
import type { CycleNode } from '../../model/failure.ts';
import { formatHop, whole, type Hop } from '../../model/ref.ts';
import { addressed, counted, say, those } from '../../model/text.ts';
import { shortestLoop, tanglesAmong, type Link } from '../../trace/changes/loops.ts';
import { valueIn } from '../../trace/changes/upstream.ts';
import { isDependsOn } from '../../trace/changes/waits.ts';
import type { Scene } from '../../trace/scene.ts';
import { textsOf } from '../../values/compare.ts';
import { settlePlanBy } from './gaps.ts';
import { stopAt, type CycleVerdict } from './verdict.ts';

const BLANK = { kind: 'cycle' as const, resource: null, attributes: [], origin: null, cuts: [] };
/** Each is tried against the whole tangle. */
const MOST_CUTS = 24;

/** The resources and data sources; failing those the locals; failing those all that has a name. */
function membersOf<Node extends { is: string }>(nodes: Node[]): Node[] {
  const groups = [['resource'], ['local'], ['var', 'output']].map((kinds) =>
    nodes.filter(({ is }) => kinds.includes(is)),
  );
  return groups.find(({ length }) => length > 0) ?? [];
}

function nameOf(node: CycleNode): string {
  if (node.is === 'other') return node.text;
  if (node.is === 'resource') return blockOf(node.address);
  return blockOf([formatModule(node.module), node.is, node.name].filter(Boolean).join('.'));
}

/** An order that was only asked for is cheapest to give up, and a module's wiring dearest. */
const costOf = ({ hop, from }: Link): number =>
  isDependsOn(hop) ? 0 : from.is === 'provider' ? 1 : hop?.is === 'attribute' ? 2 : from.is === 'local' ? 3 : 4;

function verdictOn(tangle: ReadonlySet<Vertex>, loop: Link[], errors: Diagnostic[]): CycleVerdict {
  const members = membersOf(loop.map(({ from }) => from)).map(({ name }) => name);
  const cuts = loop
    .filter(({ hop }) => hop)
    .sort((a, b) => costOf(a) - costOf(b))
    .slice(0, MOST_CUTS)
    .map((link) => ({
      link,
      frees: !tanglesAmong(tangle, link).some((left) => [...left].some((one) => tangle.has(one))),
    }))
    .sort((a, b) => Number(b.frees) - Number(a.frees));
  const others = membersOf([...tangle]).length - members.length;
  const passes = (is: Vertex['is']) => loop.find(({ from }) => from.is === is)?.from;
  const [start, end, provider] = [passes('start'), passes('end'), passes('provider')];
  return {
    ...BLANK,
    cause: 'circular-reference',
    confidence: 'proven',
    members,
    isLoop: true,
    hops: loop.flatMap(({ hop }) => hop ?? []),
    cuts,
    grounds: those(
      say`Each line waits for the next, and the last for the first. A reference counts even where its value is never used.`,
      provider && say`A resource waits for the configuration of its provider, and that waits for all that it reads.`,
      start &&
        say`Everything in ${addressed(start.name)}, even an output, waits for the depends_on, count and for_each of its call.`,
      end && say`Naming ${addressed(end.name)} as a whole waits for everything in it.`,
      others > 0 && say`This is one shortest loop. The tangle has ${counted(others, 'other member')}.`,
    ),
    errors,
  };
}

/** All loops of references in a configuration, one for each tangle. */
export const foreseeCycles = ({ configuration }: Scene): CycleVerdict[] =>
  tanglesAmong(configuration.vertices().values()).map((tangle) => verdictOn(tangle, shortestLoop(tangle), []));

function judgeReferences(scene: Scene, nodes: CycleNode[], errors: Diagnostic[]): CycleVerdict {
  const names = new Set(nodes.map(nameOf));
  const listed = [...scene.configuration.vertices().values()].filter(({ name }) => names.has(name));
  const tangle = maxBy(tanglesAmong(listed), (one) => listed.filter((vertex) => one.has(vertex)).length);
  // Releases differ in the steps that they list for a module or a provider, but not in the blocks and locals.
  const agreed = [...(tangle ?? [])].filter(({ is, name }) => names.has(name) || (is !== 'resource' && is !== 'local'));
  const loop = shortestLoop(new Set(agreed));
  if (tangle && loop.some(({ from }) => names.has(from.name))) return verdictOn(tangle, loop, errors);

  const members = uniqueBy(membersOf(nodes), nameOf);
  return {
    ...BLANK,
    cause: 'circular-reference',
    confidence: 'likely',
    members: members.map(nameOf),
    isLoop: members.length <= 2,
    hops: uniqueBy(
      members.flatMap((node) => hopOf(scene, node)),
      formatHop,
    ),
    grounds: those(
      say`The error lists no step that destroys, so references close the loop.`,
      members.length > 2 &&
        say`It lists the whole tangle in no order, and these files do not show the lines that make it.`,
    ),
    settle: settlePlanBy(scene),
    errors,
  };
}

function hopOf(scene: Scene, node: CycleNode): Hop[] {
  if (node.is === 'resource') return [stopAt(scene, whole(blockOf(node.address)))];
  return node.is === 'other' || node.is === 'module' ? [] : [{ is: node.is, module: node.module, name: node.name }];
}

type Step = Extract<CycleNode, { is: 'resource' }>;

/** How surely the state has one instance depend on another: it holds the other's id, or lists it. */
function oldDependency({ run }: Scene, reader: Address, source: Address): number {
  const [first, second] = [run.instances.get(reader), run.instances.get(source)];
  if (!first || !second) return 0;
  const [id] = textsOf(valueIn(second, 'prior', ['id']));
  const holds = id && textsOf(valueIn(first, 'prior')).some((text) => text.includes(id));
  return 2 * Number(first.dependencies.includes(blockOf(source))) + Number(Boolean(holds));
}

/**
 * `create_before_destroy` spreads to what a resource reads today. What it read only before keeps the usual order, so
 * the new one waits for that to be destroyed, which waits for the old one, which waits for the new one.
 */
function judgeOrder(scene: Scene, steps: Step[], errors: Diagnostic[]): CycleVerdict {
  const isEarly = ({ address, deposed }: Step) =>
    deposed || scene.run.instances.get(address)?.change?.createBeforeDestroy;
  const destroyed = steps.filter(({ destroys }) => destroys);
  const all = [...new Set(steps.map(({ address }) => blockOf(address)))];
  const pairs = destroyed
    .filter(isEarly)
    .flatMap(({ address: early }) =>
      destroyed.filter((step) => !isEarly(step)).map(({ address: late }) => ({ early, late })),
    )
    .map((pair) => ({ ...pair, evidence: oldDependency(scene, pair.early, pair.late) }));
  const isAlone = new Set(pairs.map(({ early, late }) => blockOf(`${early} ${late}`))).size === 1;
  const order = maxBy(
    pairs.filter(({ evidence }) => evidence > 0 || isAlone),
    ({ evidence }) => evidence,
  );
  const members = order ? [...new Set([order.early, order.late].map(blockOf))] : all;
  return {
    ...BLANK,
    cause: 'replacement-order',
    confidence: order && order.evidence > 1 ? 'proven' : 'likely',
    members,
    isLoop: members.length <= 2,
    order,
    hops: members.map((member) => stopAt(scene, whole(member))),
    grounds: those(
      say`The loop runs through steps that destroy, so it comes from the order of the changes and not from a reference.`,
      order &&
        say`${addressed(order.early)} has create_before_destroy, and ${addressed(order.late)} is destroyed without it.`,
      order &&
        order.evidence > 0 &&
        (order.evidence > 1
          ? say`In the state, ${addressed(order.early)} still depends on ${addressed(order.late)}.`
          : say`The old ${addressed(order.early)} holds the id of ${addressed(order.late)}, so it seems to have depended on it.`),
    ),
    settle: order ? undefined : settlePlanBy(scene),
    errors,
  };
}

export function judgeCycle(scene: Scene, nodes: CycleNode[], error: Diagnostic): CycleVerdict {
  const steps = nodes.filter((node) => node.is === 'resource');
  return steps.some(({ destroys }) => destroys)
    ? judgeOrder(scene, steps, [error])
    : judgeReferences(scene, nodes, [error]);
}
