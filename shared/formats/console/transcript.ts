import { isData, type Address } from '../../model/address.ts';
import type { Apply, Operation } from '../../model/apply.ts';
import type { Snippet } from '../../model/evidence.ts';
import type { Place } from '../../model/place.ts';
import type { Plan } from '../../model/plan.ts';
import type { Provider, Tool } from '../../model/tool.ts';
import { ApplyDraft, type Progress } from './applies.ts';
import type { Report } from './diagnostics.ts';
import type { Entry } from './plan-entries.ts';
import { PlanDraft } from './plans.ts';
import { nameOfTool } from './versions.ts';

export type ConsolePiece = Plan | Apply | Snippet;

/** Decides, as the parts of one unit's output arrive, where one command ends and the next begins. */
export class Transcript {
  readonly pieces: ConsolePiece[] = [];
  /** What the text has said so far of the tool and the providers. */
  tool: Tool = {};
  readonly providers = new Map<string, Provider>();
  /** Lines that are not Terraform's have come since its last. */
  interrupted = false;
  private plan?: PlanDraft;
  private apply?: ApplyDraft;
  private refreshed = new Map<Address, string | undefined>();
  private readonly mentionsTool: boolean;

  constructor(mentionsTool: boolean) {
    this.mentionsTool = mentionsTool;
  }

  /** A version is stated before the commands that it is about, or after them in a bug report. */
  state(tool: Tool): void {
    if (this.tool.version) this.endCommand();
    this.tool = tool;
    this.providers.clear();
  }

  /** The plan that is being read, or a new one if that does not pass the test. */
  planAt(place: Place, continues: (plan: PlanDraft) => boolean): PlanDraft {
    if (!this.plan || !continues(this.plan)) {
      this.endCommand();
      this.plan = new PlanDraft(place, this.refreshed);
      this.refreshed = new Map();
    }
    return this.plan;
  }

  entry(entry: Entry, place: Place): void {
    // A bullet in prose must not end an apply.
    if (!entry.sure && this.apply && !this.apply.onlyReads) return;
    this.planAt(place, (plan) => plan.accepts(entry) && (plan.headed || plan.inDrift || !this.interrupted)).add(entry);
  }

  /** Bots repeat the summary under the plan. */
  summary(text: string, place: Place): void {
    const empty = text.startsWith('No changes');
    if (!empty && this.plan?.summary === text) return;
    this.planAt(place, (plan) => !plan.ended && !(empty && plan.hasChanges)).summary = text;
  }

  progress(progress: Progress, place: Place): Operation | undefined {
    const { action, address, id } = progress;
    if (action === 'refresh') {
      this.refreshed.set(address, id);
      if (!isData(address)) return void this.endCommand();
    } else if (action !== 'read') this.refreshed.clear();
    if (this.apply?.apply.outcome !== 'unrecorded') this.startApply(place);
    return this.apply?.record(progress, place.line ?? 0);
  }

  complete(place: Place): void {
    const draft = this.apply?.apply.outcome === 'unrecorded' ? this.apply : this.startApply(place);
    draft.apply.outcome = 'complete';
    this.refreshed.clear();
  }

  report(report: Report): void {
    const { diagnostic, doubtful, version } = report;
    const current = this.apply;
    if (current?.has(diagnostic)) return;
    if (diagnostic.severity === 'warning') return current?.report(report);
    // A CI system has its own last word.
    if (doubtful && /exit(?:ed with)? (?:code|status)|^Failed to execute/.test(diagnostic.summary)) return;

    const draft = current && this.continues(current) ? current : this.startApply(diagnostic.place);
    draft.report(report);
    const name = nameOfTool(diagnostic.breaches[0]?.provider?.host ?? '') === 'tofu' ? 'tofu' : undefined;
    if (version) draft.apply.tool = { name: 'terraform', version };
    else if (name) this.tool.name ??= name;
  }

  /** After prose an error is someone else's, unless that prose may be the rest of an ordinary error. */
  private continues({ apply }: ApplyDraft): boolean {
    if (apply.outcome !== 'failed') return apply.outcome === 'unrecorded';
    return !this.interrupted || (apply.operations.length > 0 && apply.diagnostics.at(-1)?.breaches.length === 0);
  }

  private startApply(place: Place): ApplyDraft {
    this.endCommand();
    return (this.apply = new ApplyDraft(place));
  }

  /** What is said of versions before one person's errors does not hold for the next person's. */
  endCommand(): void {
    const failed = this.apply?.apply.outcome === 'failed';
    const plan = this.plan?.finish();
    if (plan) this.pieces.push({ ...plan, tool: this.stated() });
    const apply = this.apply && this.finishApply(this.apply);
    if (apply) this.pieces.push(apply);
    this.plan = this.apply = undefined;
    if (failed && this.interrupted) {
      this.tool = {};
      this.providers.clear();
    }
  }

  private stated(): Tool | undefined {
    return this.tool.name ? { ...this.tool } : undefined;
  }

  private finishApply(draft: ApplyDraft): Apply | undefined {
    const { apply } = draft;
    const providers = this.providers.size > 0 ? [...this.providers.values()] : undefined;
    const whole = { ...apply, tool: apply.tool ?? this.stated(), providers };
    if (!draft.onlyReads || apply.outcome === 'complete') return whole;
    if (apply.outcome === 'unrecorded' || (draft.doubtful && !this.mentionsTool)) return undefined;
    // Reads followed by an error are a plan that failed, unless the error is one that only an apply gives.
    const applied = apply.diagnostics.some(({ breaches }) => breaches.some(({ check }) => check !== 'plan'));
    return applied ? whole : { ...whole, operations: [] };
  }
}
