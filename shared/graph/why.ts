// "Why?" goes upstream until it is at an edit, a new resource, a function or a `depends_on`.
import { groupsOf } from '../model/address.ts';
import type { Edge, Resource } from '../model/analysis.ts';
import { uniqueBy } from '../model/collections.ts';
import { formatPath, overlaps, startsWith } from '../model/path.ts';
import { formatPlace } from '../model/place.ts';
import type { Action } from '../model/plan.ts';
import { formatHop, formatRef, whole, type Hop, type Ref } from '../model/ref.ts';
import { enumerate } from '../model/words.ts';
import { differences } from '../values/differences.ts';
import { cardAt } from './loop.ts';
import { attributeAt } from './refs.ts';
import type { GraphSource } from './request.ts';
import { BLANK, type Mark, type Sketch, type SketchEdge, type Unnamed } from './sketch.ts';
import { changes, feeding, forcing, isUnknown, providerOn, walk } from './walk.ts';

const WHEN: Partial<Record<Action, string>> = {
  create: 'created',
  replace: 'replaced',
  update: 'updated',
  read: 'read during the apply',
};

const REASONS: Record<string, string> = {
  replace_because_tainted: 'is tainted',
  replace_by_request: 'was named in -replace',
  replace_by_triggers: 'has a replace_triggered_by that fired',
  read_because_check_nested: 'is in a check block',
};

/** Where the way upstream ends. */
interface End {
  ref: Ref;
  name: string;
  /** What holds of it, after its name. Absent where the files do not say. */
  because?: string;
}

const located = (hop: Hop, name: string): string => (hop.place ? `${name} at ${formatPlace(hop.place)}` : name);
const isMeta = ({ hops }: Edge, name: string) => hops.some((hop) => hop.is === 'meta' && hop.name === name);

/** The way upstream, as far as it has been gone. */
class Trail {
  readonly edges: SketchEdge[] = [];
  readonly marks: Mark[] = [];
  readonly unnamed: Unnamed[] = [];
  readonly ends: End[] = [];

  constructor(readonly source: GraphSource) {}

