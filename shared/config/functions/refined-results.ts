// What functions still tell of a result that is unknown.
import { bool, UNKNOWN } from '../../model/value.ts';
import { guarded } from '../evaluate/annotated.ts';
import { isOpen, sequenceOf } from '../evaluate/collection.ts';
import { Computed } from '../evaluate/leaves.ts';
import { rangeOf, refined, settled, within } from '../evaluate/refinements.ts';
import type { Setting } from '../evaluate/scope.ts';
import type { Term } from '../evaluate/term.ts';

/** They pass a value on, or make one of any type. */
const MAY_GIVE_NULL = new Set([
  ...['lookup', 'element', 'one', 'jsondecode', 'yamldecode', 'sensitive', 'nonsensitive', 'ephemeralasnull'],
  ...['tostring', 'tonumber', 'tobool', 'tolist', 'toset', 'tomap', 'templatefile'],
]);

export function refineResult(name: string, result: Term, [first, second]: Term[], setting: Setting): Term {
  if (!setting.refines || MAY_GIVE_NULL.has(name)) return result;
  if (!first) return refined(result, setting);
  const prefix = first.refinement()?.prefix ?? '';
  switch (name) {
    case 'length':
      return within(result, rangeOf(first) ?? [prefix.length, Infinity], setting);
    case 'format':
      return refined(result, setting, { prefix: first.head.kind === 'string' ? first.head.value.split('%')[0] : '' });
    case 'startswith':
      if (second?.head.kind === 'string' && second.head.value.length <= prefix.length)
        return settled(bool(prefix.startsWith(second.head.value)), [first]);
      break;
    case 'contains':
      if (!isOpen(first) && first.steps().length === 0) return settled(bool(false), [first]);
      break;
    case 'sort': {
      const [least, most] = rangeOf(first) ?? [];
      if (least === undefined || least !== most) break;
      const items = Array.from({ length: least }, () => new Computed(UNKNOWN, [result]));
      return guarded(sequenceOf(items, 'list'), [result]);
    }
  }
  return refined(result, setting);
}
