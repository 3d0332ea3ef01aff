import { loadEvidence } from '../../../electron/open/load.ts';
import { investigate } from '../../../shared/explain/investigate.ts';
import { resourceWithDelays } from '../../../shared/graph/delays.ts';
import { edgesInto, readersIn } from '../../../shared/graph/edges.ts';
import { GraphRequest } from '../../../shared/graph/request.ts';
import { sourceOf } from '../../../shared/graph/source.ts';
import { graphOf } from '../../../shared/graph/view.ts';
import { formatRef } from '../../../shared/model/ref.ts';
import { scratch, workdirOf } from '../../support/cases.ts';

/** The files at a path, with every edge, as the graph queries them. */
export async function open(path: string) {
  const investigation = investigate(await loadEvidence([path], {}), {});
  const summaries = investigation.resources();
  const analysis = {
    overview: investigation.overview,
    resources: summaries.flatMap(({ address, deposed }) => resourceWithDelays(investigation, address, deposed) ?? []),
    edges: readersIn(investigation).flatMap((address) => edgesInto(investigation, address)),
  };
  const source = sourceOf(analysis);
  const draw = (request: Partial<GraphRequest> = {}) => graphOf(source, requestOf(request));
  return { ...analysis, analysis, source, draw };
}

export const requestOf = (request: Partial<GraphRequest> = {}): GraphRequest =>
  GraphRequest.parse({ scope: 'path', focus: null, expanded: [], collapsed: [], ...request });

export const spell = ({ from, to, look }) => `${formatRef(from)} ${look} ${formatRef(to)}`;

export const openCase = (name: string) => open(workdirOf(name));

/** A state of the given resources: `[module, name, keys, dependencies]`, all of the type `demo_item`. */
export function stateOf(resources: [string | undefined, string, (string | number | undefined)[], string[]?][]) {
  const entries = resources.map(([module, name, keys, dependencies]) => ({
    module,
    mode: 'managed',
    type: 'demo_item',
    name,
    provider: 'provider["example/demo"]',
    instances: keys.map((index_key) => ({ index_key, attributes: { id: `${name}-${index_key}` }, dependencies })),
  }));
  const state = { version: 4, terraform_version: '1.9.0', serial: 1, lineage: 'demo', outputs: {}, resources: entries };
  return scratch({ 'terraform.tfstate': JSON.stringify(state) });
}

export const upTo = (count: number) => Array.from({ length: count }, (_, index) => index);
