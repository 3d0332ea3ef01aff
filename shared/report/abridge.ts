// A page cannot show a value of megabytes, so it gets the stretch in which the value starts to differ.
import type { Overview } from '../model/analysis.ts';
import { sharedEnds } from '../model/collections.ts';
import { objectFrom, type Value } from '../model/value.ts';
import type { Policy, Position } from '../redact/policy.ts';

const [LONG, SHOWN] = [100_000, 20_000];
/** Disclosed with what is shown and then dropped, so that no secret is cut where it would not be recognised. */
const MARGIN = 20_000;

export function abridging(policy: Policy, { findings }: Overview): Policy {
  const starts = new Map<string, number>();
  for (const { from, to } of findings.flatMap((one) => [...one.triggers, ...one.originValues, ...one.victimValues])) {
    if (from.value.kind !== 'string' || to.value.kind !== 'string') continue;
    const texts = [from.value.value, to.value.value] as const;
    const start = Math.max(0, sharedEnds(...texts).head - SHOWN / 10);
    for (const text of texts) if (text.length > LONG) starts.set(text, start);
  }

  function cut(value: Value, at: Position): Value {
    if (value.kind === 'object')
      return { ...value, ...objectFrom(value.members, (part, key) => cut(part, { ...at, path: [...at.path, key] })) };
    if (value.kind === 'sequence')
      return { ...value, items: value.items.map((part, i) => cut(part, { ...at, path: [...at.path, i] })) };
    if (value.kind !== 'string' || value.value.length <= LONG || value.sensitive) return value;
    const start = starts.get(value.value) ?? 0;
    const from = start > MARGIN ? start - MARGIN : 0;
    const wide = policy.value({ ...value, value: value.value.slice(from, start + SHOWN + MARGIN) }, at);
    if (wide.kind !== 'string' || wide.value.length < SHOWN) return wide;
    const isEnd = start + SHOWN + MARGIN >= value.value.length;
    const shown = wide.value.slice(from > 0 ? MARGIN / 2 : 0, isEnd ? undefined : -MARGIN / 2);
    return { ...value, value: `${from > 0 ? '…' : ''}${shown}${isEnd ? '' : '…'}` };
  }

  return { ...policy, value: (value, at) => policy.value(cut(value, at), at) };
}
