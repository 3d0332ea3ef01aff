import type { Step } from '../../model/path.ts';
import { isPrimitive, type Value } from '../../model/value.ts';
import type { Access } from '../syntax/tree.ts';
import { guarded } from './annotated.ts';
import { elementsOf, isOpaque, isOpen, lazySequence, sequenceOf } from './collection.ts';
import { obscured, undecided } from './compute.ts';
import { evaluate } from './expression.ts';
import { failure } from './leaves.ts';
import { spend, type Scope } from './scope.ts';
import type { Term } from './term.ts';

export function traverse(from: Term, accesses: readonly Access[], scope: Scope): Term {
  return accesses.reduce((term, access) => {
    if (access.is === 'attribute') return term.at(access.name) ?? failure([term.outline()]);
    return access.is === 'index' ? index(term, evaluate(access.key, scope)) : splat(term, access.each, scope);
  }, from);
}

/** The step that a key means in a collection. Where the collection is not recorded, the key's own type decides. */
export function stepFor(collection: Value['kind'], key: Value): Step | undefined {
  if (!isPrimitive(key)) return undefined;
  const positional = collection === 'sequence' || (collection !== 'object' && key.kind === 'number');
  if (!positional) return String(key.value);
  return /^\d+$/.test(String(key.value)) ? Number(key.value) : undefined;
}

export function index(collection: Term, key: Term): Term {
  if (isOpaque(key)) return undecided([collection.anyItem()], [key, collection.outline()]);
  const step = stepFor(collection.head.kind, key.head);
  const found = step === undefined ? undefined : collection.at(step);
  return found ? guarded(found, [key]) : failure([collection.outline(), key]);
}

function splat(from: Term, each: readonly Access[], scope: Scope): Term {
  const { head } = from;
  const outline = from.outline();
  if (head.kind === 'null') return guarded(sequenceOf([]), [from]);
  if (head.kind !== 'sequence' && !isOpaque(from)) return sequenceOf([traverse(from, each, scope)]);
  if (isOpen(from) || !spend(scope, from.steps().length))
    return obscured([traverse(from.anyItem(), each, scope)], [outline]);
  return guarded(
    lazySequence(
      elementsOf(from).map(
        ([, item]) =>
          () =>
            traverse(item(), each, scope),
      ),
    ),
    [outline],
  );
}
