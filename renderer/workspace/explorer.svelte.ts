import { createContext } from 'svelte';
import type { Opened } from '../../shared/api/answers.ts';
import type { LogFilter, ResourceFilter } from '../../shared/api/arguments.ts';
import type { Arrangement } from '../../shared/browse/choices.ts';
import { groupRisks, type RiskGroup } from '../../shared/explain/risks.ts';
import { storiesOf, type Story } from '../../shared/explain/story.ts';
import { SCOPES, type GraphRequest, type Question } from '../../shared/graph/request.ts';
import { isElsewhere, type Note, type Overview } from '../../shared/model/analysis.ts';
import type { Finding, Risk } from '../../shared/model/finding.ts';
import type { Place } from '../../shared/model/place.ts';
import type { Ref } from '../../shared/model/ref.ts';
import type { Reason } from '../../shared/model/review.ts';
import { Draft } from '../export/draft.svelte.ts';
import { Sights } from '../graph/sights.ts';
import { NoteDrafts } from '../notes/drafts.svelte.ts';
import type { Reviewing } from '../review/reviewing.svelte.ts';
import { dialogs } from '../session/dialogs.svelte.ts';
import { navigation, type Visit } from '../session/navigation.svelte.ts';
import {
  openingView,
  requestFor,
  viewOfFinding,
  viewOfReason,
  viewOfRisk,
  type Panel,
  type Selection,
  type View,
} from './view.ts';

/** The panels that show the selected resource. */
export const RESOURCE_PANELS: readonly Panel[] = ['values', 'source', 'log'];

const WIDE_SCOPES = SCOPES.slice(2);

/** One opened run, and the ways to move through it. */
export class Explorer {
  readonly overview: Overview;
  readonly stories: Story[];
  readonly riskGroups: RiskGroup[];
  readonly draft: Draft;
  readonly noteDrafts = new NoteDrafts();
  /** The view to show while the history's entry belongs to another visit. */
  #left: View;

  notes = $state.raw<Note[]>([]);
  // Filters hold typed text, so they stay out of the view.
  resourceFilter = $state.raw<ResourceFilter>({});
  arrangement = $state.raw<Arrangement>({ columns: ['id'] });
  logFilter = $state.raw<LogFilter>({});
  /** The canvas of the graph or the timeline, while it is on screen. */
  canvas = $state.raw<{ fit(): void; focus?(): void; zoomBy(factor: number): void }>();
  readonly sights = new Sights();

  constructor(
    readonly visit: Visit,
    readonly opened: Opened,
    readonly risks: Risk[],
    readonly reviewing: Reviewing | null,
    private readonly showRun: (run?: string) => void,
  ) {
    this.overview = opened.overview;
    this.stories = storiesOf(opened.overview);
    this.riskGroups = groupRisks(risks);
    this.draft = new Draft(opened.overview.findings);
    this.#left = openingView(opened.overview, risks, reviewing?.review ?? null);
  }

  get view(): View {
    return navigation.at?.visit.id === this.visit.id ? navigation.at.view : this.#left;
  }

  get finding(): Finding | undefined {
    const { subject } = this.view;
    return this.overview.findings.find(({ id }) => id === subject);
  }

  get reason(): Reason | undefined {
    const { subject } = this.view;
    return typeof subject === 'string' ? this.reviewing?.reasons.get(subject) : undefined;
  }

  get risk(): Risk | undefined {
    return typeof this.view.subject === 'number' ? this.risks[this.view.subject] : undefined;
  }

  /** What the narrow scopes would centre on. */
  get centre(): GraphRequest['focus'] {
    const { request, selected } = this.view;
    return request.focus ?? (selected && { resource: selected.resource });
  }

