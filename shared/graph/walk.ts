// What the graph's questions share: how to go from an attribute to the next ones.
import { groupsOf } from '../model/address.ts';
import type { Edge, Resource } from '../model/analysis.ts';
import { overlaps } from '../model/path.ts';
import { formatRef, type Hop, type Ref } from '../model/ref.ts';
import { formatValue, hasUnknown } from '../model/value.ts';
import { attributeAt } from './refs.ts';
import type { GraphSource } from './request.ts';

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

export const feeding = (source: GraphSource, { resource, path }: Ref): Edge[] =>
  source
    .edgesInto(resource)
    .filter((edge) => edge.look !== 'order' && !providerOn(edge) && overlaps(edge.to.path, path));

/** The `provider` block that does the reading, on an edge into what that serves. */
export const providerOn = ({ hops }: Edge): Hop | undefined => hops.find(({ is }) => is === 'provider');

export function isUnknown(source: GraphSource, { resource, path }: Ref): boolean {
  const planned = attributeAt(source.resource(resource), 'planned', path);
  return planned !== undefined && hasUnknown(planned);
}

export const forcing = ({ address, forcedBy }: Resource): Ref[] =>
  forcedBy.map((path) => ({ resource: address, path }));

/** Visits some attributes, and once each that a visit leads on to. */
export function walk(start: Ref[], visit: (ref: Ref) => Ref[]): void {
  const seen = new Map(start.map((ref) => [formatRef(ref), ref]));
  // A map's iterator goes on to what is added meanwhile.
  for (const ref of seen.values()) for (const next of visit(ref)) seen.set(formatRef(next), next);
}
