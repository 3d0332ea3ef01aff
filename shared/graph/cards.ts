import { formatKey, formatModule, parseAddress, type Address } from '../model/address.ts';
import type { ResourceSummary } from '../model/analysis.ts';
import { formatRef, type AttributeRef } from '../model/finding.ts';
import { formatPath } from '../model/path.ts';
import { groupBy, maxBy, uniqueBy } from '../model/collections.ts';
import type { Card, End, Graph, Group, Link, LinkLook, Port, Role, Tally } from './graph.ts';
import type { Folding } from './groups.ts';
import { attributesOverlap } from './refs.ts';
import type { GraphSource } from './request.ts';
import { shortValues } from './short-values.ts';
import type { Mark, Sketch } from './sketch.ts';

/** With more cards than this, only the attributes that have a role get a row. */
const MOST_DETAILED = 300;

/** Further attributes that have no role share the card's header. */
const MOST_PORTS = 12;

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

export const linkKey = ({ tail, head }: Pick<Link, 'tail' | 'head'>): string => JSON.stringify([tail, head]);

export function assemble(
  source: GraphSource,
  sketch: Sketch,
  { places, nodeOfGroup }: Folding,
  summaryOf: (address: Address) => ResourceSummary | undefined,
): Pick<Graph, 'cards' | 'groups' | 'links'> {
  const nodeOf = (address: string) => places.get(address)?.at(-1) ?? nodeOfGroup.get(address) ?? address;
  const members = groupBy(places.keys(), nodeOf);
  const findings = groupBy(source.overview.findings, ({ id, resource }) => nodeOf(resource ?? id));
  const standIns = new Map(sketch.standIns.map((standIn) => [standIn.id, standIn]));

  const ends = members.size > MOST_DETAILED ? [] : sketch.edges.flatMap(({ from, to }) => [from, to]);
  const marks = groupBy<Mark, string>(
    [...sketch.marks, ...ends.filter(({ attribute }) => attribute).map((ref) => ({ ref }))],
    ({ ref }) => nodeOf(ref.resource),
  );

  const groups = new Map<string, Group>();
  const cards = [...members].map(([id, addresses]): Card => {
    const frames = places.get(addresses[0] ?? id)?.slice(0, -1) ?? [];
    frames.forEach((frame, depth) => {
      const parent = frames[depth - 1];
      groups.set(frame, { id: frame, parent, title: titleWithin(frame, parent) });
    });
    const parent = frames.at(-1);
    const common = { id, parent, findings: (findings.get(id) ?? []).map((finding) => finding.id) };
    const own = marks.get(id) ?? [];
    if (!places.has(id)) {
      const tally = tallyOf(addresses.map(summaryOf));
      return { ...common, is: 'group', ...labelOf(id, parent), action: null, tally, ports: groupPorts(own) };
    }
    const ports = instancePorts(source, own);
    const standIn = standIns.get(id);
    if (standIn)
      return { ...common, is: 'stand-in', context: [standIn.context], title: standIn.title, action: null, ports };
    const { action = null, progress } = summaryOf(id) ?? {};
    return { ...common, is: 'instance', ...labelOf(id, parent), action, progress, ports };
  });

  const portsOf = new Map(cards.map(({ id, ports }) => [id, ports]));
  const endOf = (ref: AttributeRef): End => {
    const node = nodeOf(ref.resource);
    const port = (portsOf.get(node) ?? []).findIndex(
      (port) => port.ref.attribute === ref.attribute && (ref.attribute !== null || port.role),
    );
    return port < 0 ? { node } : { node, port };
  };
  // An edge within one card, or from a group to something in it, has no line.
  const drawn = sketch.edges
    .map(({ from, to, look }) => ({ from, to, look, tail: endOf(from), head: endOf(to) }))
    .filter(({ tail, to }) => !places.get(to.resource)?.includes(tail.node));
  const links = [...groupBy(drawn, linkKey).values()].flatMap((together) => {
    const gravest = maxBy(together, ({ look }) => -LOOKS.indexOf(look));
    return gravest ? [{ ...gravest, count: together.length }] : [];
  });
  return { cards, groups: [...groups.values()], links };
}

function instancePorts(source: GraphSource, marks: Mark[]): Port[] {
  const merged = [...groupBy(marks, ({ ref }) => formatRef(ref)).values()].flatMap(([first, ...others]) => {
    // The victim of one finding may be the origin of the next.
    const relays = first?.role === 'victim' && others.some(({ role }) => role === 'origin');
    return first ? [relays ? { ...first, role: 'both' as const } : first] : [];
  });
  const shown = merged.filter(({ role }, index) => role || index < MOST_PORTS);
  const resource = shown[0] && source.resource(shown[0].ref.resource);
  const forcing = resource?.forcedBy.map(formatPath) ?? [];
  return shown
    .map((mark): Port => {
      const { ref, role, remark } = mark;
      const forces = ref.attribute && forcing.some((attribute) => attributesOverlap(attribute, ref.attribute));
      const values = shortValues(resource, mark);
      return { ref, role, remark: remark ?? (forces ? 'forces replacement' : undefined), values };
    })
    .sort((first, second) => ROWS.indexOf(first.role) - ROWS.indexOf(second.role));
}

/** A closed group still shows where a fault line starts or ends in it, once for each attribute name. */
function groupPorts(marks: Mark[]): Port[] {
  const withRole = marks.filter(({ role }) => role);
  return uniqueBy(withRole, ({ ref }) => ref.attribute)
    .slice(0, MOST_PORTS)
    .map(({ ref, role }) => ({ ref, role, values: [] }));
}

function tallyOf(summaries: (ResourceSummary | undefined)[]): Tally {
  const actions: Tally['actions'] = {};
  for (const { action } of summaries.filter((summary) => summary !== undefined)) {
    if (action) actions[action] = (actions[action] ?? 0) + 1;
  }
  return { instances: summaries.length, actions };
}

/** An address without what the frame around it already says. A key alone would say too little. */
function titleWithin(id: string, parent = ''): string {
  const rest = id.slice(parent.length);
  return rest.startsWith('[') ? parent.slice(parent.lastIndexOf('.') + 1) + rest : rest.replace(/^\./, '');
}

function labelOf(id: string, parent = ''): Pick<Card, 'context' | 'title'> {
  const resource = parseAddress(id);
  const isResource = resource && resource.type !== 'module';
  const steps = (isResource ? resource : parseAddress(`${id}.any.thing`))?.module ?? [];
  const modules = isResource ? steps : steps.slice(0, -1);
  const unframed = formatModule(
    modules.filter((_, depth) => formatModule(modules.slice(0, depth + 1)).length > parent.length),
  );
  const last = isResource ? resource : steps.at(-1);
  if (!last) return { context: [], title: id };
  const kind = isResource ? `${resource.mode === 'managed' ? '' : `${resource.mode}.`}${resource.type}` : 'module';
  return { context: unframed ? [unframed, kind] : [kind], title: last.name + formatKey(last.key) };
}
