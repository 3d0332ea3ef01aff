// A plan told by its causes. Plain JSON: the terminal, the comment and the explorer only lay it out.
import type { Address } from './address.ts';
import type { Command } from './command.ts';
import type { Risk } from './finding.ts';
import type { Path } from './path.ts';
import type { Place } from './place.ts';
import type { Hop, Ref } from './ref.ts';
import type { Foreign, Id } from './strings.ts';
import type { Text } from './text.ts';
import type { Value } from './value.ts';

export const REASONS = ['edit', 'drift', 'rename', 'deferred-read', 'recurring', 'requested'] as const;
export const EFFECTS = ['create', 'update', 'replace', 'delete', 'forget', 'read'] as const;
export type Effect = (typeof EFFECTS)[number];

/** What can make a review fail. */
export const GATES = ['data-loss', 'destroy', 'replace', 'risk', 'change'] as const;
export type Gate = (typeof GATES)[number];

/** One part of an instance, before and after. What Terraform would hide is sensitive and unrecorded. */
export interface Delta extends Ref {
  before: Value;
  after: Value;
  /** Both sides are the text inside base64. */
  decoded?: boolean;
  /** How many instances differ in just this way; `resource` is the first. */
  times: number;
}

export interface Reason {
  /** The same in a later plan that has the same reason. */
  id: Id;
  /** Null for the changes that the evidence does not explain. */
  reason: (typeof REASONS)[number] | null;
  /** One sentence. It quotes no value: `deltas` has those. */
  text: Text;
  /** From the named value, argument or instance where it starts to the first argument that it changes. */
  hops: Hop[];
  /** The line to look at. */
  place?: Place;
  /** What differs in `starts`, the commonest first. */
  deltas: Delta[];
  /** How many further kinds of difference there are. */
  more: number;
  /** The instances that it changes directly. */
  starts: Address[];
  /** Those and all that follows from them. */
  changes: Address[];
  advice?: Text;
  commands: Command[];
}

export interface ReviewedChange {
  address: Address;
  deposed?: Foreign;
  action: Effect;
  /** Never empty. */
  reasons: Id[];
  /** The changing attributes that it reads, each with its own argument; that is empty for a trigger or a wait. */
  follows: { from: Ref; to: Path }[];
}

/** A destroy or a replacement. */
export interface Danger {
  resource: Address;
  deposed?: Foreign;
  action: 'delete' | 'replace';
  /** Its type holds data, or cannot be made again. */
  losesData: boolean;
  createsFirst: boolean;
  forcedBy: Path[];
  /** Those behind the destroy itself: an edit that would only update it is none. */
  reasons: Id[];
  /** The move that would spare it. */
  movesTo?: Address;
}

/** A `moved` block that the plan lacks. */
export interface Move {
  from: Address;
  to: Address;
  /** What would still change after the move. */
  edits: Path[];
  /** An address is not the real one. */
  masked?: boolean;
}

export interface Review {
  /** "212 changes from 3 edits and 1 drift." */
  headline: Text;
  /** A replacement is neither a create nor a delete. Imports and moves are those that the plan has. */
  counts: Record<Effect | 'import' | 'move' | 'output', number>;
  /** What loses data first. */
  dangers: Danger[];
  /** The largest effect first, and what is not explained last. */
  reasons: Reason[];
  moves: Move[];
  /** Every planned change. */
  changes: ReviewedChange[];
  /** Terraform's own plan text prints the values of the deltas. A saved plan alone does not say what it would hide. */
  printed: boolean;
  /** Planning failed or the text is cut off, so the plan may do more. */
  partial: boolean;
  /** What the evidence leaves open, and what would settle it. */
  caveats: Text[];
}

/** One plan among those that are reviewed together. */
export interface Part {
  /** The root module, Terragrunt unit or plan file, where there are several. */
  unit?: Foreign;
  review: Review;
  risks: Risk[];
}
