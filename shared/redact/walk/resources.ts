// Instances, their values at each stage, and the edges between them.
import { LOOKS, type Delay, type Edge, type Resource, type ResourceSummary } from '../../model/analysis.ts';
import { ACTIONS } from '../../model/plan.ts';
import { PROGRESSES, type Recorded } from '../../model/run.ts';
import { each, fields, flag, nullable, oneOf, optional, type Fields, type Shape } from './shape.ts';
import type { Vocabulary } from './vocabulary.ts';

export function resourceShapes(words: Vocabulary) {
  const { name, address, path, foreign, place, ref, hop, valueAt } = words;

  const summaryFields: Fields<ResourceSummary> = {
    address,
    deposed: optional(foreign),
    provider: name,
    action: nullable(oneOf(ACTIONS)),
    progress: optional(oneOf(PROGRESSES)),
    inState: flag,
    tainted: optional(flag),
    drifted: optional(flag),
    movedFrom: optional(address),
    importing: optional(flag),
    reason: optional(name),
    forcedBy: each(path),
    declared: optional(place),
  };

  const resource: Shape<Resource> = (data) => {
    const rest = optional(fields<NonNullable<Recorded['rest']>>({ printed: each(path), place }));
    const recorded = fields<Recorded>({ value: valueAt({ resource: data?.address, path: [] }), place, rest });
    const stage = optional(recorded);
    return fields<Resource>({
      ...summaryFields,
      delays: optional(each(fields<Delay>({ path, hop }))),
      stages: fields<Resource['stages']>({
        prior: stage,
        planned: stage,
        replanned: stage,
        actual: stage,
        next: stage,
      }),
      drift: optional(fields({ saved: recorded, refreshed: recorded })),
    })(data);
  };

  const edge = fields<Edge>({ from: ref, to: ref, look: oneOf(LOOKS), hops: each(hop) });

  return { summary: fields(summaryFields), resource, edge };
}
