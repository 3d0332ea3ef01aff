import type { Address } from '../model/address.ts';
import type { Contrast } from '../model/finding.ts';
import type { Ref } from '../model/ref.ts';
import type { Link, Role } from './graph.ts';

export type SketchEdge = Pick<Link, 'from' | 'to' | 'look'>;

/** An attribute that gets a row on its card whether or not an edge ends there. */
export interface Mark {
  ref: Ref;
  role?: Role;
  silent?: boolean;
  remark?: string;
  /** Values from a finding, which go before those of the run that is shown: it may belong to another. */
  contrast?: Contrast;
}

export interface Unnamed {
  id: string;
  context: string;
  title: string;
}

/** What a graph is to show, before it is grouped into cards. The ends of its edges and marks are shown too. */
export interface Sketch {
  sentence: string;
  addresses: Address[];
  edges: SketchEdge[];
  marks: Mark[];
  unnamed: Unnamed[];
  roots: Ref[];
}

export const BLANK: Sketch = { sentence: '', addresses: [], edges: [], marks: [], unnamed: [], roots: [] };

export function addressesOf({ addresses, edges, marks }: Sketch): Set<Address> {
  const all = new Set([...marks.map(({ ref }) => ref.resource), ...addresses]);
  for (const { from, to } of edges) all.add(from.resource).add(to.resource);
  return all;
}
