import { isData, type Address } from '../../model/address.ts';
import type { Apply, Operation } from '../../model/apply.ts';
import type { Snippet } from '../../model/evidence.ts';
import type { Place } from '../../model/place.ts';
import type { OutputChange, Plan } from '../../model/plan.ts';
import type { Time } from '../../model/strings.ts';
import { isOlder } from '../../model/tool.ts';
import { classified, isTerraforms } from '../failures/read.ts';
import { ApplyDraft, type ProgressLine } from './applies.ts';
import type { Report } from './diagnostics.ts';
import type { Entry } from './plan-entries.ts';
import { PlanDraft } from './plans.ts';
import { isToolVersion, nameOfTool, Versions } from './versions.ts';

export type ConsolePiece = Plan | Apply | Snippet;

/** A wrapper's own last word. */
const EXIT = /exit(?:ed with)? (?:code|status)/;
/** Terragrunt's, before it repeats the errors. */
const RECAP = /^Failed to execute "/;

/** Decides, as the parts of one unit's output arrive, where one command ends and the next begins. */
export class Transcript {
  readonly pieces: ConsolePiece[] = [];
  readonly problems: string[] = [];
  versions = new Versions();
  /** Lines that are not Terraform's have come since its last. */
  interrupted = false;
  /** The last sign was of a plan being made, and none has shown it finished. */
  planning = false;
  private plan?: PlanDraft;
  private apply?: ApplyDraft;
  private refreshed = new Map<Address, string | undefined>();
  private readonly mentionsTool: boolean;

  constructor(mentionsTool: boolean) {
    this.mentionsTool = mentionsTool;
  }

  version(head: string): void {
    this.endCommand();
    if (isToolVersion(head)) this.versions = new Versions();
    this.versions.read(head);
  }

  /** Configuration after output starts another person's account, to which the versions stated so far do not apply. */
  snippet(snippet: Snippet): void {
    const followsOutput = this.plan ?? this.apply;
    this.endCommand();
    if (followsOutput) this.versions = new Versions();
    this.pieces.push(snippet);
  }

  /** Output in the old format is not from a newer release, whatever another post has stated. */
  oldFormat(): void {
    const version = this.versions.tool?.version;
    if (version && !isOlder(version, '0.12')) this.versions = new Versions();
  }

  heading(text: string, place: Place): void {
    const plan = this.planAt(place, (plan) => !plan.ended && !plan.hasChanges);
    plan.section = 'changes';
    this.planning = plan.errored = text.includes('planned the following');
    this.versions.name(text);
  }

  drift(place: Place): void {
    this.planAt(place, () => false).section = 'drift';
  }

  entry(entry: Entry, place: Place): void {
    // A bullet in prose must not end an apply.
    if (!entry.sure && this.apply && !this.apply.onlyReads) return;
    const plan = this.planAt(place, (plan) => plan.accepts(entry) && (plan.section !== undefined || !this.interrupted));
    plan.add(entry);
    this.planning &&= Boolean(plan.errored);
  }

  summary(text: string, place: Place): void {
    const empty = !text.startsWith('Plan:');
    this.planning &&= Boolean(this.plan?.errored);
    // Bots repeat the summary under the plan.
    if (!empty && this.plan?.summary === text) return;
    this.planAt(place, (plan) => !plan.ended && !(empty && plan.hasChanges)).summary = text;
  }

  outputs(outputs: () => OutputChange[], place: Place): void {
    this.planAt(place, (plan) => !plan.outputs).outputs = outputs;
  }

  /** Returns the operation that the line is about, if it is about one. */
  progress(progress: ProgressLine, place: Place, time?: Time): Operation | undefined {
    const { action, address, id } = progress;
    if (action === 'refresh') this.refreshed.set(address, id);
    else if (action !== 'read') this.refreshed.clear();
    if (action !== 'read') this.planning = action === 'refresh';
    if (action === 'refresh' && !isData(address)) {
      this.endCommand();
      return undefined;
    }
    // Errors go to another stream, and can overtake the last lines of progress.
    const goesOn = (draft: ApplyDraft) => draft.outcome === 'unrecorded' || draft.awaits(progress);
    return this.applyAt(place, goesOn).record(progress, place.line, time);
  }

  interrupt(times: Apply['interrupted']): void {
    if (this.apply) this.apply.interrupted = times;
  }

  complete(place: Place): void {
    this.applyAt(
      place,
      ({ outcome, doubtful }) => outcome === 'unrecorded' || (outcome === 'failed' && doubtful),
    ).outcome = 'complete';
    this.refreshed.clear();
  }

  report(found: Report): void {
    const diagnostic = classified(found.diagnostic);
    const { severity, summary, place, breaches, failure } = diagnostic;
    const doubtful = found.doubtful && !isTerraforms(diagnostic);
    const report = { ...found, diagnostic, doubtful };
    if (this.apply?.has(diagnostic)) return;
    if (severity === 'warning') return this.apply?.report(report);
    if (failure?.is === 'inconsistency' && breaches.length === 0)
      this.problems.push(`The error at line ${place.line} lacks the sentence that names its resource.`);
    else if (RECAP.test(summary) || (doubtful && (EXIT.test(summary) || this.apply?.outcome === 'complete'))) return;

    // After prose an error is someone else's, unless that prose may be the rest of an ordinary error.
    const goesOn = ({ outcome, endsOrdinarily }: ApplyDraft) =>
      outcome === 'unrecorded' || (outcome === 'failed' && (!this.interrupted || endsOrdinarily));
    const apply = this.applyAt(place, goesOn);
    apply.report(report);
    apply.planning ||= this.planning;
    this.planning = false;
    // Either tool may use Terraform's registry, but only OpenTofu its own.
    const host = breaches[0]?.provider?.host ?? '';
    if (nameOfTool(host) === 'tofu') this.versions.name(host);
  }

  /** A report of a single apply may give its versions last. */
  end(): void {
    this.endCommand();
    const [only, another] = this.pieces.filter((piece) => piece.is === 'apply');
    if (!only || another || only.tool?.version) return;
    only.tool = this.versions.tool ?? only.tool;
    only.providers ??= this.versions.providers;
  }

  /** The plan that is being read, or a new one if that does not go on. */
  private planAt(place: Place, goesOn: (plan: PlanDraft) => boolean): PlanDraft {
    if (this.plan && goesOn(this.plan)) return this.plan;
    this.endCommand();
    this.plan = new PlanDraft(place, this.refreshed);
    this.refreshed = new Map();
    return this.plan;
  }

  private applyAt(place: Place, goesOn: (apply: ApplyDraft) => boolean): ApplyDraft {
    if (this.apply && goesOn(this.apply)) return this.apply;
    this.endCommand();
    return (this.apply = new ApplyDraft(place));
  }

  private endCommand(): void {
    const { tool, providers } = this.versions;
    const [plan, apply] = [this.plan?.finish(), this.apply?.finish(this.mentionsTool)];
    if (plan) this.pieces.push({ ...plan, tool });
    if (plan?.cutOff) this.problems.push(`Only part of the plan at line ${plan.place.line} is there.`);
    if (apply) this.pieces.push({ ...apply, tool: apply.tool ?? tool, providers });
    // What was said of versions before one person's errors does not hold for the next person's.
    if (apply?.outcome === 'failed' && this.interrupted) this.versions = new Versions();
    this.plan = this.apply = undefined;
  }
}
