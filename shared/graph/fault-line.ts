import type { Edge } from '../model/analysis.ts';
import type { Finding } from '../model/finding.ts';
import type { Ref } from '../model/ref.ts';

/** A finding's failing attributes. A victim that the evidence does not name goes by the finding's id. */
export function victimsOf({ id, resource, attributes }: Finding): Ref[] {
  return (attributes.length > 0 ? attributes : [[]]).map((path) => ({ resource: resource ?? (id as string), path }));
}

/** The fault line as edges: one for each failing attribute, and one more for each instance that it passes through. */
export function faultEdges(finding: Finding): Edge[] {
  const { origin, resource, hops } = finding;
  if (!origin || origin.resource === resource) return [];
  const edges: Edge[] = [];
  let [from, first] = [origin, 1];
  hops.slice(0, -1).forEach((hop, index) => {
    const to = hop.is === 'attribute' && hop.ref;
    if (!to || to.resource === resource) return;
    if (to.resource !== from.resource) edges.push({ from, to, look: 'missed', hops: hops.slice(first, index + 1) });
    [from, first] = [index === 0 ? origin : to, index + 1];
  });
  return [...edges, ...victimsOf(finding).map((to): Edge => ({ from, to, look: 'missed', hops: hops.slice(first) }))];
}
