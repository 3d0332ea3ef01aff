import { bool, isPrimitive, string, type Value } from '../../model/value.ts';
import { callFunction } from '../functions/call.ts';
import type { Conditional, Entry, Expression } from '../syntax/tree.ts';
import { traverse } from './access.ts';
import { guarded } from './annotated.ts';
import { elementsOf, isOpaque, isOpen, lazyObject, lazySequence, type Lazy } from './collection.ts';
import { compute, obscured, undecided } from './compute.ts';
import { convert } from './convert.ts';
import { constant, failure } from './leaves.ts';
import { evaluateLoop } from './loops.ts';
import { operate } from './operators.ts';
import { asBool, asItems, asText, truthOf } from './primitives.ts';
import { eitherOf, prefixOf, refined } from './refinements.ts';
import { spend, type Scope } from './scope.ts';
import type { Term } from './term.ts';

export function evaluate(expression: Expression, scope: Scope): Term {
  switch (expression.is) {
    case 'literal':
      return constant(scope.setting.world.literal?.(expression.value) ?? expression.value);
    case 'template': {
      const parts = expression.parts.map((part) => evaluate(part, scope));
      const text = compute(parts, concatenate);
      return isOpaque(text) ? refined(text, scope.setting, { prefix: prefixOf(parts) }) : text;
    }
    case 'repetition':
      return compute([evaluateLoop(expression.loop, scope)], (lists) => concatenate(lists.flatMap(asItems)));
    case 'tuple':
      return evaluateTuple(expression.items, scope);
    case 'object':
      return evaluateObject(expression.entries, scope);
    case 'reference': {
      const bound = scope.bound.get(expression.root);
      return bound ? traverse(bound(), expression.accesses, scope) : scope.resolve(expression, scope);
    }
    case 'traversal':
      return traverse(evaluate(expression.from, scope), expression.accesses, scope);
    case 'not':
      return compute([evaluate(expression.operand, scope)], (operand) => bool(!operand.every(asBool)));
    case 'stringified': {
      const term = evaluate(expression.operand, scope);
      return isPrimitive(term.head) ? convert(term, { is: 'string' }) : term;
    }
    case 'binary':
      return operate(
        expression.operator,
        evaluate(expression.left, scope),
        evaluate(expression.right, scope),
        scope.setting,
      );
    case 'conditional':
      return evaluateConditional(expression, scope);
    case 'call':
      return callFunction(expression, scope);
    case 'for':
      return evaluateLoop(expression, scope);
  }
}

function concatenate(parts: Value[]): Value {
  const text = string(parts.reduce((joined, part) => joined + asText(part), ''));
  return parts.some((part) => part.kind === 'string' && part.rewrapped) ? { ...text, rewrapped: true } : text;
}

function evaluateTuple(items: Expression[], scope: Scope): Term {
  if (!scope.setting.legacy) return lazySequence(items.map((item) => () => evaluate(item, scope)));
  // 0.11 splices an interpolated list into the list around it.
  const terms = items.map((item) => evaluate(item, scope));
  const lists = new Set(terms.filter((term, i) => term.head.kind === 'sequence' && items[i]?.is !== 'tuple'));
  const outlines = [...lists].map((list) => list.outline());
  if ([...lists].some((list) => isOpen(list) || !spend(scope, list.steps().length))) return obscured(terms, outlines);
  const spliced = terms.flatMap((term) => (lists.has(term) ? elementsOf(term).map(([, item]) => item) : [() => term]));
  return guarded(lazySequence(spliced), outlines);
}

function evaluateObject(entries: Entry[], scope: Scope): Term {
  const rows = entries.map(({ key, value }) => ({ key: evaluate(key, scope), value: () => evaluate(value, scope) }));
  const keys = rows.map(({ key }) => key);
  if (keys.some(isOpaque))
    return obscured(
      rows.map(({ value }) => value()),
      keys,
    );
  if (!keys.every(({ head }) => isPrimitive(head))) return failure(keys);
  const members = rows.map(({ key, value }): [string, Lazy] => [asText(key.head), () => guarded(value(), [key])]);
  return lazyObject(members, { guards: keys });
}

function evaluateConditional({ condition, then, otherwise }: Conditional, scope: Scope): Term {
  const selector = evaluate(condition, scope);
  if (isOpaque(selector)) {
    const [first, second] = [evaluate(then, scope), evaluate(otherwise, scope)];
    return eitherOf(undecided([first, second], [selector]), first, second, scope.setting);
  }
  const truth = truthOf(selector.head);
  if (truth === undefined) return failure([selector]);
  const [taken, untaken] = truth ? [then, otherwise] : [otherwise, then];
  const result = evaluate(taken, scope);

  // The branches get one type, which can turn a number or a bool into a string. Only 0.11 needs more of the other one:
  // there any unknown makes the whole interpolation unknown.
  const { legacy } = scope.setting;
  const convertible = result.head.kind === 'number' || result.head.kind === 'bool';
  const other = legacy || convertible ? evaluate(untaken, scope) : undefined;
  if (legacy && other?.head.kind === 'unknown') return undecided([result], [selector, other]);
  return guarded(convertible && other?.head.kind === 'string' ? convert(result, { is: 'string' }) : result, [selector]);
}
