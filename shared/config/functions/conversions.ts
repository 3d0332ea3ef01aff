import { bool, markSensitive, UNKNOWN, UNRECORDED } from '../../model/value.ts';
import { guarded, impure, withMark } from '../evaluate/annotated.ts';
import { isOpaque } from '../evaluate/collection.ts';
import { compute, invalid } from '../evaluate/compute.ts';
import { convert } from '../evaluate/convert.ts';
import { evaluate } from '../evaluate/expression.ts';
import { factsOf } from '../evaluate/facts.ts';
import { blurred, Computed, Either, failure } from '../evaluate/leaves.ts';
import { isBefore, type Scope } from '../evaluate/scope.ts';
import type { Term } from '../evaluate/term.ts';
import { ANY, type Type } from '../evaluate/types.ts';
import type { Expression } from '../syntax/tree.ts';
import { structural, type Family } from './builtin.ts';

const to = (type: Type) => structural((term) => convert(term, type));

/** The first result that is no error. An unrecorded one may or may not be an error, so the later ones stay candidates. */
export function evaluateTry(expressions: Expression[], scope: Scope): Term {
  const [failed, candidates]: [Term[], Term[]] = [[], []];
  for (const expression of expressions) {
    const term = evaluate(expression, scope);
    if (term.fails()) failed.push(term);
    else if (candidates.push(term) && term.head.kind !== 'unrecorded') break;
  }
  const [first] = candidates;
  if (!first) return failure(failed);
  if (candidates.length > 1)
    return guarded(new Either(first.head.sensitive ? markSensitive(UNRECORDED) : UNRECORDED, candidates), failed);
  return guarded(
    !isOpaque(first) && factsOf(first.value).unknown ? guarded(new Either(UNKNOWN, [first], [first]), [first]) : first,
    failed,
  );
}

export const CONVERSIONS: Family = {
  tostring: to({ is: 'string' }),
  tonumber: to({ is: 'number' }),
  tobool: structural((term) => (term.head.kind === 'number' ? invalid() : convert(term, { is: 'bool' }))),
  tolist: to({ is: 'list', element: ANY }),
  toset: to({ is: 'set', element: ANY }),
  tomap: to({ is: 'map', element: ANY }),
  can: structural((term) => (term.fails() ? new Computed(bool(false), [term]) : compute([term], () => bool(true)))),
  sensitive: ([term = invalid()], { name, place }) => withMark(term, true, { is: 'call', module: [], name, place }),
  nonsensitive: structural((term) => withMark(term, false)),
  ephemeralasnull: structural((term) => term),

  issensitive: (terms, { name, place, scope }) => {
    const { head } = terms[0] ?? invalid();
    // Before 1.11 an unknown value was reported as not sensitive, though it might turn out to be.
    const open = head.kind === 'unrecorded' || (head.kind === 'unknown' && !isBefore(scope.setting.world.tool, '1.11'));
    const answer = open && !head.sensitive ? blurred(head) : bool(head.sensitive === true);
    return impure(new Computed(answer, terms), { name, arguments: terms, place });
  },
};
