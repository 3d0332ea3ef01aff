import type { Analysis } from '../model/analysis.ts';
import { groupBy } from '../model/collections.ts';
import type { GraphSource } from './request.ts';

/** An analysis in memory, as the graph queries it. */
export function sourceOf({
  overview,
  resources,
  edges,
}: Pick<Analysis, 'overview' | 'resources' | 'edges'>): GraphSource {
  const current = new Map(resources.filter(({ deposed }) => !deposed).map((resource) => [resource.address, resource]));
  const into = groupBy(edges, ({ to }) => to.resource);
  const from = groupBy(edges, ({ from }) => from.resource);
  return {
    overview,
    resources: () => resources,
    resource: (address) => current.get(address),
    edgesInto: (address) => into.get(address) ?? [],
    edgesFrom: (address) => from.get(address) ?? [],
    edges: () => edges,
  };
}
