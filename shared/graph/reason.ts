import { uniqueBy } from '../model/collections.ts';
import { formatPlace } from '../model/place.ts';
import { formatHop, formatRef, refOf, topOf, whole } from '../model/ref.ts';
import { formatText } from '../model/text.ts';
import { hasUnknown, NULL, valueAt } from '../model/value.ts';
import type { GraphSource } from './request.ts';
import type { Sketch, SketchEdge } from './sketch.ts';

/** Beyond this, groups are drawn closed and no row shows whether a value is known. */
const MOST_LOOKED_UP = 300;

/** Where a reason starts, and all that follows from it. */
export function sketchReason(source: GraphSource, id: string): Sketch | undefined {
  const review = source.review?.();
  const reason = review?.reasons.find((one) => one.id === id);
  if (!review || !reason) return undefined;
  const {
    changes,
    starts,
    deltas,
    hops: [root],
  } = reason;
  const inside = new Set(changes);

  const followed = review.changes.flatMap(({ address, follows }) =>
    follows.flatMap(({ from, to }): SketchEdge[] => {
      if (!inside.has(address) || !inside.has(from.resource)) return [];
      const planned = inside.size > MOST_LOOKED_UP ? undefined : source.resource(from.resource)?.stages.planned?.value;
      const isUnknown = hasUnknown(valueAt(planned ?? NULL, from.path) ?? NULL);
      const look = to.length === 0 ? 'order' : isUnknown ? 'unknown' : 'known';
      return [{ from: topOf(from), to: { resource: address, path: to }, look }];
    }),
  );
  const moved = review.moves.flatMap(({ from, to }) =>
    inside.has(from) ? [{ ref: whole(to), remark: `was ${from}` }] : [],
  );

  const changed = uniqueBy(deltas, formatRef).map(refOf);
  // A named value has no card of its own, and an object that only drifted has no change.
  const named = root && root.is !== 'attribute' && root.is !== 'meta' ? root : undefined;
  const outside =
    root?.is === 'attribute' && reason.reason === 'drift' && !inside.has(root.ref.resource) ? root.ref : undefined;
  const origin = named ? whole(`reason ${id}`) : outside;
  const entryOf = (resource: string) => changed.find((delta) => delta.resource === resource) ?? whole(resource);
  const started = origin ? starts.map((one): SketchEdge => ({ from: origin, to: entryOf(one), look: 'known' })) : [];
  return {
    sentence: formatText(reason.text),
    addresses: changes,
    edges: [...started, ...followed],
    marks: [...changed.map((ref) => ({ ref })), ...moved],
    unnamed:
      named && origin
        ? [
            {
              id: origin.resource,
              context: reason.place ? formatPlace(reason.place) : 'Starts here',
              title: formatHop(named),
            },
          ]
        : [],
    roots: origin ? [origin] : starts.slice(0, 1).map(whole),
  };
}
