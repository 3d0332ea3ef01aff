import { blockOf, isData, type Address } from '../../model/address.ts';
import type { Apply, Diagnostic, Operation } from '../../model/apply.ts';
import { groupBy, memoize } from '../../model/collections.ts';
import type { Place } from '../../model/place.ts';
import type { Time } from '../../model/strings.ts';
import { showsApply, signerOf, stopsPlan } from '../failures/read.ts';
import { DURATION, secondsOf } from '../go/duration.ts';
import { ANY_ADDRESS, readAddress } from './addresses.ts';
import type { Report } from './diagnostics.ts';

export interface ProgressLine {
  address: Address;
  action: Operation['action'] | 'refresh';
  phase: 'start' | 'wait' | 'end';
  deposed: boolean;
  id?: string;
  seconds?: number;
}

const PROGRESS = new RegExp(String.raw`^(${ANY_ADDRESS})((?: \([^()]*\))*): (Still )?(\w+)( complete)?`);
const ID = /\[id=(.*)\]$|\(ID: (.*)\)$/;
const TOOK = new RegExp(`^ after (${DURATION})|(${DURATION}) elapsed[\\])]$`);
const ACTIONS: Record<string, ProgressLine['action']> = {
  cre: 'create',
  mod: 'update',
  des: 'delete',
  rea: 'read',
  ref: 'refresh',
};

/** Terraform runs this many operations in parallel by default; one instance has several only with deposed objects. */
const AT_ONCE = 10;

/** Reads `ADDR: Creating...` and its like. */
export function readProgress(head: string): ProgressLine | undefined {
  const [lead, subject = '', notes = '', still, verb = '', complete] = PROGRESS.exec(head) ?? [];
  const [address, action] = [readAddress(subject), ACTIONS[verb.slice(0, 3).toLowerCase()]];
  if (!lead || !address || !action) return undefined;
  const [, modern, legacy] = (still ? undefined : ID.exec(head.slice(lead.length))) ?? [];
  const [, took, elapsed = took] = TOOK.exec(head.slice(lead.length)) ?? [];
  return {
    address,
    action,
    seconds: elapsed ? secondsOf(elapsed) : undefined,
    phase: still ? 'wait' : complete ? 'end' : 'start',
    deposed: /\.deposed\b/.test(subject) || notes.includes('deposed'),
    // 0.11 shortens long ids in the middle, and the rest would pass for another id.
    id: modern ?? (legacy?.includes('...') ? undefined : legacy),
  };
}

/** What tells one diagnostic from another, wherever it is printed. */
export const identityOf = ({ summary, detail, resource, source }: Diagnostic): string =>
  JSON.stringify([summary, detail.replace(/\s/g, ''), resource, source]);

/** An apply, or a group of errors, while its lines are being read. */
export class ApplyDraft {
  outcome: Apply['outcome'] = 'unrecorded';
  /** Every error in it may be some other program's. */
  doubtful = true;
  /** Data sources are read while planning too, in the same words. */
  onlyReads = true;
  /** The text around it shows that a plan was being made. */
  planning = false;
  interrupted: Apply['interrupted'];
  private version?: string;
  private readonly place: Place;
  private readonly operations: Operation[] = [];
  private readonly diagnostics: Diagnostic[] = [];
  private readonly running = new Map<Address, Operation[]>();
  private readonly seen = new Set<string>();

  /** Up to 0.14 an error names a block but no instance. Errors come last, so this need not follow later progress. */
  private readonly runningBlocks = memoize(() =>
    groupBy(
      this.operations.filter(({ status }) => status !== 'finished'),
      ({ address }) => blockOf(address).replace(/^(?:module\.[^.]+\.)*/, ''),
    ),
  );

  constructor(place: Place) {
    this.place = place;
  }

  /** It did something, and its last word so far is an ordinary error. */
  get endsOrdinarily(): boolean {
    return this.operations.length > 0 && this.diagnostics.at(-1)?.breaches.length === 0;
  }

  /** The operation under way that the line continues. */
  private continued({ address, action, phase }: ProgressLine): Operation | undefined {
    return phase === 'start' ? undefined : this.running.get(address)?.findLast((started) => started.action === action);
  }

  awaits(progress: ProgressLine): boolean {
    return this.outcome === 'failed' && this.continued(progress) !== undefined;
  }

  /** Returns the operation that the line is about. */
  record(progress: ProgressLine, line?: number, time?: Time): Operation {
    const { address, action, phase, deposed, id, seconds } = progress;
    const operation: Operation = this.continued(progress) ?? {
      address,
      action: action === 'refresh' ? 'read' : action,
      status: 'started',
      line,
      ...(deposed && { deposed }),
    };
    if (!this.continued(progress)) this.operations.push(operation);
    if (id !== undefined) operation[phase === 'end' ? 'idAfter' : 'idBefore'] = id;
    if (time && phase !== 'wait') operation[phase === 'end' ? 'ended' : 'started'] = time;
    if (phase === 'end' || action === 'refresh') operation.endLine = line;
    if (seconds !== undefined) operation.seconds = seconds;
    // Up to 0.12 a read is one line.
    if (phase === 'end' || action === 'refresh') operation.status = 'finished';
    const others = this.running.get(address)?.filter((other) => other !== operation) ?? [];
    this.running.set(address, operation.status === 'finished' ? others : [...others.slice(-AT_ONCE), operation]);
    this.onlyReads &&= isData(address);
    return operation;
  }

  has(diagnostic: Diagnostic): boolean {
    return this.seen.has(identityOf(diagnostic));
  }

  report({ diagnostic, doubtful = false, version }: Report): void {
    this.seen.add(identityOf(diagnostic));
    this.diagnostics.push(diagnostic);
    if (diagnostic.severity === 'warning') return;
    this.outcome = 'failed';
    this.doubtful &&= doubtful;
    this.version ??= version;
    const [only, another] = this.runningBlocks().get(diagnostic.quotation?.block ?? '') ?? [];
    if (only && !another) diagnostic.resource ??= only.address;
    const failed = diagnostic.resource && this.running.get(diagnostic.resource)?.at(-1);
    if (failed) failed.status = 'failed';
  }

  /** Undefined for the reads before a plan, and for errors that nothing ties to Terraform. */
  finish(mentionsTool: boolean): Apply | undefined {
    const { place, outcome, operations, diagnostics, version, interrupted } = this;
    const tool = version ? ({ name: 'terraform', version } as const) : signerOf(diagnostics);
    const apply: Apply = { is: 'apply', form: 'text', place, tool, outcome, interrupted, operations, diagnostics };
    if (!this.onlyReads || outcome === 'complete') return apply;
    if (outcome === 'unrecorded' || (this.doubtful && !mentionsTool)) return undefined;
    // Reads followed by an error are a plan that failed, unless the error is one that only an apply gives.
    if (diagnostics.some(showsApply)) return apply;
    return { ...apply, operations: [], planFailed: this.planning || diagnostics.some(stopsPlan) };
  }
}
