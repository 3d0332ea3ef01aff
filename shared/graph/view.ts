import { groupsOf, type Address } from '../model/address.ts';
import { isElsewhere, type ResourceSummary } from '../model/analysis.ts';
import { memoize } from '../model/collections.ts';
import { failsPlan, type Finding } from '../model/finding.ts';
import { ACTIONS } from '../model/plan.ts';
import { count, enumerate } from '../model/words.ts';
import { assemble, distinctEdges } from './cards.ts';
import type { Graph } from './graph.ts';
import { folderOf, type Choices } from './groups.ts';
import { answer } from './questions.ts';
import { sketchReason } from './reason.ts';
import type { GraphRequest, GraphSource } from './request.ts';
import { addressesOf, BLANK, type Sketch, type SketchEdge } from './sketch.ts';
import { sketchFindings, sketchStories } from './story.ts';
import { edgesLeaving } from './walk.ts';

export type { Graph };

/** How many cards each scope may have before its groups start out closed: about as many as a window can show. */
const BUDGETS = { path: 24, neighbours: 60, changes: 60, everything: 60 };

type Summaries = Map<Address, ResourceSummary>;

export const graphOf = (run: GraphSource, request: GraphRequest): Graph => foldingsOf(run, request)(request);

/**
 * The graph of one subject, for any choice of open groups: opening one repeats none of the work done here.
 * Only the wide scopes list the run's resources and edges, so that a story is drawn at once however large the run is.
 */
export function foldingsOf(run: GraphSource, request: Omit<GraphRequest, keyof Choices>): (choices: Choices) => Graph {
  const source = inOneUnit(remembering(run), request.focus);
  const { overview } = source;
  const summaries = memoize(() => summariesOf(source));
  const focused = sketchFocus(source, request.focus);

  let { scope } = request;
  const isNarrow = scope === 'path' || scope === 'neighbours';
  if (isNarrow && !focused) scope = [...summaries().values()].some(isChanging) ? 'changes' : 'everything';
  const isWide = scope === 'changes' || scope === 'everything';
  const core = focused ?? BLANK;
  // A resource has no path of its own.
  const isOnResource = request.focus && 'resource' in request.focus && !('ask' in request.focus);
  const sketch = isWide
    ? sketchRun(source, summaries(), scope === 'changes', core)
    : scope === 'path' && !isOnResource
      ? core
      : widen(source, core);

  const shown = addressesOf(sketch);
  const summaryOf = (address: Address) => (isWide ? summaries().get(address) : source.resource(address));
  const isOtherFaultLine = ({ kind, cause, origin, resource }: Finding) =>
    failsPlan({ kind }) ||
    (cause !== 'missed-unknown' && origin && origin.resource !== resource && shown.has(origin.resource));
  const fold = folderOf(shown, BUDGETS[scope]);
  const distinct = { ...sketch, edges: distinctEdges(sketch.edges) };
  const about = {
    subject: JSON.stringify([overview.name, overview.run.id, request.scope, request.focus]),
    sentence: sketch.sentence,
    roots: sketch.roots,
    missedUnknowns: !overview.findings.some(isOtherFaultLine),
  };
  return (choices) => {
    const folding = fold(choices);
    const isSurvey = scope !== 'path' && folding.isCrowded;
    return { ...about, isSurvey, ...assemble(source, distinct, folding, summaryOf, isSurvey) };
  };
}

/** A graph is of one unit. The story of another than the one at hand is drawn from its findings alone. */
function inOneUnit(source: GraphSource, focus: GraphRequest['focus']): GraphSource {
  const { overview } = source;
  const here = overview.findings.filter((one) => !isElsewhere(one, overview));
  const told = overview.findings.filter(
    (one) => focus && 'story' in focus && one.story === focus.story && isElsewhere(one, overview),
  );
  const none = () => [];
  if (told.length > 0)
    return {
      overview: { ...overview, findings: told },
      resources: none,
      resource: () => undefined,
      edges: none,
      edgesInto: none,
      edgesFrom: none,
    };
  return { ...source, overview: { ...overview, findings: here } };
}

