import { memoize } from '../../model/collections.ts';
import { UNKNOWN, UNRECORDED } from '../../model/value.ts';
import { guarded } from '../evaluate/annotated.ts';
import { elementsOf, isOpen } from '../evaluate/collection.ts';
import { attempt, compute } from '../evaluate/compute.ts';
import { evaluate } from '../evaluate/expression.ts';
import { factsOf } from '../evaluate/facts.ts';
import { Either, failure, NOT_RECORDED } from '../evaluate/leaves.ts';
import { isBefore, isSpent, spend, type Scope } from '../evaluate/scope.ts';
import type { Term } from '../evaluate/term.ts';
import type { Call } from '../syntax/tree.ts';
import type { Builtin } from './builtin.ts';
import { CONVERSIONS, evaluateTry } from './conversions.ts';
import { ENCODINGS } from './encodings.ts';
import { FORMATS } from './format.ts';
import { HASHES } from './hashes.ts';
import { LISTS } from './lists.ts';
import { MAPS } from './maps.ts';
import { NETWORKS } from './networks.ts';
import { NUMBERS } from './numbers.ts';
import { OUTSIDE } from './outside.ts';
import { PATTERNS } from './patterns.ts';
import { refineResult } from './refined-results.ts';
import { SETS } from './sets.ts';
import { STRINGS } from './strings.ts';
import { TIMES } from './times.ts';
import { YAML } from './yaml.ts';

const families = () => [
  CONVERSIONS,
  ENCODINGS,
  FORMATS,
  HASHES,
  LISTS,
  MAPS,
  NETWORKS,
  NUMBERS,
  OUTSIDE,
  PATTERNS,
  SETS,
  STRINGS,
  TIMES,
  YAML,
];
/** Made on first use: some families import the evaluator, and may be loaded before this file. */
const builtins = memoize(() => new Map(families().flatMap((family) => Object.entries(family))));

export const isBuiltin = (name: string): boolean => builtins().has(name);

/** Before these releases, any unknown inside an argument made the whole result unknown. In 0.11 it always did. */
const WHOLLY_UNKNOWN_BEFORE = new Map(Object.entries({ lookup: '0.14', merge: '0.13' }));

/** An element that a function makes is cheaper than a turn of a loop. */
const ELEMENT_COST = 0.2;

const lacking: Builtin = (terms) => compute(terms, () => UNRECORDED);

export function callFunction(call: Call, scope: Scope): Term {
  if (isSpent(scope)) return NOT_RECORDED;
  const name = call.name.replace(/^core::/, '');
  if (name === 'try' && !call.spread) return evaluateTry(call.arguments, scope);
  let terms = call.arguments.map((argument) => evaluate(argument, scope));
  const spread = call.spread ? terms.at(-1) : undefined;
  if (spread) {
    if (isOpen(spread)) return compute(terms, () => UNRECORDED);
    if (spread.head.kind !== 'sequence') return failure(terms);
    terms = [...terms.slice(0, -1), ...elementsOf(spread).map(([, item]) => item())];
  }

  const builtin = builtins().get(name) ?? lacking;
  const plain = attempt(terms, () => builtin(terms, { name, place: call.place, scope }));
  const result = plain.head.kind === 'unknown' ? refineResult(name, plain, terms, scope.setting) : plain;
  spend(scope, result.steps().length * ELEMENT_COST);
  const strict = isBefore(scope.setting.world.tool, WHOLLY_UNKNOWN_BEFORE.get(name) ?? '0.12');
  const inspected =
    !strict || result.head.kind === 'unknown'
      ? []
      : name === 'lookup' && !scope.setting.legacy
        ? terms.slice(0, 1)
        : terms;
  const unknown = inspected.filter(({ value }) => factsOf(value).unknown);
  if (unknown.length > 0) return guarded(new Either(UNKNOWN, [result], unknown), unknown);
  return spread ? guarded(result, [spread.outline()]) : result;
}
