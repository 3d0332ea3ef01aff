import { groupsOf, type Address } from '../model/address.ts';
import type { ResourceSummary } from '../model/analysis.ts';
import { groupBy, maxBy, memoize, uniqueBy } from '../model/collections.ts';
import { formatPath, samePath } from '../model/path.ts';
import { formatRef, refsOverlap, type Ref } from '../model/ref.ts';
import type { Card, End, Graph, Link, LinkLook, Port, Role, Tally } from './graph.ts';
import type { Folding } from './groups.ts';
import { labelOf, titleWithin } from './labels.ts';
import { edgeKey } from './refs.ts';
import type { GraphSource } from './request.ts';
import { shortValues } from './short-values.ts';
import type { Mark, Sketch, SketchEdge } from './sketch.ts';
import { changes, forcing } from './walk.ts';

/** With more cards than this, only the attributes that have a role get a row. */
const MOST_DETAILED = 300;

/** Further attributes that have no role share the card's header. */
const MOST_PORTS = 12;

/** The rows of a closed group, where many have to fit in the window. */
const MOST_IN_SURVEY = 1;

/** Causes above effects. An attribute with two roles keeps the one that was marked first. */
const ROWS: (Role | undefined)[] = [
  'trigger',
  undefined,
  'fallout',
  'asked',
  'root',
  'suspect',
  'victim',
  'both',
  'origin',
];

/** Where a link stands for several edges, it has the first of these looks that any of them has. */
const LOOKS: LinkLook[] = ['missed', 'suspected', 'unknown', 'known', 'order'];

export const linkKey = ({ tail, head }: Pick<Link, 'tail' | 'head'>): string =>
  `${tail.port} ${head.port} ${tail.node}\n${head.node}`;

/** Each pair of attributes once, as `assemble` wants them. */
export const distinctEdges = (edges: SketchEdge[]): SketchEdge[] =>
  [...groupBy(edges, edgeKey).values()].flatMap((same) => maxBy(same, ({ look }) => -LOOKS.indexOf(look)) ?? []);

export function assemble(
  source: GraphSource,
  sketch: Sketch,
  folding: Folding,
  summaryOf: (address: Address) => ResourceSummary | undefined,
  isSurvey: boolean,
): Pick<Graph, 'cards' | 'groups' | 'links'> {
  const nodeOf = (address: string) => folding.nodeOf.get(address) ?? address;
  const findings = groupBy(source.overview.findings, ({ id, resource }) => nodeOf(resource ?? id));
  const unnamed = new Map(sketch.unnamed.map((other) => [other.id, other]));

  // An edge within one card, or from a frame to something in it, has no line.
  const frames = new Set(folding.frames.map(({ id }) => id));
  const edges: Joining[] = [];
  for (const edge of sketch.edges) {
    const [tail, head] = [nodeOf(edge.from.resource), nodeOf(edge.to.resource)];
    if (frames.has(tail) ? !groupsOf(edge.to.resource).includes(tail) : tail !== head) edges.push({ edge, tail, head });
  }
  const isOpen = ({ edge, tail, head }: Joining) => tail === edge.from.resource && head === edge.to.resource;
  const ends = (folding.cards.length > MOST_DETAILED ? [] : isSurvey ? edges.filter(isOpen) : edges)
    .flatMap(({ edge: { from, to } }) => [from, to])
    .filter(({ resource, path }) => path.length > 0 && nodeOf(resource) === resource);
  const marks = groupBy<Mark, string>([...sketch.marks, ...ends.map((ref) => ({ ref }))], ({ ref }) =>
    nodeOf(ref.resource),
  );

  const cards = folding.cards.map(({ id, parent, addresses }): Card => {
    const own = marks.get(id) ?? [];
    const common = { id, parent, action: null, findings: (findings.get(id) ?? []).map((finding) => finding.id) };
    if (addresses.length > 1) {
      return {
        ...common,
        is: 'group',
        ...labelOf(id, parent),
        tally: tallyOf(addresses.map(summaryOf)),
        ports: groupPorts(own).slice(0, isSurvey ? MOST_IN_SURVEY : MOST_PORTS),
      };
    }
    const ports = instancePorts(source, own);
    const other = unnamed.get(id);
    if (other) return { ...common, is: 'unnamed', context: [other.context], title: other.title, ports };
    const { action = null, progress } = summaryOf(id) ?? {};
    return { ...common, is: 'instance', ...labelOf(id, parent), action, progress, ports };
  });
  const groups = folding.frames.map(({ id, parent }) => ({ id, parent, title: titleWithin(id, parent) }));
  return { cards, groups, links: linksOf(edges, cards) };
}

