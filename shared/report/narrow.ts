import { sourceOf } from '../graph/source.ts';
import { SECTIONS, type Analysis, type Excerpt, type Note, type Section } from '../model/analysis.ts';
import { Refusal } from '../model/limits.ts';
import { formatPlace } from '../model/place.ts';
import type { Hop } from '../model/ref.ts';
import type { Id } from '../model/strings.ts';
import { logOf } from './analysis.ts';
import type { Choices } from './options.ts';
import { changing, involvedIn, onFaultLine, type Surroundings } from './scope.ts';

export function surroundingsOf(analysis: Analysis): Surroundings {
  const { edgesInto, resource } = sourceOf(analysis);
  return { edgesInto, actionOf: (address) => resource(address)?.action };
}

/** The chosen findings with all that they speak of; without any finding, the planned changes. */
export function aroundChosen(analysis: Analysis, chosen: Choices['findings']): Analysis {
  const { overview } = analysis;
  const wanted = chosen && new Set(chosen);
  const findings = overview.findings.filter(({ id }) => wanted?.has(id) ?? true);
  if (findings.length === 0 && overview.findings.length > 0) throw new Refusal('choose at least one finding to report');
  const inner = findings.length > 0 ? involvedIn(findings, surroundingsOf(analysis)) : changing(analysis.resources);
  const faulty = new Set(findings.flatMap(onFaultLine));
  const edges = analysis.edges.filter(({ from, to }) => inner.has(to.resource) || faulty.has(from.resource));
  const shown = new Set([...inner, ...edges.flatMap(({ from, to }) => [from.resource, to.resource])]);
  const resources = analysis.resources.filter(({ address }) => shown.has(address));
  const places = [
    ...resources.flatMap(({ declared }) => declared ?? []),
    ...[...findings, ...edges].flatMap(({ hops }) => hops.flatMap(({ place }) => place ?? [])),
  ];
  const spoken = new Set(places.map(formatPlace));
  const isSpoken = ({ file, firstLine, text }: Excerpt) =>
    text.split('\n').some((_, index) => spoken.has(formatPlace({ file, line: firstLine + index })));
  const ids = new Set(findings.map(({ id }) => id));
  const all = (story: Id) => overview.findings.every((finding) => finding.story !== story || ids.has(finding.id));
  const isWanted = ({ on }: Note) => !('finding' in on) || ids.has(on.finding);
  const notices = overview.notices.filter(({ resource }) => !resource || shown.has(resource));
  const files = overview.files.filter(({ format, problems }) => format !== 'other' || problems.length > 0);
  return {
    ...analysis,
    overview: { ...overview, findings, notices, files, outputs: [] },
    resources,
    edges,
    excerpts: analysis.excerpts.filter(isSpoken),
    reproductions: analysis.reproductions.filter(({ story, finding }) => (finding ? ids.has(finding) : all(story))),
    log: logOf(findings),
    notes: analysis.notes.filter(isWanted),
  };
}

export function withSections(analysis: Analysis, wanted: Section[]): Analysis {
  // The reader of a bundle has the means to draw and to reply, whatever its report showed.
  const gone = analysis.leftOut?.filter((section) => !['graph', 'triage', 'notes'].includes(section));
  const sections = new Set(wanted.filter((section) => !gone?.includes(section)));
  const kept = <Item>(section: Section, items: Item[]): Item[] => (sections.has(section) ? items : []);
  const given = <Part>(section: Section, part: Part) => (sections.has(section) ? part : undefined);
  const hopOf = (hop: Hop): Hop => ({ ...hop, expression: given('source', hop.expression) });
  const findings = analysis.overview.findings.map((finding) => ({
    ...finding,
    hops: finding.hops.map(hopOf),
    advice: { ...finding.advice, edits: given('source', finding.advice.edits) },
    triggers: kept('values', finding.triggers),
    originValues: kept('values', finding.originValues),
    victimValues: kept('values', finding.victimValues),
    errors: kept('errors', finding.errors),
    log: kept('log', finding.log),
    exchanges: kept('log', finding.exchanges),
  }));
  const { situation } = analysis.overview;
  const setbacks = situation.setbacks.map((one) => ({
    ...one,
    message: given('errors', one.message),
    edits: given('source', one.edits),
  }));
  const { review, timeline } = analysis;
  return {
    ...analysis,
    overview: { ...analysis.overview, findings, situation: { ...situation, setbacks } },
    resources: analysis.resources.map((resource) =>
      sections.has('values') ? resource : { ...resource, stages: {}, drift: undefined },
    ),
    edges: analysis.edges.map((edge) => ({ ...edge, hops: edge.hops.map(hopOf) })),
    review: review && {
      ...review,
      reasons: review.reasons.map((one) => ({ ...one, hops: one.hops.map(hopOf), deltas: kept('values', one.deltas) })),
    },
    timeline: timeline && {
      ...timeline,
      bars: timeline.bars.map((bar) => (bar.held ? { ...bar, held: { ...bar.held, by: hopOf(bar.held.by) } } : bar)),
    },
    excerpts: kept('source', analysis.excerpts),
    reproductions: kept('reproduction', analysis.reproductions),
    log: kept('log', analysis.log),
    notes: kept('notes', analysis.notes),
    leftOut: SECTIONS.filter((section) => !sections.has(section)),
  };
}
