import type { Investigation } from '../explain/investigation.ts';
import { edgesInto } from '../graph/edges.ts';
import type { Address } from '../model/address.ts';
import { isElsewhere, type Analysis } from '../model/analysis.ts';
import { memoize, uniqueBy } from '../model/collections.ts';
import type { Finding } from '../model/finding.ts';
import { LEVELS, type LogRecord } from '../model/log.ts';
import { formatPlace } from '../model/place.ts';
import type { Review } from '../model/review.ts';
import type { Id } from '../model/strings.ts';
import { discloser } from '../redact/disclose.ts';
import type { Mask } from '../redact/mask.ts';
import { placeholdersIn } from '../redact/placeholder.ts';
import { anyInstance, readersOf } from '../trace/origins/readers.ts';
import type { Scene } from '../trace/scene.ts';
import { abridging } from './abridge.ts';
import { excerptsOf } from './excerpts.ts';
import { reproductionOf } from './reproduce/reproduction.ts';
import { changing, involvedIn, onFaultLine } from './scope.ts';

const MOST_REPRODUCTIONS = 5;

/**
 * The masked run, without its files. `chosen` are the findings to reproduce. Each scope holds the one before it:
 * a `page` has the instances that the findings involve, `findings` their neighbours and their whole values, an `export`
 * the planned changes where there is no finding, and `everything` all instances.
 */
export function analysisOf(
  investigation: Investigation,
  whole: Mask,
  scope: 'page' | 'findings' | 'export' | 'everything',
  chosen?: Id[],
): Analysis {
  const { overview, scene } = investigation;
  const mask = scope === 'page' ? { ...whole, ...discloser(abridging(whole.policy, overview)) } : whole;
  const summaries = investigation.resources();
  const into = memoize((address: Address) => edgesInto(investigation, address));

  const surroundings = { edgesInto: into, actionOf: (address: Address) => scene.run.instances.get(address)?.action };

  const inner =
    scope === 'everything'
      ? new Set(summaries.map(({ address }) => address))
      : scope === 'export' && overview.findings.length === 0
        ? changing(summaries)
        : involvedIn(overview.findings, surroundings);
  const faulty = new Set(overview.findings.flatMap(onFaultLine));
  const edges = [
    ...[...inner].flatMap(into),
    ...(scope === 'everything' || scope === 'page' ? [] : readersOfAny(scene, faulty))
      .filter((address) => !inner.has(address))
      .flatMap(into)
      .filter(({ from }) => faulty.has(from.resource)),
  ];
  const shown = new Set([...inner, ...edges.flatMap(({ from, to }) => [from.resource, to.resource])]);

  const masked = mask.overview(overview);
  const hops = [...overview.findings, ...edges].flatMap(({ hops }) => hops);
  const timeline = investigation.timeline();
  const content = {
    overview: masked,
    risks: investigation.risks().map(mask.risk),
    resources: summaries
      .filter(({ address }) => shown.has(address))
      .flatMap(({ address, deposed }) => investigation.resource(address, deposed) ?? [])
      .map(mask.resource),
    edges: edges.map(mask.edge),
    excerpts: excerptsOf(scene.configuration, [...shown], hops, mask),
    reproductions: uniqueBy(
      overview.findings.filter((one) => !isElsewhere(one, overview) && (chosen?.includes(one.id) ?? true)),
      ({ story }) => story,
    )
      .slice(0, MOST_REPRODUCTIONS)
      .flatMap((finding) => reproductionOf(scene, finding, surroundings, mask) ?? []),
    log: logOf(masked.findings),
    review: scope === 'everything' ? pendingReview(investigation, mask) : undefined,
    timeline: timeline && mask.timeline(timeline),
    notes: [],
  };
  // A note on a kept run may name any of its secrets.
  if (scope === 'everything') return { ...content, masked: mask.recognised() };
  const used = placeholdersIn(JSON.stringify(content));
  return { ...content, masked: mask.masked().filter(({ placeholder }) => used.has(placeholder)) };
}

export function pendingReview(investigation: Investigation, mask: Mask): Review | undefined {
  const review = investigation.scene.run.outcome === 'not-applied' ? investigation.review() : undefined;
  return review && mask.review(review);
}

const readersOfAny = (scene: Scene, addresses: Set<Address>): Address[] => [
  ...new Set(
    [...addresses].flatMap((resource) =>
      readersOf(scene, { resource, path: [] }, anyInstance).map((reader) => reader.resource),
    ),
  ),
];

/** The quotes and the HTTP traffic that findings rest on, as records for the log view. */
export function logOf(findings: Finding[]): LogRecord[] {
  const records = findings.flatMap(({ log, exchanges, resource: victim, origin }): LogRecord[] => [
    ...log.map(({ place: { file, line = 1 }, text }) => {
      const level = LEVELS.find((name) => text.slice(0, 80).includes(`[${name.toUpperCase()}]`)) ?? 'warn';
      const resource = [origin?.resource, victim ?? undefined].find((address) => address && text.includes(address));
      return { file, line, level, text, resource };
    }),
    ...exchanges.map(({ place: { file, line = 1 }, resource, sent, received }): LogRecord => {
      const text = received === undefined ? sent : `${sent}\n\n${received}`;
      return { file, line, level: 'debug', text, resource, http: { role: 'request', exchange: line } };
    }),
  ]);
  return uniqueBy(records, formatPlace).sort(
    (one, other) => one.file.localeCompare(other.file) || one.line - other.line,
  );
}
