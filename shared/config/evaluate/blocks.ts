import type { Step } from '../../model/path.ts';
import type { Value } from '../../model/value.ts';
import { iteratorOf } from '../syntax/mentions.ts';
import { attributeOf, blocksOf, byName, type Block, type Body, type Item } from '../syntax/tree.ts';
import { guarded } from './annotated.ts';
import { lazy, lazyObject, lazySequence, type Lazy } from './collection.ts';
import { obscured } from './compute.ts';
import { evaluate } from './expression.ts';
import { NOT_RECORDED } from './leaves.ts';
import { anyIteration, iterationsOf, type Iteration } from './loops.ts';
import { binding, type Scope } from './scope.ts';
import { Term, type Links } from './term.ts';

export function evaluateBody(body: Body, scope: Scope): Term {
  return lazyObject([...byName(body)].map(([name, items]) => [name, () => evaluateArgument(items, scope)]));
}

/** An attribute's value, or the blocks of one type as a sequence. */
export function evaluateArgument(items: Body, scope: Scope): Term {
  const last = items.at(-1);
  const term = last?.is === 'attribute' ? evaluate(last.expression, scope) : evaluateBlocks(items, scope);
  return scope.setting.legacy || last?.place.file.endsWith('.json') ? new BlockOrMap(term) : term;
}

function evaluateBlocks(items: Body, scope: Scope): Term {
  const expansions = items.filter((item) => item.is === 'block').map((block) => expand(block, scope));
  const blocks = expansions.flatMap(({ bodies }) =>
    bodies.map(
      ([body, inner]): Lazy =>
        () =>
          evaluateBody(body, inner),
    ),
  );
  const outlines = expansions.flatMap(({ forEach }) => forEach?.outline() ?? []);
  if (expansions.every(({ listed }) => listed)) return guarded(lazySequence(blocks), outlines);
  return obscured(
    blocks.map((block) => block()),
    outlines,
  );
}

interface Expansion {
  forEach?: Term;
  /** False when one body stands for an unknown or unrecorded number of them. */
  listed: boolean;
  bodies: [Body, Scope][];
}

function expand(block: Block, scope: Scope): Expansion {
  if (block.name !== 'dynamic') return { listed: true, bodies: [[block.body, scope]] };
  const expression = attributeOf(block.body, 'for_each')?.expression;
  const forEach = expression ? lazy(() => evaluate(expression, scope))() : NOT_RECORDED;
  const content = blocksOf(block.body, 'content')[0]?.body ?? [];
  const iterations = iterationsOf(forEach, scope);
  const iterator = iteratorOf(block);
  const scopeFor = (iteration: Iteration) => binding(scope, [[iterator, () => lazyObject(Object.entries(iteration))]]);
  const bodies = (iterations ?? [anyIteration(forEach, scope)]).map((each): [Body, Scope] => [content, scopeFor(each)]);
  return { forEach, listed: iterations !== undefined, bodies };
}

/** The `for_each` of every `dynamic` block among some items, at any depth. */
export function dynamicCollections(items: Item[], scope: Scope): Term[] {
  return items.flatMap((item) => {
    if (item.is !== 'block') return [];
    const { forEach, bodies } = expand(item, scope);
    const inner = bodies.flatMap(([body, bodyScope]) => dynamicCollections(body, bodyScope));
    return forEach ? [forEach, ...inner] : inner;
  });
}

/** 0.11 and JSON write a map and a single block alike, so a path may have a `[0]` more or less than the text. */
class BlockOrMap extends Term {
  readonly head: Value;

  constructor(private readonly inner: Term) {
    super();
    this.head = inner.head;
  }

  get value(): Value {
    return this.inner.value;
  }

  at(step: Step): Term | undefined {
    const { inner, head } = this;
    if (step === 0 && head.kind === 'object' && !inner.steps().includes('0')) return this;
    const single = head.kind === 'sequence' && typeof step === 'string' && inner.steps().length === 1;
    const found = (single ? inner.at(0) : inner)?.at(step);
    return found && new BlockOrMap(found);
  }

  anyItem(): Term {
    return this.inner.anyItem();
  }

  links(): Links {
    return { parts: [this.inner] };
  }
}
