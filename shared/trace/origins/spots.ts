import type { Evaluator, Traced } from '../../config/evaluator.ts';
import type { Address } from '../../model/address.ts';
import type { Breach } from '../../model/apply.ts';
import type { Path } from '../../model/path.ts';
import type { Instance, Stage } from '../../model/run.ts';
import { hasUnrecorded, valueAt, type Value } from '../../model/value.ts';
import { bestMatch, compare, fits, isBlank, matcher, type Comparison } from '../../values/compare.ts';

/** The part of a victim's argument that moved, with what is recorded of it. */
export interface Spot {
  resource: Address;
  /** Starts with the argument. */
  path: Path;
  was?: Value;
  now?: Value;
  /** The planned element that a set lost. */
  lost?: Value;
  /** Terraform objects to one blank for another, such as null for "", which elsewhere is no difference. */
  swapsBlanks?: boolean;
}

export function spotOf(victim: Instance, breach: Breach): Spot {
  const { problem, planned, found } = breach;
  const isElement = problem === 'appeared' || problem === 'vanished';
  const path = isElement && breach.path.length > 1 ? breach.path.slice(0, -1) : breach.path;
  const side = (stage: Stage, quoted?: Value) => {
    const recorded = victim.at(stage);
    const staged = recorded && valueAt(recorded.value, path);
    return problem === 'changed' && quoted && (!staged || hasUnrecorded(staged)) ? quoted : staged;
  };
  const lost = problem === 'unmatched' ? planned : undefined;
  const swapsBlanks = problem === 'changed' && [planned, found].every((value) => value && isBlank(value));
  const [was, now] = [side('planned', planned), side('replanned', found)];
  return { resource: victim.address, path, was, now, lost, swapsBlanks };
}

/** Evaluates an argument and steps down as far as the configuration goes. `exact` when that is all the way. */
export function descend(
  evaluator: Evaluator,
  { resource, path: [argument, ...steps] }: Pick<Spot, 'resource' | 'path'>,
) {
  let traced: Traced | undefined = evaluator.argument(resource, String(argument));
  if (!traced) return undefined;
  for (const step of steps) {
    // Without a schema, a single block, a list of one block and a map look alike.
    const value: Value = traced.value;
    if (step === 0 && value.kind === 'object') continue;
    const holder: Traced | undefined =
      typeof step === 'string' && value.kind === 'sequence' && value.items.length === 1 ? traced.at(0) : traced;
    const inner: Traced | undefined = holder?.at(step);
    if (!inner) return { traced, exact: false };
    traced = inner;
  }
  return { traced, exact: true };
}

/** Whether an evaluation gives what is recorded of the victim on one side. */
export function reproduces(evaluator: Evaluator, spot: Spot, side: 'was' | 'now'): Comparison {
  const found = descend(evaluator, spot);
  if (!found?.exact) return 'unsure';
  const { value } = found.traced;
  const { lost, [side]: recorded } = spot;
  if (!lost || value.kind !== 'sequence') return recorded ? fits(value, recorded) : 'unsure';
  // An element that is still unknown may be anything, and is no evidence of either side.
  const holds = bestMatch(
    value.items.filter(({ kind }) => kind !== 'unknown'),
    (item) => fits(item, lost),
  );
  return side === 'was' ? holds : holds === 'same' ? 'different' : 'unsure';
}

/** The planned elements that are gone, where the spot is a set. */
export function lostElements({ lost, was, now }: Spot): Value[] {
  if (lost) return [lost];
  if (was?.kind !== 'sequence' || now?.kind !== 'sequence' || was.type !== 'set') return [];
  const match = matcher(now.items, compare);
  return was.items.filter((item) => match(item) === 'different');
}