/** Without a focus, every story. Undefined when there is none. */
function sketchFocus(source: GraphSource, focus: GraphRequest['focus']): Sketch | undefined {
  if (focus && 'ask' in focus) return answer(source, focus);
  if (focus && 'reason' in focus) return sketchReason(source, focus.reason);
  if (focus && 'resource' in focus) {
    return {
      ...BLANK,
      sentence: `${focus.resource}, with what it reads and what reads it.`,
      addresses: [focus.resource],
    };
  }
  const told = source.overview.findings.filter(({ story }) => !focus || story === focus.story);
  return told.length > 0 ? sketchStories(source, told) : undefined;
}

/** Adds what the instances read and what reads them. */
function widen(source: GraphSource, sketch: Sketch): Sketch {
  const around = [...addressesOf(sketch)].flatMap((address) => [
    ...source.edgesInto(address),
    ...edgesLeaving(source, address),
  ]);
  return withFindings(source, { ...sketch, edges: [...sketch.edges, ...around] });
}

function sketchRun(source: GraphSource, summaries: Summaries, onlyChanges: boolean, focused: Sketch): Sketch {
  const listed = [...summaries.values()].filter((summary) => !onlyChanges || isChanging(summary));
  // A silent victim has no change of its own, and is still the point.
  const involved = source.overview.findings.flatMap(({ resource, origin }) =>
    [resource ?? [], origin?.resource ?? []].flat(),
  );
  const addresses = [...listed.map(({ address }) => address), ...involved];

  const shown = addressesOf({ ...focused, addresses: [...focused.addresses, ...addresses] });
  const groups = memoize(() => new Set([...shown].flatMap(groupsOf)));
  const isShown = ({ from, to }: SketchEdge) =>
    shown.has(to.resource) && (shown.has(from.resource) || groups().has(from.resource));

  const amount = listed.length > 0 ? count(listed.length, 'resource') : 'no resources';
  const sentence =
    focused.roots.length > 0
      ? focused.sentence
      : onlyChanges
        ? `The plan changes ${amount}${byAction(listed)}.`
        : `These files hold ${amount}.`;
  const edges = [...focused.edges, ...source.edges().filter(isShown)];
  return withFindings(source, { ...focused, sentence, addresses: [...shown], edges }, shown);
}

/** Marks where the shown instances start or end a fault line, whichever story it belongs to. */
function withFindings(source: GraphSource, sketch: Sketch, shown = addressesOf(sketch)): Sketch {
  const { marks, edges } = sketchFindings(source.overview.findings);
  return {
    ...sketch,
    marks: [...sketch.marks, ...marks.filter(({ ref }) => shown.has(ref.resource))],
    edges: [...edges.filter(({ from, to }) => shown.has(from.resource) && shown.has(to.resource)), ...sketch.edges],
  };
}

function byAction(changing: ResourceSummary[]): string {
  const counts = ACTIONS.flatMap((action) => {
    const { length } = changing.filter((summary) => summary.action === action);
    return length > 0 ? [`${length} to ${action === 'delete' ? 'destroy' : action}`] : [];
  });
  return counts.length > 0 ? `: ${enumerate(counts, ACTIONS.length)}` : '';
}

const isChanging = ({ action }: ResourceSummary): boolean => action !== null && action !== 'no-op';

/** A deposed object stands for its instance only when that has nothing to do itself. */
function summariesOf(source: GraphSource): Summaries {
  const summaries: Summaries = new Map();
  const rank = (summary: ResourceSummary) => 2 * Number(isChanging(summary)) + Number(!summary.deposed);
  for (const summary of source.resources()) {
    const other = summaries.get(summary.address);
    if (!other || rank(summary) > rank(other)) summaries.set(summary.address, summary);
  }
  return summaries;
}

/** A walk asks for the same instance many times, and each answer may have to be decoded and masked. */
const remembering = (source: GraphSource): GraphSource => ({
  overview: source.overview,
  review: source.review,
  resources: () => source.resources(),
  edges: () => source.edges(),
  resource: memoize((address: Address) => source.resource(address)),
  edgesInto: memoize((address: Address) => source.edgesInto(address)),
  edgesFrom: memoize((address: Address) => source.edgesFrom(address)),
});
