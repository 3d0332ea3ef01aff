import { memoize } from '../../model/collections.ts';
import { LIMITS } from '../../model/limits.ts';
import { isOlder, type Tool } from '../../model/tool.ts';
import type { World } from '../evaluator.ts';
import type { CallTree } from '../modules/call-tree.ts';
import type { Attribute, Expression, Reference } from '../syntax/tree.ts';
import type { Lazy } from './collection.ts';
import type { Term } from './term.ts';

/** What all evaluators of one configuration share. */
export interface Program {
  tree: CallTree;
  texts: ReadonlyMap<string, string>;
  /** From variable files. */
  assigned: ReadonlyMap<string, Attribute>;
  /** Parsed templates, by their text. */
  templates: Map<string, Expression | undefined>;
}

/** What all expressions of one evaluator share. */
export interface Setting {
  program: Program;
  world: World;
  /** The language of 0.11. */
  legacy: boolean;
  /** `false && x` is false even where x is unknown or an error. */
  shortCircuits: boolean;
  /** An unknown value can be partly known. */
  refines: boolean;
}

const comparisons = memoize((version?: string) => memoize((release: string) => isOlder(version, release)));

/** `isOlder`, remembered: evaluators are many, and comparing versions is slow. */
export const isBefore = ({ version }: Tool, release: string): boolean => comparisons(version)(release);

export const settingFor = (program: Program, world: World): Setting => ({
  program,
  world,
  legacy: isBefore(world.tool, '0.12'),
  shortCircuits: !isBefore(world.tool, world.tool.name === 'tofu' ? '1.10' : '1.12'),
  refines: !isBefore(world.tool, '1.6'),
});

export interface Scope {
  setting: Setting;
  /** Evaluates a reference whose root is not bound. */
  resolve(reference: Reference, scope: Scope): Term;
  /** `each`, `count`, and the names of loops and dynamic blocks. */
  bound: ReadonlyMap<string, Lazy>;
  /** How many more elements the loops of this one expression may produce. */
  budget: { elements: number };
}

export const freshBudget = (): Scope['budget'] => ({ elements: LIMITS.elements });

export const binding = (scope: Scope, names: [string, Lazy][]): Scope => ({
  ...scope,
  bound: new Map([...scope.bound, ...names]),
});

export const isSpent = ({ budget }: Scope): boolean => budget.elements < 0;

/** Whether the budget allows that many more. */
export const spend = ({ budget }: Scope, elements: number): boolean => (budget.elements -= elements) >= 0;
