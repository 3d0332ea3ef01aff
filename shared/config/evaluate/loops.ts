import { isPrimitive, number, string } from '../../model/value.ts';
import type { Loop } from '../syntax/tree.ts';
import { guarded } from './annotated.ts';
import { elementsOf, isOpaque, isOpen, lazy, lazyObject, lazySequence, type Lazy } from './collection.ts';
import { obscured } from './compute.ts';
import { evaluate } from './expression.ts';
import { constant, failure, NOT_RECORDED } from './leaves.ts';
import { truthOf } from './primitives.ts';
import { binding, isSpent, spend, type Scope } from './scope.ts';
import type { Term } from './term.ts';

export interface Iteration {
  key: Lazy;
  value: Lazy;
}

/** Undefined where the elements cannot be listed, or are too many. A set's keys are its values. */
export function iterationsOf(collection: Term, scope: Scope): Iteration[] | undefined {
  if (isOpen(collection) || !spend(scope, collection.steps().length)) return undefined;
  const isSet = collection.head.kind === 'sequence' && collection.head.type === 'set';
  const outline = lazy(() => collection.outline());
  return elementsOf(collection).map(([step, element]) => {
    const value = lazy(element);
    const key = () =>
      typeof step === 'number' ? constant(number(step)) : guarded(constant(string(step)), [outline()]);
    return { key: isSet ? value : key, value };
  });
}

/** Stands for all the iterations over a collection whose elements cannot be listed. */
export function anyIteration(collection: Term, scope: Scope): Iteration {
  if (isSpent(scope)) return { key: () => NOT_RECORDED, value: () => NOT_RECORDED };
  return { key: () => obscured([], [collection.outline()]), value: lazy(() => collection.anyItem()) };
}

const isIterable = (term: Term): boolean => term.head.kind !== 'null' && !isPrimitive(term.head);

/** An element of the result, before it is known whether it belongs there. */
interface Row {
  condition?: Term;
  key?: Term;
  value: Lazy;
}

export function evaluateLoop(loop: Loop, scope: Scope): Term {
  if (isSpent(scope)) return NOT_RECORDED;
  const collection = evaluate(loop.collection, scope);
  if (!isIterable(collection)) return failure([collection]);
  const iterations = iterationsOf(collection, scope);
  const rows = (iterations ?? [anyIteration(collection, scope)]).map((iteration) => rowOf(loop, iteration, scope));
  const kept = rows.filter(({ condition }) => !condition || truthOf(condition.head) !== false);
  const guards = [collection.outline(), ...rows.flatMap(selectorsOf)];

  if (!iterations || guards.some(isOpaque)) {
    // Only the collection tells whether the result is unknown or an error when the one row is a dummy.
    const blockers = iterations ? guards : guards.slice(0, 1);
    return obscured(
      kept.map(({ value }) => value()),
      blockers,
      guards,
    );
  }
  const invalid = ({ condition, key }: Row) =>
    (condition && !truthOf(condition.head)) || (key && !isPrimitive(key.head));
  if (kept.some(invalid)) return failure(guards);
  return loop.key
    ? objectFrom(kept, guards, loop.grouped)
    : guarded(lazySequence(kept.map(({ value }) => value)), guards);
}

const selectorsOf = ({ condition, key }: Row): Term[] => [condition, key].filter((term) => term !== undefined);

function rowOf(loop: Loop, { key, value }: Iteration, outer: Scope): Row {
  const scope = binding(outer, [
    [loop.keyName ?? loop.valueName, key],
    [loop.valueName, value],
  ]);
  const condition = loop.condition && evaluate(loop.condition, scope);
  const dropped = condition && truthOf(condition.head) === false;
  return {
    condition,
    key: loop.key && !dropped ? evaluate(loop.key, scope) : undefined,
    value: () => evaluate(loop.value, scope),
  };
}

function objectFrom(rows: Row[], guards: Term[], grouped?: boolean): Term {
  const groups = new Map<string, Lazy[]>();
  for (const row of rows) {
    const name = row.key && isPrimitive(row.key.head) ? String(row.key.head.value) : '';
    const member = () => guarded(row.value(), selectorsOf(row));
    if (!groups.get(name)?.push(member)) groups.set(name, [member]);
  }
  if (!grouped && groups.size < rows.length) return failure(guards);
  const members = [...groups].map(([name, group]): [string, Lazy] => [
    name,
    (!grouped && group[0]) || (() => guarded(lazySequence(group), guards)),
  ]);
  return guarded(
    lazyObject(members, { guards }),
    guards.filter(({ head }) => head.sensitive),
  );
}