  /** The attributes whose unknown comes from their provider, and from nothing that flows into them. */
  computed(asked: Ref): Ref[] {
    const found: Ref[] = [];
    walk([asked], (ref) => {
      const unknown = this.#unknownAround(ref);
      const inputs = feeding(this.source, unknown).filter((edge) => this.#carriesUnknown(edge));
      if (!this.#calls(unknown) && inputs.length === 0) found.push(ref);
      return this.#back(inputs);
    });
    return found;
  }

  /** Goes on from some instances to what makes the plan change them. */
  explain(addresses: string[]): void {
    walk(addresses.map(whole), (ref) => {
      const instance = this.source.resource(ref.resource);
      if (!instance) return this.#end(ref);
      if (instance.action === 'create') return this.#end(whole(ref.resource), 'is new');
      if (ref.path.length > 0) return this.#fromAttribute(ref, instance);
      if (instance.action === 'replace') return this.#fromReplacement(instance);
      if (instance.action === 'delete') return this.#end(ref, 'is destroyed');
      return instance.action === 'read' ? this.#fromRead(instance) : this.#fromUpdate(instance);
    });
  }

  #fromAttribute(ref: Ref, instance: Resource): Ref[] {
    const inputs = this.#inputs(ref);
    if (this.#calls(ref) || inputs.length > 0) return this.#back(inputs);
    if (!isUnknown(this.source, ref))
      return instance.action === 'read' ? [whole(ref.resource)] : this.#end(ref, 'changes');
    // What a provider computes anew changes because its instance does, unless that is what replaces the instance.
    const forces = forcing(instance).some(({ path }) => overlaps(path, ref.path));
    return forces ? this.#end(ref, 'becomes unknown') : [whole(ref.resource)];
  }

  #fromReplacement(instance: Resource): Ref[] {
    const { address, tainted, reason = '' } = instance;
    const triggers = this.#changing(address, (edge) => isMeta(edge, 'replace_triggered_by'));
    const forced = forcing(instance);
    this.marks.push(...forced.map((ref) => ({ ref })));
    const next = [...forced, ...triggers];
    return next.length > 0 ? next : this.#end(whole(address), REASONS[tainted ? 'replace_because_tainted' : reason]);
  }

  #fromUpdate({ address, stages: { prior, planned } }: Resource): Ref[] {
    const changed = (prior && planned ? differences(prior.value, planned.value) : [])
      .map(({ path }) => ({ resource: address, path }))
      .filter((ref) => ref.path.length > 0)
      .filter((ref) => !isUnknown(this.source, ref) || this.#callsInto(ref).length + this.#inputs(ref).length > 0);
    if (changed.length > 0 || this.#calls(whole(address))) return changed;
    const defaults = this.source.edgesInto(address).filter((edge) => providerOn(edge) && this.#carriesUnknown(edge));
    return defaults.length > 0 ? this.#back(defaults) : this.#end(whole(address));
  }

  /** All of a data source is unknown while any of its arguments is, or while it has to wait. */
  #fromRead({ address, reason = '', delays = [] }: Resource): Ref[] {
    const unknown = this.source.edgesInto(address).filter((edge) => this.#carriesUnknown(edge));
    const called = delays.filter(({ hop, path }) => hop.is === 'call' && this.#calls({ resource: address, path }));
    if (unknown.length + called.length > 0) return this.#back(unknown);
    if (REASONS[reason]) return this.#end(whole(address), REASONS[reason]);

    const waited = this.#changing(address, (edge) => isMeta(edge, 'depends_on'));
    const read = waited.length > 0 ? [] : this.#changing(address, (edge) => !providerOn(edge));
    const dependsOn = delays.filter(({ hop }) => hop.is === 'meta');
    if (read.length > 0) return read.map(({ resource }) => whole(resource));
    if (dependsOn.length === 0) return waited.length > 0 ? waited : this.#end(whole(address));
    // Up to 0.13 any `depends_on` defers the read, whether or not what it names changes.
    const names = enumerate(dependsOn.map(({ hop }) => located(hop, 'the depends_on')));
    const waits = waited.length > 0 ? `, which waits for ${enumerate(waited.map(formatRef))}` : '';
    this.ends.push({
      ref: { resource: address, path: ['depends_on'] },
      name: address,
      because: `is deferred by ${names}${waits}`,
    });
    return [];
  }

  /** A provider may plan a whole map as unknown for the sake of one member, and the others are then unknown for its reason. */
  #unknownAround({ resource, path }: Ref): Ref {
    const instance = this.source.resource(resource);
    const depth = path.findIndex((_, i) => attributeAt(instance, 'planned', path.slice(0, i + 1))?.kind === 'unknown');
    return { resource, path: depth < 0 ? path : path.slice(0, depth + 1) };
  }

  /** A fault line may carry an unknown too. */
  #carriesUnknown = ({ look, from }: Edge): boolean =>
    look === 'unknown' || (look === 'missed' && isUnknown(this.source, from));

  #inputs = (ref: Ref): Edge[] =>
    feeding(this.source, ref).filter((edge) => this.#carriesUnknown(edge) || changes(this.source, edge.from));

  /** What changes at the far end of some of an instance's edges. An edge may start at a whole group. */
  #changing(address: string, wanted: (edge: Edge) => boolean): Ref[] {
    const { source } = this;
    return source
      .edgesInto(address)
      .filter(wanted)
      .flatMap((edge) => {
        const { resource } = edge.from;
        const members = source.resource(resource)
          ? [isMeta(edge, 'replace_triggered_by') ? edge.from : whole(resource)]
          : source.resources().flatMap((one) => (groupsOf(one.address).includes(resource) ? [whole(one.address)] : []));
        const changing = members.filter((ref) =>
          ref.path.length > 0 ? changes(source, ref) : (source.resource(ref.resource)?.action ?? 'no-op') !== 'no-op',
        );
        if (changing.length > 0) this.edges.push(edge);
        return changing;
      });
  }

  #callsInto = ({ resource, path }: Ref) =>
    (this.source.resource(resource)?.delays ?? []).filter(
      (delay) =>
        delay.hop.is === 'call' && (delay.path.length === 0) === (path.length === 0) && overlaps(delay.path, path),
    );

  /** Ends at the functions that an attribute waits for, and says whether there are any. */
  #calls(to: Ref): boolean {
    const calls = this.#callsInto(to);
    for (const { hop, path } of calls) {
      const card = cardAt(hop);
      this.unnamed.push(card);
      this.edges.push({ from: whole(card.id), to: { ...to, path }, look: 'unknown' });
      this.ends.push({
        ref: whole(card.id),
        name: located(hop, formatHop(hop)),
        because: 'has no result until the apply',
      });
    }
    return calls.length > 0;
  }

  #back(edges: Edge[]): Ref[] {
    this.edges.push(...edges);
    return edges.map(({ from }) => from);
  }

  #end(ref: Ref, because?: string): Ref[] {
    this.ends.push({ ref, name: formatRef(ref), because });
    return [];
  }