  enter(how: 'push' | 'replace') {
    navigation[how]({ visit: this.visit, view: this.#left });
  }

  /** A step that Back undoes. */
  go(change: Partial<View>) {
    // Whoever asks for a graph wants to see it.
    const view = { ...this.view, ...(change.request && { table: undefined }), ...change };
    if (JSON.stringify(view) === JSON.stringify(this.view)) return;
    this.#left = view;
    this.enter('push');
  }

  /** A change too slight for Back to stop at. */
  adjust(change: Partial<View>) {
    this.#left = { ...this.view, ...change };
    this.enter('replace');
  }

  showFinding = (finding: Finding) =>
    this.opened.live && isElsewhere(finding, this.overview)
      ? this.showRun(finding.run)
      : this.go(viewOfFinding(finding));
  showRisk = (risk: Risk) => this.go(viewOfRisk(risk, this.risks.indexOf(risk)));
  showReason = (reason: Reason) => this.go(viewOfReason(reason));
  showPanel = (panel: Panel) => this.go({ ...this.#onGraphPage(), panel });

  /** Goes through the findings and then the risks, as they are listed. */
  stepFinding(by: 1 | -1) {
    const { finding, risk } = this;
    const all = [...this.overview.findings, ...this.riskGroups];
    const at = all.findIndex((one) => one === finding || ('risks' in one && risk && one.risks.includes(risk)));
    const next = all.at(at < 0 && by < 0 ? -1 : (at + by) % all.length);
    if (next && 'risks' in next) this.showRisk(next.risks[0]);
    else if (next) this.showFinding(next);
  }

  stepReason(by: 1 | -1) {
    const { reasons = [] } = this.reviewing?.review ?? {};
    const next = reasons.at((reasons.findIndex(({ id }) => id === this.view.subject) + by) % reasons.length);
    if (next) this.showReason(next);
  }

  /** Selects something that is on the graph already. */
  select = (selected: Selection | null) => this.go(this.#selecting(selected));

  /** Selects something and brings it onto the graph, with its neighbours. */
  visitResource = (selected: Selection) => {
    const { resource } = selected;
    const about = [this.finding ?? [], this.overview.findings].flat().find((one) => this.concerns(one, resource));
    const request = requestFor('neighbours', { resource });
    this.go({ ...this.#selecting(selected), request, ...(about && { subject: about.id }) });
  };

  /** Whether a resource has a part in a finding of this unit. */
  concerns(finding: Finding, address: string): boolean {
    const passed = finding.hops.flatMap((hop) => (hop.is === 'attribute' ? [hop.ref] : []));
    const parts = [finding, finding.origin, ...passed, ...finding.triggers, ...finding.fallout];
    return !isElsewhere(finding, this.overview) && parts.some((part) => part?.resource === address);
  }

  selectEdge = (from: Ref, to: Ref) => this.go({ edge: { from, to }, panel: 'edge' });

  inquire = (question: Question) => this.go({ ...this.#onGraphPage(), request: requestFor('path', question) });

  setScope = (scope: GraphRequest['scope']) => {
    const { centre } = this;
    const focus = centre && 'resource' in centre && !('ask' in centre) && WIDE_SCOPES.includes(scope) ? null : centre;
    this.go({ ...this.#onGraphPage(), request: { ...this.view.request, scope, focus } });
  };

  /** Only a story, a reason or a question has a path, and neighbours need a centre. */
  get scopes(): readonly GraphRequest['scope'][] {
    const { centre } = this;
    const hasPath = centre && ('story' in centre || 'reason' in centre || 'ask' in centre);
    const planned = this.overview.stages.includes('planned');
    const possible = { path: hasPath, neighbours: centre, changes: planned, everything: true };
    return SCOPES.filter((scope) => possible[scope]);
  }

  /** After the widest scope comes the narrowest again. */
  widen() {
    const { scopes } = this;
    const next = scopes[(scopes.indexOf(this.view.request.scope) + 1) % scopes.length];
    if (next) this.setScope(next);
  }

  toggleGroup = (group: string, open: boolean) => {
    const { request } = this.view;
    const put = (groups: string[], inside: boolean) => groups.filter((g) => g !== group).concat(inside ? group : []);
    this.go({
      request: { ...request, expanded: put(request.expanded, open), collapsed: put(request.collapsed, !open) },
    });
  };

  showPlace = (place: Place) => {
    if (this.overview.files.some(({ path, format }) => path === place.file && format === 'debug-log')) {
      this.logFilter = {};
      this.go({ page: 'log', place });
    } else dialogs.show({ is: 'source', place });
  };

  #selecting(selected: Selection | null): Partial<View> {
    const { panel, subject } = this.view;
    const kept = RESOURCE_PANELS.includes(panel) || panel === 'notes';
    const resting = subject === null ? 'values' : 'why';
    return { ...this.#onGraphPage(), selected, edge: null, panel: selected ? (kept ? panel : 'values') : resting };
  }

  #onGraphPage = (): Partial<View> => ({
    page: this.view.page === 'findings' || this.view.page === 'review' ? this.view.page : 'resources',
  });
}

export const [useExplorer, provideExplorer] = createContext<Explorer>();
