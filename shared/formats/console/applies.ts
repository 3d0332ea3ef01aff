import { blockOf, isData, type Address } from '../../model/address.ts';
import type { Apply, Diagnostic, Operation } from '../../model/apply.ts';
import type { Place } from '../../model/place.ts';
import { ANY_ADDRESS, readAddress } from './addresses.ts';
import type { Report } from './diagnostics.ts';

export interface Progress {
  address: Address;
  action: Operation['action'] | 'refresh';
  phase: 'start' | 'wait' | 'end';
  deposed: boolean;
  id?: string;
}

const PROGRESS = new RegExp(String.raw`^(${ANY_ADDRESS})((?: \([^()]*\))*): (Still )?(\w+)( complete)?`, 'u');
const ID = /\[id=(.*)\]$|\(ID: (.*)\)$/;
const ACTIONS: Record<string, Progress['action']> = {
  cre: 'create',
  mod: 'update',
  des: 'delete',
  rea: 'read',
  ref: 'refresh',
};

/** Reads `ADDR: Creating...` and its like. */
export function readProgress(head: string): Progress | undefined {
  const [lead, subject = '', notes = '', still, verb = '', complete] = PROGRESS.exec(head) ?? [];
  const [address, action] = [readAddress(subject), ACTIONS[verb.slice(0, 3).toLowerCase()]];
  if (!lead || !address || !action) return undefined;
  const [, modern, legacy] = (still ? undefined : ID.exec(head.slice(lead.length))) ?? [];
  return {
    address,
    action,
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
  readonly apply: Apply;
  /** Every error in it may be some other program's. */
  doubtful = true;
  private readonly running = new Map<Address, Operation[]>();
  private readonly seen = new Set<string>();

  constructor(place: Place) {
    this.apply = { is: 'apply', form: 'text', place, outcome: 'unrecorded', operations: [], diagnostics: [] };
  }

  /** Data sources are read while planning too, in the same words. */
  get onlyReads(): boolean {
    return this.apply.operations.every(({ address }) => isData(address));
  }

  /** Returns the operation that the line is about. */
  record({ address, action: said, phase, deposed, id }: Progress, line: number): Operation {
    const action = said === 'refresh' ? 'read' : said;
    const running = this.running.get(address) ?? [];
    let operation = phase === 'start' ? undefined : running.find((started) => started.action === action);
    if (!operation) {
      operation = { address, action, status: 'started', line, ...(deposed && { deposed }) };
      this.apply.operations.push(operation);
      running.push(operation);
      this.running.set(address, running);
    }
    if (id !== undefined) operation[phase === 'end' ? 'idAfter' : 'idBefore'] = id;
    // Up to 0.12 a read is one line.
    if (phase === 'end' || said === 'refresh') {
      operation.status = 'finished';
      running.splice(running.lastIndexOf(operation), 1);
    }
    return operation;
  }

  has(diagnostic: Diagnostic): boolean {
    return this.seen.has(identityOf(diagnostic));
  }

  report({ diagnostic, block, doubtful = false }: Report): void {
    this.seen.add(identityOf(diagnostic));
    this.apply.diagnostics.push(diagnostic);
    if (diagnostic.severity === 'warning') return;
    this.apply.outcome = 'failed';
    this.doubtful &&= doubtful;
    if (block) diagnostic.resource ??= this.onlyRunning(block);
    const failed = diagnostic.resource && this.running.get(diagnostic.resource)?.at(-1);
    if (failed) failed.status = 'failed';
  }

  /** Up to 0.14 an error names a block but no instance. */
  private onlyRunning(block: string): Address | undefined {
    this.blocks ??= this.runningBlocks();
    const [address, another] = this.blocks.get(block) ?? [];
    return another ? undefined : address;
  }

  private blocks?: Map<string, Address[]>;

  private runningBlocks(): Map<string, Address[]> {
    const blocks = new Map<string, Address[]>();
    for (const [address, operations] of this.running) {
      const block = blockOf(address).replace(/^(?:module\.[^.]+\.)*/, '');
      if (operations.length > 0) blocks.set(block, [address, ...(blocks.get(block) ?? []).slice(0, 1)]);
    }
    return blocks;
  }
}
