import type { ResourceSummary } from '../../shared/model/analysis.ts';
import { memoize } from '../../shared/model/collections.ts';
import { Refusal } from '../../shared/model/limits.ts';
import { keptMask } from '../../shared/redact/kept-mask.ts';
import type { LazyAnalysis } from '../store/packing.ts';
import type { Subject } from './subject.ts';

const keyOf = ({ address, deposed }: Pick<ResourceSummary, 'address' | 'deposed'>) => `${deposed ?? ''} ${address}`;

/** A bundle or a run from the history. It is shown as it was, and never diagnosed again. */
export function keptSubject(
  { head, summaries, resource, readers, edgesInto, whole }: LazyAnalysis,
  key: Uint8Array,
): Subject {
  const positions = new Map(summaries.map((summary, index) => [keyOf(summary), index]));
  const analysis = memoize(whole);
  return {
    overview: head.overview,
    risks: () => head.risks,
    review: () => head.review,
    timeline: () => head.timeline,
    summaries: () => summaries,
    resource(address, deposed) {
      const index = positions.get(keyOf({ address, deposed }));
      return index === undefined ? undefined : resource(index);
    },
    readers: () => readers,
    edgesInto,
    log: () => [head.log],
    states: () => [],
    changesBetween: () => [],
    excerpts: async (file) => head.excerpts.filter((excerpt) => excerpt.file === file),
    exportable: (_, notes) => ({ ...analysis(), notes }),
    keepable: (bulk) => ({ ...head, ...bulk }),
    maskText: keptMask(head.masked, key),
    reveal() {
      throw new Refusal('Only the masked values were kept. Open the original files to reveal one.');
    },
  };
}
