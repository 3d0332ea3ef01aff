// No file records the variables of the previous apply, but the objects that it left show their effect.
import type { Scene } from '../../trace/scene.ts';
import { compare, fits } from '../../values/compare.ts';
import { type Difference, differences } from '../../values/differences.ts';
import { withValueAt } from '../../values/patch.ts';
import type { Address } from '../../model/address.ts';
import { uniqueBy, sharedEnds } from '../../model/collections.ts';
import type { Path } from '../../model/path.ts';
import {
  bool,
  child,
  children,
  object,
  sequence,
  formatValue,
  hasUnknown,
  hasUnrecorded,
  isPrimitive,
  leaves,
  number,
  string,
  type Value,
} from '../../model/value.ts';

type Variables = ReadonlyMap<string, Value>;

/** A part of an argument: `before` is what the previous apply left, `after` what the configuration gives. */
export type Reversal = Difference & { resource: Address };

interface Guess {
  name: string;
  path: Path;
  value: Value;
}

/** Each costs an evaluation. */
const MOST_GUESSES = 60;
/** How much text around a variable's value is looked for in the earlier text. */
const CONTEXT = 6;

const isRecorded = (value: Value): boolean => !hasUnknown(value) && !hasUnrecorded(value);

/** The planned changes that these variables do not undo. */
function editsUnder(scene: Scene, addresses: Address[], variables: Variables): Reversal[] {
  const evaluator = scene.configuration.evaluator({ ...scene.world('prior'), variables });
  return addresses.flatMap((resource) => {
    const instance = scene.run.instances.get(resource);
    const [prior, planned] = [instance?.at('prior')?.value, instance?.at('planned')?.value];
    if (prior?.kind !== 'object') return [];
    return [...(scene.configuration.declaration(resource)?.arguments.keys() ?? [])].flatMap((name) => {
      const [was, willBe] = [child(prior, name), planned && child(planned, name)];
      if (!was || (willBe && differences(was, willBe).length === 0)) return [];
      const configured = evaluator.argument(resource, name)?.value;
      if (!configured || fits(configured, was) !== 'different') return [];
      // A provider that stores a hash of an argument leaves nothing to go back to.
      const asPlanned = scene.evaluator('planned').argument(resource, name)?.value;
      if (asPlanned && willBe?.kind === 'string' && fits(asPlanned, willBe) === 'different') return [];
      // In 0.11 a map may be written as a block.
      const alike = (was.kind === 'object' && configured.kind === 'sequence' && configured.items[0]) || configured;
      return differences(was, alike, 'json', [name])
        .filter(({ before, after }) => isRecorded(before) && isRecorded(after) && fits(after, before) === 'different')
        .map((difference) => ({ ...difference, resource }));
    });
  });
}

/** In characters, so that undoing one of two changes to a text counts. */
function distanceOf(edits: Reversal[]): number {
  return edits.reduce((sum, { before, after }) => {
    const [one, other] = [formatValue(before), formatValue(after)];
    const { head, tail } = sharedEnds(one, other);
    return sum + 1 + Math.max(one.length, other.length) - head - tail;
  }, 0);
}

/** What stood in `before` where `after` has this part. */
function counterpart(part: string, before: string, after: string): string | undefined {
  const at = after.indexOf(part);
  const [lead, trail] = [after.slice(Math.max(0, at - CONTEXT), at), after.slice(at + part.length).slice(0, CONTEXT)];
  const from = before.indexOf(lead) + lead.length;
  const to = trail ? before.indexOf(trail, from) : before.length;
  return at >= 0 && part && before.includes(lead) && to >= from ? before.slice(from, to) : undefined;
}

/** A list or a map without the elements that are new in the plan. */
function shrunk(name: string, whole: Value, edits: Reversal[]): Guess[] {
  const added = edits.filter(({ before }) => before.kind === 'null').map(({ after }) => after);
  const kept = children(whole).filter(([, part]) => !added.some((one) => compare(one, part) === 'same'));
  if (kept.length === children(whole).length) return [];
  const value =
    whole.kind === 'sequence'
      ? sequence(kept.map(([, item]) => item))
      : object(kept.map(([key, member]) => [`${key}`, member]));
  return [{ name, path: [], value }];
}

function guessesFrom(edits: Reversal[], variables: Variables): Guess[] {
  const guesses = [...variables].flatMap(([name, whole]) =>
    leaves(whole).flatMap(([path, leaf]): Guess[] => {
      if (leaf.kind === 'bool') return [{ name, path, value: bool(!leaf.value) }];
      if (!isPrimitive(leaf)) return [];
      return edits.flatMap(({ before, after }) => {
        const text =
          isPrimitive(before) && isPrimitive(after)
            ? counterpart(leaf.value, `${before.value}`, `${after.value}`)
            : undefined;
        if (text === undefined || text === leaf.value) return [];
        return {
          name,
          path,
          value: leaf.kind === 'number' && /^-?\d+(\.\d+)?$/.test(text) ? number(text) : string(text),
        };
      });
    }),
  );
  // A value that was seen is a better guess than a switch that might have been flipped.
  return uniqueBy([...guesses, ...[...variables].flatMap(([name, whole]) => shrunk(name, whole, edits))], (guess) =>
    JSON.stringify(guess),
  ).sort((one, other) => Number(one.value.kind === 'bool') - Number(other.value.kind === 'bool'));
}

/**
 * The variables as they were at the previous apply, and the edits to the configuration that remain.
 * A guess counts only if evaluating with it comes closer to what that apply left.
 */
export function earlierValues(
  scene: Scene,
  addresses: Address[],
  now: Variables,
): { variables: Variables; edits: Reversal[] } {
  let best = { variables: now, edits: editsUnder(scene, addresses, now) };
  for (const { name, path, value } of guessesFrom(best.edits, now).slice(0, MOST_GUESSES)) {
    if (best.edits.length === 0) break;
    const variables = new Map(best.variables).set(name, withValueAt(best.variables.get(name) ?? value, path, value));
    const edits = editsUnder(scene, addresses, variables);
    // Any switch changes some text, so one has to undo a whole edit.
    const isCloser =
      value.kind === 'bool' ? edits.length < best.edits.length : distanceOf(edits) < distanceOf(best.edits);
    if (isCloser) best = { variables, edits };
  }
  return best;
}
