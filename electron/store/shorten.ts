// A run that is too large keeps its findings, what lies on their paths, and the list of everything else.
import type { Analysis, Resource, ResourceSummary } from '../../shared/model/analysis.ts';
import { counted, say } from '../../shared/model/text.ts';
import { count } from '../../shared/model/words.ts';
import { surroundingsOf } from '../../shared/report/narrow.ts';
import { involvedIn } from '../../shared/report/scope.ts';
import { summaryOf } from './packing.ts';

export const shortenedBy = (instances: number): string =>
  `This run is too large to keep whole: the history lists ${count(instances, 'resource')} that no finding involves without values.`;

/** The analysis with these others listed, and a word on what they lack. */
export function withListed(analysis: Analysis, others: ResourceSummary[]): Analysis {
  if (others.length === 0) return analysis;
  const { overview, resources } = analysis;
  const what = say`The values of ${counted(others.length, 'resource')} that no finding involves: the run was too large to keep whole.`;
  return {
    ...analysis,
    overview: { ...overview, missing: [...overview.missing, { what, commands: [] }] },
    resources: [...resources, ...others.map((summary): Resource => ({ ...summary, stages: {} }))],
  };
}

export function shorten(analysis: Analysis): { analysis: Analysis; warnings: string[] } {
  const involved = involvedIn(analysis.overview.findings, surroundingsOf(analysis));
  const resources = analysis.resources.filter(({ address }) => involved.has(address));
  const edges = analysis.edges.filter(({ to }) => involved.has(to.resource));
  const others = analysis.resources.filter(({ address }) => !involved.has(address)).map(summaryOf);
  const warnings = others.length > 0 ? [shortenedBy(others.length)] : [];
  return { analysis: withListed({ ...analysis, resources, edges }, others), warnings };
}
