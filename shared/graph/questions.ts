import { groupsOf } from '../model/address.ts';
import type { Edge, Resource } from '../model/analysis.ts';
import { uniqueBy } from '../model/collections.ts';
import { formatRef, type AttributeRef } from '../model/finding.ts';
import { formatPath } from '../model/path.ts';
import type { Action } from '../model/plan.ts';
import { count, enumerate } from '../model/words.ts';
import { formatValue, hasUnknown } from '../model/value.ts';
import { attributeAt, attributesOverlap, REPLACE_TRIGGER, whole } from './refs.ts';
import type { GraphSource, Question } from './request.ts';
import { BLANK, type Mark, type Sketch } from './sketch.ts';

export function answer(source: GraphSource, { ask, ...asked }: Question): Sketch {
  const sketch = { unknown: whyUnknown, replacement: whyReplaced, readers: whoReads }[ask](source, asked);
  const own: Mark[] = asked.attribute ? [{ ref: asked, role: 'asked' }] : [];
  const isConfigured = source.overview.files.some(
    ({ format }) => format === 'configuration' || format === 'plan-binary',
  );
  const sentence = isConfigured
    ? sketch.sentence
    : `${sketch.sentence} Without the configuration, edges may be missing.`;
  return { ...sketch, sentence, addresses: [asked.resource], marks: [...sketch.marks, ...own] };
}

/** Whether the plan gives an attribute another value than it had, or none yet. */
export function changes(source: GraphSource, { resource, attribute }: AttributeRef): boolean {
  const instance = source.resource(resource);
  if (!instance?.action || instance.action === 'no-op') return false;
  const [prior, planned] = [attributeAt(instance, 'prior', attribute), attributeAt(instance, 'planned', attribute)];
  return (prior && formatValue(prior)) !== (planned && formatValue(planned));
}

/** All the edges that leave an instance, alone or with its group. */
export const edgesLeaving = (source: GraphSource, address: string): Edge[] =>
  [address, ...groupsOf(address)].flatMap((id) => source.edgesFrom(id));

interface Stride {
  edges: Edge[];
  next: AttributeRef[];
}

/** Walks from some attributes until no stride leads further. */
function walk(
  start: AttributeRef[],
  strideFrom: (ref: AttributeRef) => Stride,
): { edges: Edge[]; ends: AttributeRef[] } {
  const seen = new Map(start.map((ref) => [formatRef(ref), ref]));
  const strides: Edge[][] = [];
  const ends: AttributeRef[] = [];
  // A map's iterator goes on to what is added meanwhile.
  for (const ref of seen.values()) {
    const { edges, next } = strideFrom(ref);
    strides.push(edges);
    if (next.length === 0) ends.push(ref);
    for (const found of next) seen.set(formatRef(found), found);
  }
  return { edges: strides.flat(), ends };
}

const back = (edges: Edge[]): Stride => ({ edges, next: edges.map(({ from }) => from) });

const feeding = (source: GraphSource, { resource, attribute }: AttributeRef): Edge[] =>
  source.edgesInto(resource).filter(({ to, look }) => look !== 'order' && attributesOverlap(to.attribute, attribute));

function isUnknown(source: GraphSource, { resource, attribute }: AttributeRef): boolean {
  const planned = attributeAt(source.resource(resource), 'planned', attribute);
  return planned !== undefined && hasUnknown(planned);
}

const WHEN: Partial<Record<Action, string>> = {
  create: 'created',
  replace: 'replaced',
  update: 'updated',
  read: 'read during the apply',
};

function whyUnknown(source: GraphSource, asked: AttributeRef): Sketch {
  const name = formatRef(asked);
  if (!isUnknown(source, asked)) return { ...BLANK, sentence: `${name} is not unknown in this plan.` };
  const unknown = ({ look }: Edge) => look === 'unknown';
  const { edges, ends } = walk([asked], (ref) => {
    const direct = feeding(source, ref).filter(unknown);
    if (direct.length > 0 || source.resource(ref.resource)?.action !== 'read') return back(direct);
    // All of a data source is unknown while any of its arguments is, or while anything that it depends on has to change.
    const inputs = source.edgesInto(ref.resource);
    return back(
      inputs.some(unknown)
        ? inputs.filter(unknown)
        : inputs.filter(({ from }) => changes(source, whole(from.resource))),
    );
  });

  const when = ({ resource }: AttributeRef) => WHEN[source.resource(resource)?.action ?? 'no-op'] ?? 'applied';
  const marks = ends.map((ref): Mark => ({ ref, role: 'root', remark: `known once ${when(ref)}` }));
  const sources = ends.map((ref) => `${formatRef(ref)} (known once ${when(ref)})`);
  // Edges end at a list and not at its items, so which source feeds which item is not known.
  const outer = edges.find(
    ({ to }) => to.resource === asked.resource && to.attribute && asked.attribute?.startsWith(`${to.attribute}[`),
  );
  const subject = outer ? `${name} is part of ${outer.to.attribute}, which` : name;
  const sentence =
    edges.length > 0
      ? `${subject} is unknown because it comes from ${enumerate(sources)}.`
      : `${name} is known only once ${asked.resource} is ${when(asked)}. Nothing unknown in these files flows into it.`;
  return { ...BLANK, sentence, edges, marks, roots: ends };
}

