import { groupBy } from '../../model/collections.ts';
import { formatPath } from '../../model/path.ts';
import { say } from '../../model/text.ts';
import type { FailedCheck, Judged } from '../verdict.ts';
import { SHORTEST_TELLING } from './neighbours.ts';
import { shiftsOf } from './shifts.ts';
import { sourcesNamedIn } from './sources.ts';

/** A short value counts only with the same new one, in the same attribute. */
function oldValueOf(failure: FailedCheck): string | undefined {
  const shifts = shiftsOf(failure);
  const [source, another] = sourcesNamedIn(shifts);
  if (source && !another) return source.text;
  const { path = [], was, now } = shifts.find((shift) => shift.now !== undefined) ?? {};
  if (!was || !now || /^(true|false)$/.test(was)) return undefined;
  return was.length >= SHORTEST_TELLING ? was : `${formatPath(path)} ${was} ${now}`;
}

/** Victims that lost the same value probably read it from one place, even if nothing says which. */
export function withKin(judged: (Judged & { symptom: FailedCheck })[]): Judged[] {
  const groups = groupBy(judged, ({ symptom, verdict }) => (verdict.cause === null ? oldValueOf(symptom) : undefined));
  const firsts = new Map(
    [...groups].flatMap(([value, kin]) => {
      const victims = [...new Set(kin.flatMap(({ symptom }) => symptom.resource ?? []))];
      return value !== undefined && victims.length > 1 ? kin.map((one) => [one, victims[0]] as const) : [];
    }),
  );
  const ground = say`These resources lost the same old value, so they probably read it from one place.`;
  return judged.map((one) =>
    firsts.has(one)
      ? { ...one, verdict: { ...one.verdict, toldWith: firsts.get(one), grounds: [ground, ...one.verdict.grounds] } }
      : one,
  );
}
