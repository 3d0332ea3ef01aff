import { z } from 'zod';
import type { Address } from '../model/address.ts';
import type { Edge, Overview, Resource, ResourceSummary } from '../model/analysis.ts';
import type { Review } from '../model/review.ts';

export const SCOPES = ['path', 'neighbours', 'changes', 'everything'] as const;

export const Steps = z.array(z.union([z.string(), z.int()])).readonly();

/** Why is this unknown? What forces this replacement? What reads this? */
export const Question = z.object({
  ask: z.enum(['unknown', 'replacement', 'readers']),
  resource: z.string(),
  path: Steps,
});
export type Question = z.infer<typeof Question>;

export const GraphRequest = z.object({
  scope: z.enum(SCOPES),
  /** What `path` and `neighbours` centre on. A question must come before a resource, which it would also match. */
  focus: z
    .union([
      z.object({ story: z.string() }),
      z.object({ reason: z.string() }),
      Question,
      z.object({ resource: z.string() }),
    ])
    .nullable(),
  /** Groups that the user opened or closed, by module or resource address. */
  expanded: z.array(z.string()),
  collapsed: z.array(z.string()),
});
export type GraphRequest = z.infer<typeof GraphRequest>;

/** A masked run, as the graph queries it: the working database, or an analysis in memory. */
export interface GraphSource {
  overview: Overview;
  review?(): Review | undefined;
  resources(): ResourceSummary[];
  resource(address: Address): Resource | undefined;
  edgesInto(address: Address): Edge[];
  edgesFrom(address: Address): Edge[];
  /** Every edge, without its hops. */
  edges(): Omit<Edge, 'hops'>[];
}