const REASONS: Record<string, string> = {
  replace_because_tainted: 'is tainted',
  replace_by_request: 'was named in -replace',
  replace_by_triggers: `has a ${REPLACE_TRIGGER} that fired`,
};

export const forcing = ({ address, forcedBy }: Resource): AttributeRef[] =>
  forcedBy.map((path) => ({ resource: address, attribute: formatPath(path) }));

function whyReplaced(source: GraphSource, { resource: address }: AttributeRef): Sketch {
  const instance = source.resource(address);
  if (instance?.action !== 'replace') return { ...BLANK, sentence: `This plan does not replace ${address}.` };

  const forced: AttributeRef[] = [];
  const strideFromReplacement = (replaced: Resource): Stride => {
    const triggers = source
      .edgesInto(replaced.address)
      .filter(({ from, hops }) => hops.at(-1)?.name.endsWith(REPLACE_TRIGGER) && changes(source, from));
    forced.push(...forcing(replaced));
    return { edges: triggers, next: [...forcing(replaced), ...back(triggers).next] };
  };
  const { edges, ends } = walk([whole(address)], (ref) => {
    const owner = source.resource(ref.resource);
    if (!ref.attribute) return owner?.action === 'replace' ? strideFromReplacement(owner) : back([]);
    const inputs = feeding(source, ref).filter(({ from, look }) => look === 'unknown' || changes(source, from));
    // What a replaced instance's provider computes anew changes only because of the replacement.
    const follows =
      inputs.length === 0 &&
      owner?.action === 'replace' &&
      isUnknown(source, ref) &&
      !forcing(owner).some(({ attribute }) => attributesOverlap(attribute, ref.attribute));
    return follows ? { edges: [], next: [whole(ref.resource)] } : back(inputs);
  });

  const why = (ref: AttributeRef): string => {
    const { action, reason = '', tainted } = source.resource(ref.resource) ?? {};
    if (action === 'create') return 'is new';
    if (ref.attribute) return isUnknown(source, ref) ? 'becomes unknown' : 'changes';
    if (action !== 'replace') return 'changes';
    return REASONS[tainted ? 'replace_because_tainted' : reason] ?? 'is replaced';
  };
  const reasons = ends.map((ref) => `${formatRef(ref) === address ? 'it' : formatRef(ref)} ${why(ref)}`);
  const sentence =
    reasons[0] === 'it is replaced'
      ? `These files do not say what forces the replacement of ${address}.`
      : `${address} is replaced because ${enumerate(reasons)}.`;
  const marks = [
    ...ends.map((ref): Mark => ({ ref, role: 'root', remark: why(ref) })),
    ...forced.map((ref) => ({ ref })),
  ];
  return { ...BLANK, sentence, edges, marks, roots: ends };
}

function whoReads(source: GraphSource, asked: AttributeRef): Sketch {
  const reading = ({ resource, attribute }: AttributeRef) =>
    edgesLeaving(source, resource).filter(
      ({ from, look }) => attributesOverlap(from.attribute, attribute) && (look !== 'order' || !attribute),
    );
  const { edges } = walk([asked], (ref) => {
    const edges = reading(ref);
    return { edges, next: edges.map(({ to }) => to) };
  });
  const readersOf = (edges: Edge[]) => uniqueBy(edges, ({ to }) => formatRef(to)).map(({ to }) => formatRef(to));
  const direct = readersOf(reading(asked));
  const further = readersOf(edges).length - direct.length;
  const name = formatRef(asked);
  const verb = edges.some(({ look }) => look === 'order') ? 'needed' : 'read';
  const beyond = further > 0 ? `, and through ${direct.length > 1 ? 'them' : 'it'} by ${count(further, 'other')}` : '';
  const sentence =
    direct.length > 0
      ? `${name} is ${verb} by ${enumerate(direct)}${beyond}.`
      : `No resource in these files reads ${name}.`;
  return { ...BLANK, sentence, edges };
}
