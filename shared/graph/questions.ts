import { groupsOf } from '../model/address.ts';
import type { Edge, Resource } from '../model/analysis.ts';
import { uniqueBy } from '../model/collections.ts';
import { formatPath, overlaps, startsWith } from '../model/path.ts';
import type { Action } from '../model/plan.ts';
import { formatRef, whole, type Ref } from '../model/ref.ts';
import { formatValue, hasUnknown } from '../model/value.ts';
import { count, enumerate } from '../model/words.ts';
import { attributeAt } from './refs.ts';
import type { GraphSource, Question } from './request.ts';
import { BLANK, type Mark, type Sketch } from './sketch.ts';

export function answer(source: GraphSource, { ask, ...asked }: Question): Sketch {
  const sketch = { unknown: whyUnknown, replacement: whyReplaced, readers: whoReads }[ask](source, asked);
  const own: Mark[] = asked.path.length > 0 ? [{ ref: asked, role: 'asked' }] : [];
  const isConfigured = source.overview.files.some(
    ({ format }) => format === 'configuration' || format === 'plan-binary',
  );
  const sentence = isConfigured
    ? sketch.sentence
    : `${sketch.sentence} Without the configuration, edges may be missing.`;
  return { ...sketch, sentence, addresses: [asked.resource], marks: [...sketch.marks, ...own] };
}

/** Whether the plan gives an attribute another value than it had, or none yet. */
export function changes(source: GraphSource, { resource, path }: Ref): boolean {
  const instance = source.resource(resource);
  if (!instance?.action || instance.action === 'no-op') return false;
  const [prior, planned] = [attributeAt(instance, 'prior', path), attributeAt(instance, 'planned', path)];
  return (prior && formatValue(prior)) !== (planned && formatValue(planned));
}

/** All the edges that leave an instance, alone or with its group. */
export const edgesLeaving = (source: GraphSource, address: string): Edge[] =>
  [address, ...groupsOf(address)].flatMap((id) => source.edgesFrom(id));

interface Stride {
  edges: Edge[];
  next: Ref[];
}

/** Walks from some attributes until no stride leads further. */
function walk(start: Ref[], strideFrom: (ref: Ref) => Stride): { edges: Edge[]; ends: Ref[] } {
  const seen = new Map(start.map((ref) => [formatRef(ref), ref]));
  const strides: Edge[][] = [];
  const ends: Ref[] = [];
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

const feeding = (source: GraphSource, { resource, path }: Ref): Edge[] =>
  source.edgesInto(resource).filter(({ to, look }) => look !== 'order' && overlaps(to.path, path));

function isUnknown(source: GraphSource, { resource, path }: Ref): boolean {
  const planned = attributeAt(source.resource(resource), 'planned', path);
  return planned !== undefined && hasUnknown(planned);
}

const WHEN: Partial<Record<Action, string>> = {
  create: 'created',
  replace: 'replaced',
  update: 'updated',
  read: 'read during the apply',
};

function whyUnknown(source: GraphSource, asked: Ref): Sketch {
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

  const when = ({ resource }: Ref) => WHEN[source.resource(resource)?.action ?? 'no-op'] ?? 'applied';
  const marks = ends.map((ref): Mark => ({ ref, role: 'root', remark: `known once ${when(ref)}` }));
  const sources = ends.map((ref) => `${formatRef(ref)} (known once ${when(ref)})`);
  // Edges end at a list and not at its items, so which source feeds which item is not known.
  const outer = edges.find(
    ({ to }) =>
      to.resource === asked.resource &&
      to.path.length > 0 &&
      startsWith(asked.path, to.path) &&
      typeof asked.path[to.path.length] === 'number',
  );
  const subject = outer ? `${name} is part of ${formatPath(outer.to.path)}, which` : name;
  const sentence =
    edges.length > 0
      ? `${subject} is unknown because it comes from ${enumerate(sources)}.`
      : `${name} is known only once ${asked.resource} is ${when(asked)}. Nothing unknown in these files flows into it.`;
  return { ...BLANK, sentence, edges, marks, roots: ends };
}

const REASONS: Record<string, string> = {
  replace_because_tainted: 'is tainted',
  replace_by_request: 'was named in -replace',
  replace_by_triggers: 'has a replace_triggered_by that fired',
};

export const forcing = ({ address, forcedBy }: Resource): Ref[] =>
  forcedBy.map((path) => ({ resource: address, path }));

function whyReplaced(source: GraphSource, { resource: address }: Ref): Sketch {
  const instance = source.resource(address);
  if (instance?.action !== 'replace') return { ...BLANK, sentence: `This plan does not replace ${address}.` };

  const forced: Ref[] = [];
  const strideFromReplacement = (replaced: Resource): Stride => {
    const triggers = source
      .edgesInto(replaced.address)
      .filter(
        ({ from, hops }) =>
          hops.some((hop) => hop.is === 'meta' && hop.name === 'replace_triggered_by') && changes(source, from),
      );
    forced.push(...forcing(replaced));
    return { edges: triggers, next: [...forcing(replaced), ...back(triggers).next] };
  };
  const { edges, ends } = walk([whole(address)], (ref) => {
    const owner = source.resource(ref.resource);
    if (ref.path.length === 0) return owner?.action === 'replace' ? strideFromReplacement(owner) : back([]);
    const inputs = feeding(source, ref).filter(({ from, look }) => look === 'unknown' || changes(source, from));
    // What a replaced instance's provider computes anew changes only because of the replacement.
    const follows =
      inputs.length === 0 &&
      owner?.action === 'replace' &&
      isUnknown(source, ref) &&
      !forcing(owner).some(({ path }) => overlaps(path, ref.path));
    return follows ? { edges: [], next: [whole(ref.resource)] } : back(inputs);
  });

  const why = (ref: Ref): string => {
    const { action, reason = '', tainted } = source.resource(ref.resource) ?? {};
    if (action === 'create') return 'is new';
    if (ref.path.length > 0) return isUnknown(source, ref) ? 'becomes unknown' : 'changes';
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

function whoReads(source: GraphSource, asked: Ref): Sketch {
  const reading = ({ resource, path }: Ref) =>
    edgesLeaving(source, resource).filter(
      ({ from, look }) => overlaps(from.path, path) && (look !== 'order' || path.length === 0),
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
