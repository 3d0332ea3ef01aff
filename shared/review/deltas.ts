// What differs in an instance, as far as Terraform's own plan text shows it.
import type { Address } from '../model/address.ts';
import { groupBy, memoize, uniqueBy } from '../model/collections.ts';
import { formatPath, overlaps } from '../model/path.ts';
import type { Change } from '../model/plan.ts';
import type { Ref } from '../model/ref.ts';
import type { Delta } from '../model/review.ts';
import type { Run } from '../model/run.ts';
import { isOlder } from '../model/tool.ts';
import { child, formatValue, markSensitive, NULL, object, UNRECORDED, type Value } from '../model/value.ts';
import { changedAttributes } from '../runs/standing.ts';
import { textInBase64 } from '../values/decode.ts';
import { differences, type Difference } from '../values/differences.ts';

const HIDDEN = markSensitive(UNRECORDED);

function concealed(value: Value): Value {
  if (value.sensitive) return HIDDEN;
  if (value.kind === 'sequence') return { ...value, items: value.items.map(concealed) };
  if (value.kind !== 'object') return value;
  return object(
    Object.entries(value.members).map(([key, member]) => [key, concealed(member)]),
    value.rest,
  );
}

/** As `differences`, but it does not go into what is sensitive on either side: even its keys are hidden. */
function shownDifferences(name: string, before: Value, after: Value): Difference[] {
  const parts = differences(before, after, undefined, [name]).map((part): Difference => {
    let sides = [before, after];
    for (const [depth, step] of [...part.path.slice(1), undefined].entries()) {
      if (sides.some((side) => side.sensitive))
        return { path: part.path.slice(0, depth + 1), before: HIDDEN, after: HIDDEN };
      sides = sides.map((side) => (step === undefined ? side : (child(side, step) ?? NULL)));
    }
    return part.before.sensitive || part.after.sensitive
      ? { ...part, before: HIDDEN, after: HIDDEN }
      : { ...part, before: concealed(part.before), after: concealed(part.after) };
  });
  return uniqueBy(parts, (part) => (part.after === HIDDEN ? formatPath(part.path) : part));
}

export interface Shown {
  /** See `Review.printed`. */
  printed: boolean;
  differencesOf(address: Address): Difference[];
}

/** Only plan text, and JSON since 1.1, mark all that a provider's schema declares sensitive. */
export function shownIn({ plans, instances }: Run): Shown {
  const marking =
    plans.find(
      ({ form, tool, cutOff }) => (form === 'text' && !cutOff) || (form === 'json' && !isOlder(tool?.version, '1.1')),
    ) ?? (plans[0]?.form === 'text' ? plans[0] : undefined);
  const entries = memoize(
    () => new Map<Address, Change>(marking?.changes().flatMap((one) => (one.deposed ? [] : [[one.address, one]]))),
  );
  return {
    printed: marking !== undefined,
    differencesOf: memoize((address: Address) => {
      const change = marking ? entries().get(address) : instances.get(address)?.change;
      const edits = change?.action === 'update' || change?.action === 'replace' ? changedAttributes(change) : [];
      return edits.flatMap(({ name, before, after }) => shownDifferences(name, before, after));
    }),
  };
}

const spell = ({ path, before, after }: Difference): string =>
  `${formatPath(path)} ${formatValue(before)} ${formatValue(after)}`;

/** What differs at some places, each kind of difference once and the commonest first. */
export function deltasAt(shown: Shown, starts: Ref[]): Delta[] {
  const all = [...groupBy(starts, ({ resource }) => resource)].flatMap(([resource, refs]) =>
    shown
      .differencesOf(resource)
      .filter(({ path }) => refs.some((ref) => ref.path.length > 0 && overlaps(ref.path, path)))
      .map((part) => ({ ...part, resource })),
  );
  return [...groupBy(all, spell).values()]
    .flatMap((alike) => alike.slice(0, 1).map((first) => ({ ...first, times: alike.length })))
    .sort((a, b) => Number(a.after.kind === 'unknown') - Number(b.after.kind === 'unknown') || b.times - a.times);
}

/** Decoded before it is masked, so that a secret inside is found as text. */
export function decoded(delta: Delta): Delta {
  const [before, after] = [delta.before, delta.after].map(textInBase64);
  return before && after ? { ...delta, before, after, decoded: true } : delta;
}
