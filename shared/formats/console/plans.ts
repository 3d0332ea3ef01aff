import type { Address } from '../../model/address.ts';
import type { Place } from '../../model/place.ts';
import type { Action, Change, OutputChange, Plan } from '../../model/plan.ts';
import type { Entry } from './plan-entries.ts';

/** A plan while its lines are being read. */
export class PlanDraft {
  readonly place: Place;
  readonly refreshed: Map<Address, string | undefined>;
  /** The heading that its entries are under; absent for entries pasted alone. */
  section?: 'drift' | 'changes';
  errored = false;
  summary?: string;
  outputs?: () => OutputChange[];
  private sure = false;
  private readonly changes = new Map<string, Change>();
  private readonly drift: Change[] = [];

  constructor(place: Place, refreshed: Map<Address, string | undefined>) {
    this.place = place;
    this.refreshed = refreshed;
  }

  get hasChanges(): boolean {
    return this.changes.size > 0;
  }

  get ended(): boolean {
    return this.summary !== undefined || this.outputs !== undefined;
  }

  /** A second change to one object must be from another plan. */
  accepts({ change, drift }: Entry): boolean {
    return !this.ended && !(change && !drift && this.changes.has(keyOf(change)));
  }

  add({ change, drift, sure }: Entry): void {
    this.sure ||= sure;
    if (change && (drift || (this.section === 'drift' && change.action === 'no-op'))) this.drift.push(change);
    else if (change) this.changes.set(keyOf(change), change);
  }

  /** Undefined for what turned out to be a list in prose. */
  finish(): Plan | undefined {
    if (!this.sure && !this.section && !this.ended) return undefined;
    const changes = [...this.changes.values()];
    return {
      is: 'plan',
      form: 'text',
      place: this.place,
      errored: this.errored || undefined,
      cutOff: !this.isWhole(changes) || undefined,
      refreshed: this.refreshed,
      changes: () => changes,
      drift: () => this.drift,
      outputs: this.outputs ?? (() => []),
    };
  }

  /** A plan of outputs alone, or of drift alone, has no summary. Any other must list all that its summary counts. */
  private isWhole(changes: Change[]): boolean {
    const { summary } = this;
    if (summary === undefined) return changes.length === 0 && (this.outputs !== undefined || this.section === 'drift');
    const lists = (word: string, ...actions: Action[]) =>
      changes.filter(({ action }) => actions.includes(action)).length >=
      Number(new RegExp(String.raw`(\d+) to ${word}`).exec(summary)?.[1] ?? 0);
    return lists('add', 'create', 'replace') && lists('change', 'update') && lists('destroy', 'delete', 'replace');
  }
}

const keyOf = ({ address, deposed = '' }: Change): string => `${address} ${deposed}`;
