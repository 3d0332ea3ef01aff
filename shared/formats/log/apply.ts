// What one command's records say of its apply.
import { typeOf, type Address } from '../../model/address.ts';
import type { Apply, Diagnostic, Operation } from '../../model/apply.ts';
import type { LoggedCommand } from '../../model/log.ts';
import type { Place } from '../../model/place.ts';
import type { Time } from '../../model/strings.ts';
import { isOlder } from '../../model/tool.ts';
import { classified, stopsPlan } from '../failures/read.ts';
import { normalAddress } from '../identity.ts';
import { secondsBetween } from '../time.ts';
import {
  readLoggedMismatch,
  readRoutine,
  readStepError,
  readTolerated,
  STEP_ERROR,
  type Mismatch,
} from './diagnostics.ts';
import { detached, timestampOf, type Entry } from './entry.ts';
import { vertexOf } from './vertex.ts';

const STARTS = /^(.{1,2000}?): applying the planned (Create|Read|Update|Delete) change/;
const MISMATCH_PART = /^([\w.-]{1,500}): (?:diffs didn't match$|(?:(reason)|diff (one|two)): (.*))/;

const PANICS = /^(?:panic|fatal error): /;
const TRACE_LINES = 80;

type MismatchPart = 'reason' | 'one' | 'two';

export class LoggedApply {
  readonly #operations: Operation[] = [];
  /** Those whose end has not been logged, by `keyOf`. */
  readonly #running = new Map<string, Operation>();
  readonly #addressesOfType = new Map<string, Set<Address>>();
  readonly #errors: Diagnostic[] = [];
  readonly #seen = new Set<string>();
  readonly #mismatches: Mismatch[] = [];
  /** Those whose step has not logged its error yet, by id. */
  readonly #openMismatches = new Map<string, Mismatch>();
  readonly #tolerated: Diagnostic[] = [];

  /** The first stack trace of a provider, as far as it has come. */
  #panic?: { plugin?: string; place: Place; lines: string[] };
  #latest?: Entry;

  constructor(readonly file: string) {}

  takePrint({ plugin, text, line }: Entry): void {
    if (!this.#panic && PANICS.test(text)) this.#panic = { plugin, place: { file: this.file, line }, lines: [] };
    const panic = this.#panic;
    if (panic && panic.plugin === plugin && panic.lines.length < TRACE_LINES) panic.lines.push(detached(text));
  }

  take(entry: Entry, applying: boolean, isExcerpt: boolean): void {
    const { level, text, line } = entry;
    this.#latest = entry;
    if (level === 'error') this.#takeError(detached(text), { file: this.file, line });
    else if (!applying) return;
    else if (level === 'trace' && this.#running.size > 0 && text.endsWith('": visit complete'))
      this.#end(text, 'finished');
    else if (level === 'debug' && text.endsWith(' change')) this.#start(detached(text), line);
    else if (level === 'warn' && (isExcerpt || text.includes('unexpected new value'))) {
      const [kept, place] = [detached(text), { file: this.file, line }];
      const warning = readTolerated(kept, place) ?? (isExcerpt ? readRoutine(kept, place) : undefined);
      if (warning) this.#tolerated.push(warning);
    }
  }

  /** A provider's records name a type at most, which is enough while only one instance of it has been started. */
  onlyInstanceOf(type: string): Address | undefined {
    const addresses = this.#addressesOfType.get(type);
    return addresses?.size === 1 ? [...addresses][0] : undefined;
  }

  /** Nothing for a command that neither applied nor failed. */
  finish({ place, tool, providers, timestamp, phases }: LoggedCommand): Apply | undefined {
    const diagnostics = [...this.#errors, ...this.#mismatches.map(readLoggedMismatch), ...this.#crashes()].map(
      classified,
    );
    const [operations, tolerated] = [this.#operations, this.#tolerated];
    const applied = phases.some(({ name }) => name === 'apply' || name === 'destroy');
    if (!applied && diagnostics.length + operations.length + tolerated.length === 0) return undefined;
    // A failed node's visit completes too, so that proves success only where every failure is logged with its node.
    const logsNoErrors = isOlder(tool?.version, '1.1') && !isOlder(tool?.version, '0.15');
    const failed = new Set(diagnostics.map(({ resource }) => resource));
    for (const operation of operations) {
      const inDoubt =
        logsNoErrors || failed.has(undefined) || (isOlder(tool?.version, '0.15') && failed.has(operation.address));
      if (inDoubt && operation.status === 'finished') operation.status = 'started';
    }
    const outcome = diagnostics.length > 0 ? 'failed' : 'unrecorded';
    const planFailed = outcome === 'failed' && !applied && (phases.length > 0 || diagnostics.some(stopsPlan));
    const origin = { place, tool, providers, timestamp };
    return { is: 'apply', form: 'log', ...origin, outcome, planFailed, operations, diagnostics, tolerated };
  }

  #crashes(): Diagnostic[] {
    if (!this.#panic) return [];
    const { plugin, place, lines } = this.#panic;
    const summary = `The terraform-provider-${plugin} plugin crashed!`;
    return [{ severity: 'error', summary, detail: lines.join('\n'), place, breaches: [] }];
  }

  #now(): Time | undefined {
    return this.#latest && detached(timestampOf(this.#latest));
  }

  #start(text: string, line: number): void {
    const [, subject, action] = STARTS.exec(text) ?? [];
    if (!subject || !action) return;
    const address = normalAddress(subject);
    const operation: Operation = {
      address,
      action: action.toLowerCase() as Operation['action'],
      status: 'started',
      line,
      started: this.#now(),
    };
    this.#operations.push(operation);
    this.#running.set(keyOf(address, operation.action === 'delete'), operation);
    const type = typeOf(address);
    this.#addressesOfType.set(type, (this.#addressesOfType.get(type) ?? new Set()).add(address));
  }

  #end(text: string, status: Operation['status']): void {
    const { address = '', destroys = false, expands } = vertexOf(text) ?? {};
    const operation = expands ? undefined : this.#running.get(keyOf(address, destroys));
    if (!operation) return;
    operation.status = status;
    operation.endLine = this.#latest?.line;
    operation.ended = this.#now();
    operation.seconds = secondsBetween(operation.started, operation.ended);
    this.#running.delete(keyOf(address, destroys));
  }

  #takeError(text: string, place: Place): void {
    const vertex = vertexOf(text);
    if (vertex) return this.#takeVertexError(text, place);
    const [, id, reason, side, rest] = MISMATCH_PART.exec(text) ?? [];
    if (id) this.#takeMismatchPart(id, (reason ?? side) as MismatchPart | undefined, rest, place);
    const step = STEP_ERROR.exec(text);
    if (step) this.#takeStepError(step[1], text.slice(step[0].length).trim(), place);
  }

  /** A line without a part opens a mismatch, unless it was lost. */
  #takeMismatchPart(id: string, part: MismatchPart | undefined, text: string | undefined, place: Place): void {
    let mismatch = this.#openMismatches.get(id);
    if (!mismatch || !part) {
      this.#mismatches.push((mismatch = { place, id }));
      this.#openMismatches.set(id, mismatch);
    }
    if (part) mismatch[part] = text;
  }

  #repeats(error: string): boolean {
    return this.#seen.size === this.#seen.add(error).size;
  }

  /** From 1.1 only the summary is logged. A node that expands into instances repeats theirs. */
  #takeVertexError(text: string, place: Place): void {
    const { address, expands, message = '' } = vertexOf(text) ?? {};
    const summary = message.replace(/^error: /, '');
    this.#end(text, 'failed');
    if (this.#repeats(`${address} ${summary}`) || (this.#repeats(summary) && expands)) return;
    this.#errors.push({ severity: 'error', summary, detail: '', place, resource: address, breaches: [] });
  }

  /** Every step around the one that failed repeats its error. */
  #takeStepError(module: string | undefined, error: string, place: Place): void {
    if (this.#repeats(`${module} ${error}`)) return;
    const id = /^(\S+): diffs didn't match/.exec(error)?.[1];
    if (!id) return readStepError(error, place).forEach((diagnostic) => this.#errors.push(diagnostic));
    const field = (label: string) => new RegExp(`^ {1,8}${label}[^:\\n]{0,40}: (.*)`, 'm').exec(error)?.[1];
    const whole = {
      place,
      id,
      module,
      reason: field('Mismatch reason'),
      one: field('Diff One'),
      two: field('Diff Two'),
    };
    const logged = this.#openMismatches.get(id);
    this.#openMismatches.delete(id);
    if (logged) Object.assign(logged, whole.two ? whole : { module });
    else this.#mismatches.push(whole);
  }
}

const keyOf = (address: Address, destroys: boolean): string => `${destroys} ${address}`;