  /** The ends in words, with `it` for the instance that the sentence is about. */
  reasons(it?: string): string {
    const told = this.ends.map(({ name, because }) =>
      because
        ? `${name === it ? 'it' : name} ${because}`
        : `${name === it ? 'it' : name} changes for a reason that these files do not give`,
    );
    return enumerate([...new Set(told)]);
  }

  sketch(sentence: string, passed: Mark[] = []): Sketch {
    const ends = uniqueBy(this.ends, ({ ref }) => formatRef(ref));
    const roots = ends.map(({ ref, because }): Mark => ({ ref, role: 'root', remark: because }));
    const { edges, unnamed } = this;
    return {
      ...BLANK,
      sentence,
      edges,
      unnamed,
      marks: [...roots, ...passed, ...this.marks],
      roots: ends.map(({ ref }) => ref),
    };
  }
}

export function whyUnknown(source: GraphSource, asked: Ref): Sketch {
  const name = formatRef(asked);
  if (!isUnknown(source, asked)) return { ...BLANK, sentence: `${name} is not unknown in this plan.` };
  const trail = new Trail(source);
  const computed = trail.computed(asked);
  const actionOf = ({ resource }: Ref) => source.resource(resource)?.action ?? 'no-op';
  const when = (ref: Ref) => WHEN[actionOf(ref)] ?? 'applied';
  const sources = [
    ...new Set([
      ...computed.map((ref) => `${formatRef(ref)} (known once ${when(ref)})`),
      ...trail.ends.map((end) => `${end.name}, which ${end.because}`),
    ]),
  ];

  // Edges end at a list and not at its items, so which source feeds which item is not known.
  const outer = trail.edges.find(
    ({ to }) =>
      to.resource === asked.resource &&
      to.path.length > 0 &&
      startsWith(asked.path, to.path) &&
      typeof asked.path[to.path.length] === 'number',
  );
  const subject = outer ? `${name} is part of ${formatPath(outer.to.path)}, which` : name;
  const isOwn = trail.edges.length === 0;
  const first = !isOwn
    ? `${subject} is unknown because it comes from ${enumerate(sources)}.`
    : `${name} is known only once ${asked.resource} is ${when(asked)}.`;

  const owners = [...new Set(computed.map(({ resource }) => resource))];
  trail.explain(owners);
  // "Created" has said it all.
  const isTold = computed.every((ref) => actionOf(ref) === 'create');
  const second = isTold ? '' : ` That is because ${trail.reasons(isOwn ? asked.resource : undefined)}.`;
  const passed = computed
    .filter((ref) => formatRef(ref) !== name)
    .map((ref) => ({ ref, remark: `known once ${when(ref)}` }));
  return trail.sketch(first + second, passed);
}

export function whyReplaced(source: GraphSource, { resource: address }: Ref): Sketch {
  if (source.resource(address)?.action !== 'replace')
    return { ...BLANK, sentence: `This plan does not replace ${address}.` };
  const trail = new Trail(source);
  trail.explain([address]);
  const isUntold = trail.ends.every(({ name, because }) => name === address && !because);
  return trail.sketch(
    isUntold
      ? `These files do not say what forces the replacement of ${address}.`
      : `${address} is replaced because ${trail.reasons(address)}.`,
  );
}