/** An edge with the cards or frames that stand for its ends. */
interface Joining {
  edge: SketchEdge;
  tail: string;
  head: string;
}

function linksOf(edges: Joining[], cards: Card[]): Link[] {
  const portsOf = new Map(cards.map(({ id, ports }) => [id, ports]));
  // One object for each end, so that thousands of edges are sorted into links without spelling a key for each.
  const endsOf = memoize((node: string) => memoize((port: number): End => (port < 0 ? { node } : { node, port })));
  const endOf = (node: string, { resource, path }: Ref, look: LinkLook): End => {
    // A closed group's port serves the fault lines of all in it that have that attribute, and no other edge of theirs.
    const fits = ({ ref }: Port) => (ref.resource === resource || look === 'missed') && samePath(ref.path, path);
    return endsOf(node)(portsOf.get(node)?.findIndex(fits) ?? -1);
  };
  const links: Link[] = [];
  const leaving = memoize<Map<End, Link>, End>(() => new Map());
  for (const joining of edges) {
    const { from, to, look } = joining.edge;
    const [tail, head] = [endOf(joining.tail, from, look), endOf(joining.head, to, look)];
    const link = leaving(tail).get(head);
    if (link) {
      link.count++;
      if (LOOKS.indexOf(look) < LOOKS.indexOf(link.look)) Object.assign(link, { from, to, look });
    } else {
      const first = { from, to, look, tail, head, count: 1 };
      leaving(tail).set(head, first);
      links.push(first);
    }
  }
  return links;
}

function instancePorts(source: GraphSource, marks: Mark[]): Port[] {
  const merged = [...groupBy(marks, ({ ref }) => formatRef(ref)).values()].flatMap(([first, ...others]) => {
    // The victim of one finding may be the origin of the next.
    const relays = first?.role === 'victim' && others.some(({ role }) => role === 'origin');
    return first ? [relays ? { ...first, role: 'both' as const } : first] : [];
  });
  const shown = merged.filter(({ role }, index) => role || index < MOST_PORTS);
  const resource = shown[0] && source.resource(shown[0].ref.resource);
  const forced = resource ? forcing(resource) : [];
  return shown
    .map((mark): Port => {
      const { ref, role, silent, remark } = mark;
      // A plan may name a whole map, of which only some members change.
      const forces = ref.path.length > 0 && forced.some((other) => refsOverlap(other, ref)) && changes(source, ref);
      const values = shortValues(resource, mark);
      return { ref, role, silent, remark: remark ?? (forces ? 'forces replacement' : undefined), values };
    })
    .sort((first, second) => ROWS.indexOf(first.role) - ROWS.indexOf(second.role));
}

/** A closed group still shows where a fault line starts or ends in it, once for each attribute name. */
function groupPorts(marks: Mark[]): Port[] {
  const withRole = marks.filter(({ role }) => role && role !== 'trigger' && role !== 'fallout');
  return uniqueBy(withRole, ({ ref }) => formatPath(ref.path)).map(({ ref, role, silent }) => ({
    ref,
    role,
    silent,
    values: [],
  }));
}

function tallyOf(summaries: (ResourceSummary | undefined)[]): Tally {
  const actions: Tally['actions'] = {};
  for (const { action } of summaries.filter((summary) => summary !== undefined)) {
    if (action) actions[action] = (actions[action] ?? 0) + 1;
  }
  return { instances: summaries.length, actions };
}
