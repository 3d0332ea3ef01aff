import { count } from '../diagnose/wording.ts';
import type { Address } from '../model/address.ts';
import type { ResourceSummary } from '../model/analysis.ts';
import { assemble } from './cards.ts';
import { groupBy, memoize, uniqueBy } from '../model/collections.ts';
import type { Graph } from './graph.ts';
import { fold, groupsOf } from './groups.ts';
import { answer, edgesLeaving } from './questions.ts';
import { edgeKey } from './refs.ts';
import type { GraphRequest, GraphSource } from './request.ts';
import { addressesOf, BLANK, type Sketch, type SketchEdge } from './sketch.ts';
import { sketchFindings, sketchStories } from './story.ts';

export type { Graph };

/** How many cards each scope may have before its groups start out closed. */
const BUDGETS = { path: 24, neighbours: 60, changes: 300, everything: 300 };

export function graphOf(unremembered: GraphSource, request: GraphRequest): Graph {
  const source = remembering(unremembered);
  const { overview } = source;
  const focused = sketchFocus(source, request.focus);
  const isNarrow = request.scope === 'path' || request.scope === 'neighbours';

  // Only the wide scopes list the run's resources, so that a story is drawn at once however large the run is.
  const summaries = isNarrow && focused ? undefined : summariesOf(source);
  const scope = isNarrow && summaries ? (summaries.some(isChanging) ? 'changes' : 'everything') : request.scope;
  const sketch = summaries
    ? sketchRun(source, scope === 'changes' ? summaries.filter(isChanging) : summaries, scope, focused)
    : scope === 'neighbours'
      ? widen(source, focused ?? BLANK)
      : (focused ?? BLANK);

  const shown = addressesOf(sketch);
  // An edge may start at a whole group, which needs no card of its own when some of it is shown.
  for (const address of [...shown]) for (const group of groupsOf(address)) shown.delete(group);
  const byAddress = summaries && new Map(summaries.map((summary) => [summary.address, summary]));
  const summaryOf = (address: Address) => (byAddress ? byAddress.get(address) : source.resource(address));
  const edges = uniqueBy(sketch.edges, edgeKey);
  return {
    subject: JSON.stringify([overview.name, overview.run.id, request.scope, request.focus]),
    sentence: sketch.sentence,
    roots: sketch.roots,
    missedUnknowns: overview.findings.every(
      ({ cause, origin, resource }) =>
        cause === 'missed-unknown' || !origin || origin.resource === resource || !shown.has(origin.resource),
    ),
    ...assemble(source, { ...sketch, edges }, fold([...shown], BUDGETS[scope], request), summaryOf),
  };
}

/** Without a focus, every story. Undefined when there is none. */
function sketchFocus(source: GraphSource, focus: GraphRequest['focus']): Sketch | undefined {
  if (focus && 'ask' in focus) return answer(source, focus);
  if (focus && 'resource' in focus) {
    const sentence = `${focus.resource}, with what it reads and what reads it.`;
    return widen(source, { ...BLANK, sentence, addresses: [focus.resource] });
  }
  const { findings } = source.overview;
  const told = findings.filter(({ story }) => !focus || story === focus.story);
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

function sketchRun(
  source: GraphSource,
  summaries: ResourceSummary[],
  scope: GraphRequest['scope'],
  focused = BLANK,
): Sketch {
  const { findings } = source.overview;
  const involved = addressesOf(
    sketchFindings(findings.filter(({ resource }) => resource).map((finding) => ({ ...finding, suspects: [] }))),
  );
  const addresses = [...summaries.map(({ address }) => address), ...involved];
  const shown = new Set([...addresses, ...addressesOf(focused)]);
  const groups = new Set([...shown].flatMap(groupsOf));
  const isShown = ({ from, to }: SketchEdge) =>
    (shown.has(from.resource) || groups.has(from.resource)) && shown.has(to.resource);
  const amount = count(summaries.length, 'resource');
  const sentence =
    scope === 'everything'
      ? summaries.length > 0
        ? `${amount} in all.`
        : 'No resources are in these files.'
      : summaries.length > 0
        ? `The plan changes ${amount}.`
        : 'These files hold no planned change.';
  const edges = [...focused.edges, ...source.edges().filter(isShown)];
  return withFindings(source, { ...focused, sentence: focused.sentence || sentence, addresses, edges });
}

/** Marks where the shown instances start or end a fault line, whichever story it belongs to. */
function withFindings(source: GraphSource, sketch: Sketch): Sketch {
  const shown = addressesOf(sketch);
  const { marks, edges } = sketchFindings(source.overview.findings);
  return {
    ...sketch,
    marks: [...sketch.marks, ...marks.filter(({ ref }) => shown.has(ref.resource))],
    edges: [...edges.filter(({ from, to }) => shown.has(from.resource) && shown.has(to.resource)), ...sketch.edges],
  };
}

const isChanging = ({ action }: ResourceSummary): boolean => action !== null && action !== 'no-op';

/** One for each address. A deposed object stands for its instance only when that has nothing to do itself. */
const summariesOf = (source: GraphSource): ResourceSummary[] =>
  [...groupBy(source.resources(), ({ address }) => address).values()].flatMap((entries) => {
    const current = entries.toSorted((first, second) => Number(!!first.deposed) - Number(!!second.deposed));
    return current.find(isChanging) ?? current.slice(0, 1);
  });

/** A walk asks for the same instance many times, and each answer may have to be decoded and masked. */
function remembering(source: GraphSource): GraphSource {
  return {
    overview: source.overview,
    resources: () => source.resources(),
    edges: () => source.edges(),
    resource: memoize((address: Address) => source.resource(address)),
    edgesInto: memoize((address: Address) => source.edgesInto(address)),
    edgesFrom: memoize((address: Address) => source.edgesFrom(address)),
  };
}
