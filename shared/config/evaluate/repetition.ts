import type { InstanceKey } from '../../model/address.ts';
import { memoize, memoizeWeakly } from '../../model/collections.ts';
import { LIMITS } from '../../model/limits.ts';
import type { Step } from '../../model/path.ts';
import { isPrimitive, number, string, UNRECORDED } from '../../model/value.ts';
import type { World } from '../evaluator.ts';
import { attributeOf, type Access, type Block } from '../syntax/tree.ts';
import { stepFor, traverse } from './access.ts';
import { guarded } from './annotated.ts';
import { elementsOf, isOpen, lazy, lazyObject, lazySequence, objectOver, type Lazy } from './collection.ts';
import { obscured } from './compute.ts';
import { evaluate } from './expression.ts';
import { constant, failure, NOT_RECORDED } from './leaves.ts';
import { truthOf } from './primitives.ts';
import type { Scope } from './scope.ts';
import { Term, type Links } from './term.ts';

export type Key = InstanceKey | undefined;

/** The instances of a resource or a module call. */
export interface Repetition {
  by?: 'count' | 'for_each';
  /** Each with its `each.value`. */
  instances: Map<Key, Lazy | undefined>;
  /** False when the instances are only those that the evidence records. */
  evaluated: boolean;
  /** The value of `count` or `for_each`. */
  term: Term;
}

const keyed = (keys: Key[]): Repetition['instances'] => new Map(keys.map((key) => [key, undefined]));
const isMap = (term: Term) => term.head.kind === 'object' && !isOpen(term);
const upTo = (count: number): number[] => Array.from({ length: count }, (_, i) => i);

/** `block` is undefined where the declaration is not among the files. */
export function repeat(block: Block | undefined, scope: Scope, recorded: () => Key[]): Repetition {
  const attribute = block && (attributeOf(block.body, 'for_each') ?? attributeOf(block.body, 'count'));
  if (block && !attribute) return { instances: keyed([undefined]), evaluated: true, term: NOT_RECORDED };
  const term = attribute ? lazy(() => evaluate(attribute.expression, scope))() : NOT_RECORDED;
  const written = attribute?.name as Repetition['by'];
  if (written === 'for_each' && isMap(term)) {
    // One instance needs only its own element.
    const all = memoize(() => enumerated(term) ?? keyed([]));
    return {
      by: written,
      get instances() {
        return all();
      },
      evaluated: true,
      term,
    };
  }
  const instances = written === 'count' ? counted(term, scope.setting.legacy) : enumerated(term);
  if (instances) return { by: written, instances, evaluated: true, term };

  const keys = recorded();
  const by = written ?? (keys[0] === undefined ? undefined : typeof keys[0] === 'number' ? 'count' : 'for_each');
  const highest = keys.reduce<number>((most, key) => (typeof key === 'number' ? Math.max(most, key) : most), -1);
  return {
    by,
    instances: keyed(highest >= 0 && highest < LIMITS.elements ? upTo(highest + 1) : keys),
    evaluated: false,
    term,
  };
}

function counted({ head }: Term, legacy: boolean): Repetition['instances'] | undefined {
  const text = isPrimitive(head) ? String(legacy ? Number(truthOf(head) ?? head.value) : head.value) : '';
  if (!/^\d+$/.test(text) || Number(text) > LIMITS.elements) return undefined;
  // 0.11 gives a lone instance no index.
  return keyed(legacy && text === '1' ? [undefined] : upTo(Number(text)));
}

function enumerated(term: Term): Repetition['instances'] | undefined {
  if (isOpen(term) || (term.head.kind !== 'object' && term.head.kind !== 'sequence')) return undefined;
  const instances = new Map<Key, Lazy>();
  for (const [step, element] of elementsOf(term)) {
    const key = typeof step === 'string' ? string(step) : element().head;
    if (key.kind !== 'string') return undefined;
    instances.set(key.value, element);
  }
  return instances;
}

/** `count` and `each` for one instance, which need not be among those that the configuration gives. */
export function instanceNames(key: Key, repetition: () => Repetition, { keepsNames }: World): Map<string, Lazy> {
  const index = () =>
    key === undefined && repetition().instances.size !== 1 ? NOT_RECORDED : constant(number(Number(key ?? 0)));
  const value = () => {
    const { by, term } = repetition();
    const element = () =>
      by === 'for_each' && isMap(term) && typeof key === 'string' ? term.at(key) : repetition().instances.get(key)?.();
    if (!isOpen(term)) return element() ?? obscured([], [term.outline()]);
    return (key === undefined ? undefined : term.at(key)) ?? term.anyItem();
  };
  // An instance that stays keeps its key, whatever is edited in its collection.
  const selectors = () => (keepsNames ? [] : [repetition().term.outline()]);
  const name = () => (key === undefined ? NOT_RECORDED : guarded(constant(string(String(key))), selectors()));
  return new Map([
    ['count', lazy(() => (typeof key === 'string' ? NOT_RECORDED : lazyObject([['index', index]])))],
    [
      'each',
      lazy(() =>
        lazyObject([
          ['key', name],
          ['value', value],
        ]),
      ),
    ],
  ]);
}

const keysIn = memoizeWeakly(
  (instances: Repetition['instances']) => new Map([...instances.keys()].map((key) => [String(key), key])),
);

/** Evaluates what follows the name of a resource or a module call. */
export function select(repetition: Repetition, instance: (key: Key) => Term, accesses: Access[], scope: Scope): Term {
  const { by, instances, evaluated, term } = repetition;
  const [first, ...rest] = accesses;
  if (first?.is === 'index') {
    const key = evaluate(first.key, scope);
    const step = stepFor(by === 'count' ? 'sequence' : by ? 'object' : 'unrecorded', key.head);
    // In 0.11 `a.b.0.c` and `a.b.c` both name a lone instance.
    const lone = step === 0 && instances.has(undefined);
    if (lone || (step !== undefined && (by || !evaluated))) {
      if (evaluated && !lone && !instances.has(step)) return failure([term.outline(), key]);
      return traverse(guarded(instance(lone ? undefined : step), [key]), rest, scope);
    }
  }
  const lone = by
    ? by === 'count' && first?.is === 'attribute'
    : first?.is !== 'splat' && (evaluated || first?.is !== 'index');
  if (lone) return traverse(instance(instances.has(0) ? 0 : undefined), accesses, scope);
  if (!evaluated && instances.size === 0)
    return traverse(guarded(new Unlisted(instance), [term.outline()]), accesses, scope);

  const guards = [term.outline()];
  const collection =
    by === 'for_each'
      ? objectOver(keysIn(instances), instance, { guards })
      : guarded(lazySequence([...instances.keys()].map((key) => () => instance(key))), guards);
  return traverse(collection, accesses, scope);
}

/** The instances of a block where neither the configuration nor the evidence tells which there are. */
class Unlisted extends Term {
  readonly head = UNRECORDED;
  readonly value = UNRECORDED;
  private readonly any = lazy(() => this.instance(undefined));

  constructor(private readonly instance: (key: Key) => Term) {
    super();
  }

  at(step: Step): Term {
    return this.instance(step);
  }

  anyItem(): Term {
    return this.any();
  }

  links(): Links {
    return { parts: [this.any()] };
  }

  override outline(): Term {
    return NOT_RECORDED;
  }
}
