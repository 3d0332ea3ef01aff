import { sourceOf } from '../graph/source.ts';
import { SECTIONS, type Analysis, type Note, type Section } from '../model/analysis.ts';
import type { Finding } from '../model/finding.ts';
import { Refusal } from '../model/limits.ts';
import type { Hop } from '../model/ref.ts';
import type { Id } from '../model/strings.ts';
import { logOf } from './analysis.ts';
import { covers } from './excerpts.ts';
import type { Choices } from './options.ts';
import { changing, involvedIn, onFaultLine, type Surroundings } from './scope.ts';

export function surroundingsOf(analysis: Analysis): Surroundings {
  const { edgesInto, resource } = sourceOf(analysis);
  return { edgesInto, actionOf: (address) => resource(address)?.action };
}

/** The chosen findings with all that they speak of; without any finding, the planned changes. */
export function aroundChosen(analysis: Analysis, findings: Choices['findings']): Analysis {
  const all = analysis.overview.findings;
  const ids = new Set(findings ?? all.map(({ id }) => id));
  const chosen = all.filter(({ id }) => ids.has(id));
  if (chosen.length === 0 && all.length > 0) throw new Refusal('choose at least one finding to report');
  return aroundFindings(analysis, chosen);
}

function aroundFindings(analysis: Analysis, findings: Finding[]): Analysis {
  const { overview } = analysis;
  const inner = findings.length > 0 ? involvedIn(findings, surroundingsOf(analysis)) : changing(analysis.resources);
  const faulty = new Set(findings.flatMap(onFaultLine));
  const edges = analysis.edges.filter(({ from, to }) => inner.has(to.resource) || faulty.has(from.resource));
  const shown = new Set([...inner, ...edges.flatMap(({ from, to }) => [from.resource, to.resource])]);
  const resources = analysis.resources.filter(({ address }) => shown.has(address));
  const places = [
    ...resources.map(({ declared }) => declared),
    ...[...findings, ...edges].flatMap(({ hops }) => hops.map(({ place }) => place)),
  ];
  const ids = new Set(findings.map(({ id }) => id));
  const all = (story: Id) => overview.findings.every((finding) => finding.story !== story || ids.has(finding.id));
  const isWanted = ({ on }: Note) => !('finding' in on) || ids.has(on.finding);
  const notices = overview.notices.filter(({ resource }) => !resource || shown.has(resource));
  const files = overview.files.filter(({ format }) => format !== 'other');
  return {
    ...analysis,
    overview: { ...overview, findings, notices, files, outputs: [] },
    resources,
    edges,
    excerpts: analysis.excerpts.filter((excerpt) => places.some((place) => covers(excerpt, place))),
    reproductions: analysis.reproductions.filter(({ story, finding }) => (finding ? ids.has(finding) : all(story))),
    log: logOf(findings),
    timeline: analysis.timeline,
    notes: analysis.notes.filter(isWanted),
  };
}

export function withSections(analysis: Analysis, wanted: Section[]): Analysis {
  // The reader of a bundle has the means to draw and to reply, whatever its report showed.
  const gone = analysis.leftOut?.filter((section) => !['graph', 'triage', 'notes'].includes(section));
  const sections = new Set(wanted.filter((section) => !gone?.includes(section)));
  const kept = <Item>(section: Section, items: Item[]): Item[] => (sections.has(section) ? items : []);
  const hopsOf = (hops: Hop[]) =>
    sections.has('source') ? hops : hops.map((hop) => ({ ...hop, expression: undefined }));
  const findings = analysis.overview.findings.map((finding) => ({
    ...finding,
    hops: hopsOf(finding.hops),
    triggers: kept('values', finding.triggers),
    originValues: kept('values', finding.originValues),
    victimValues: kept('values', finding.victimValues),
    errors: kept('errors', finding.errors),
    log: kept('log', finding.log),
    exchanges: kept('log', finding.exchanges),
  }));
  const { situation } = analysis.overview;
  const setbacks = situation.setbacks.map((one) => (sections.has('errors') ? one : { ...one, message: undefined }));
  return {
    ...analysis,
    overview: { ...analysis.overview, findings, situation: { ...situation, setbacks } },
    resources: analysis.resources.map((resource) =>
      sections.has('values') ? resource : { ...resource, stages: {}, drift: undefined },
    ),
    edges: analysis.edges.map((edge) => ({ ...edge, hops: hopsOf(edge.hops) })),
    excerpts: kept('source', analysis.excerpts),
    reproductions: kept('reproduction', analysis.reproductions),
    log: kept('log', analysis.log),
    notes: kept('notes', analysis.notes),
    leftOut: SECTIONS.filter((section) => !sections.has(section)),
  };
}
