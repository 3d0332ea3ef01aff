import type { GraphRequest } from '../../shared/graph/request.ts';
import { isElsewhere, type Overview } from '../../shared/model/analysis.ts';
import type { Finding, Risk } from '../../shared/model/finding.ts';
import type { Place } from '../../shared/model/place.ts';
import type { Ref } from '../../shared/model/ref.ts';
import type { Reason, Review } from '../../shared/model/review.ts';

export const PAGES = ['findings', 'resources', 'evidence', 'log', 'timeline', 'review'] as const;
type Page = (typeof PAGES)[number];

export const GRAPH_STAGES = ['prior', 'planned', 'actual'] as const;

export type Panel = 'why' | 'values' | 'source' | 'log' | 'edge' | 'outputs' | 'notes';

export interface Selection extends Ref {
  deposed?: string;
}

/** Where the user is. Back and Forward move between these. */
export interface View {
  page: Page;
  /** What is being explained: a finding or a reason by its id, or a risk by its position. */
  subject: string | number | null;
  request: GraphRequest;
  stage: (typeof GRAPH_STAGES)[number];
  panel: Panel;
  selected: Selection | null;
  edge: { from: Ref; to: Ref } | null;
  /** The file shown under Evidence, or the record that the log scrolls to. */
  place: Place | null;
  /** The Resources page shows a table in place of the graph. */
  table?: boolean;
  /** What is selected on the timeline, by its position. */
  entry?: number;
}

export const requestFor = (scope: GraphRequest['scope'], focus: GraphRequest['focus']): GraphRequest => ({
  scope,
  focus,
  expanded: [],
  collapsed: [],
});

export function viewOfFinding({ id, story, origin, resource, attributes }: Finding): Partial<View> {
  const victim = resource ? { resource, path: attributes[0] ?? [] } : null;
  return {
    page: 'findings',
    subject: id,
    request: requestFor('path', { story }),
    panel: 'why',
    selected: origin ?? victim,
    edge: null,
  };
}

export const viewOfRisk = ({ origin }: Risk, index: number): Partial<View> => ({
  page: 'findings',
  subject: index,
  request: requestFor('path', { ask: 'readers', ...origin }),
  panel: 'why',
  selected: origin,
  edge: null,
});

export const viewOfReason = ({ id }: Reason): Partial<View> => ({
  page: 'review',
  subject: id,
  request: requestFor('path', { reason: id }),
  panel: 'why',
  selected: null,
  edge: null,
});

/** The reason behind a loss of data, or else the largest. */
function viewOfReview(review: Review | null): Partial<View> | undefined {
  const [lossy] = review?.dangers.find(({ losesData }) => losesData)?.reasons ?? [];
  const reason = review?.reasons.find(({ id }) => id === lossy) ?? review?.reasons[0];
  return reason && viewOfReason(reason);
}

/** The answer where there is one; otherwise a plan's review or its changes, all of a state, or what is missing. */
export function openingView(
  { findings, stages, situation, files, tool }: Overview,
  risks: Risk[],
  review: Review | null,
): View {
  const first = findings.find((finding) => !isElsewhere(finding, { tool }));
  const useless = files.every(({ format }) => format === 'other');
  const planned = stages.includes('planned');
  return {
    page: useless ? 'evidence' : situation.tone === 'calm' ? 'resources' : 'findings',
    subject: null,
    request: requestFor(planned ? 'changes' : 'everything', null),
    stage: planned ? 'planned' : (GRAPH_STAGES.findLast((stage) => stages.includes(stage)) ?? 'planned'),
    panel: 'values',
    selected: null,
    edge: null,
    place: null,
    ...(first ? viewOfFinding(first) : (viewOfReview(review) ?? (risks[0] && viewOfRisk(risks[0], 0)))),
  };
}
