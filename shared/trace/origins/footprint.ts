import type { Source } from '../../config/evaluator.ts';
import { formatRef } from '../../model/ref.ts';
import { hasUnrecorded, isPrimitive, number, type Value } from '../../model/value.ts';
import type { Scene } from '../scene.ts';
import { descend, type Spot } from './spots.ts';
import { actualValue, plannedValue } from './surprises.ts';

/**
 * Where a source lands in a string, found by evaluating with two made-up values and seeing which words move.
 * That sees through hashes and encodings, which searching for the value does not.
 */
interface Footprint {
  /** The fixed text around the gaps that unrecorded sources fill. */
  literals: string[];
  /** For each gap, whether this source has a part in it. */
  gaps: boolean[];
}

/** Numbers, since they convert to whatever primitive type a variable asks for. */
const [ONE, OTHER] = [number(7319046285), number(2864190537)];
const WORD = /([A-Za-z0-9+/=]+)/;

export function footprintOf(
  scene: Scene,
  spot: Spot,
  source: Source,
  sources: readonly Source[],
): Footprint | undefined {
  const words = (mine: Value, theirs: Value) => {
    const suppositions = sources.map((other) => {
      const recorded = [actualValue(scene, other), plannedValue(scene, other)].find((value) => !hasUnrecorded(value));
      return { ...other, value: formatRef(other) === formatRef(source) ? mine : (recorded ?? theirs) };
    });
    const value = descend(scene.suppose(suppositions), spot)?.traced.value;
    return value && isPrimitive(value) ? String(value.value).split(WORD) : undefined;
  };
  const [base, mine, theirs] = [words(ONE, ONE), words(OTHER, ONE), words(ONE, OTHER)];
  if (!base || base.length !== mine?.length || base.length !== theirs?.length) return undefined;
  const footprint: Footprint = { literals: [''], gaps: [] };
  base.forEach((word, i) => {
    if (word === mine[i] && word === theirs[i]) footprint.literals.push(`${footprint.literals.pop()}${word}`);
    else {
      footprint.gaps.push(word !== mine[i]);
      footprint.literals.push('');
    }
  });
  return footprint;
}

const tidy = (text: string) => text.replace(/\s+/g, ' ');
const reverse = (text: string) => text.split('').reverse().join('');

/** The earliest start of each gap in a text, or undefined where the text does not have this shape. */
function gapStarts(literals: readonly string[], text: string): number[] | undefined {
  const starts: number[] = [];
  let position = 0;
  for (const [i, literal] of literals.entries()) {
    const found =
      i === 0 ? 0 : i === literals.length - 1 ? text.length - literal.length : text.indexOf(literal, position);
    if (found < position || !text.startsWith(literal, found)) return undefined;
    position = found + literal.length;
    starts.push(position);
  }
  return literals.length === 1 && position < text.length ? undefined : starts.slice(0, -1);
}

export const hasShape = ({ literals }: Footprint, text: string): boolean =>
  gapStarts(literals.map(tidy), tidy(text)) !== undefined;

/** How often a text holds a part as a whole word: `web` is in `role/web`, and not in `cobweb`. */
export function countWord(text: string, part: string): number {
  const around = text.split(part);
  return around.slice(1).filter((after, i) => !/[\w-]/.test(`${around[i]?.at(-1) ?? ''}${after[0] ?? ''}`)).length;
}

function sharedPrefix(first: string, second: string): number {
  let length = 0;
  while (length < first.length && first[length] === second[length]) length++;
  return length;
}

/** Whether the source can lie in the stretch of `now` that differs from `was`. True where there is no telling. */
export function touchesChange({ literals, gaps }: Footprint, wasText: string, nowText: string): boolean {
  const [was, now, fixed] = [tidy(wasText), tidy(nowText), literals.map(tidy)];
  const starts = gapStarts(fixed, now);
  const fromEnd = gapStarts(fixed.map(reverse).reverse(), reverse(now))?.reverse();
  if (!starts || !fromEnd) return true;
  const [first, last] = [sharedPrefix(was, now), now.length - sharedPrefix(reverse(was), reverse(now))];
  const [from, to] = [Math.min(first, last), Math.max(first, last)];
  return gaps.some((isMine, i) => isMine && (starts[i] ?? 0) <= to && now.length - (fromEnd[i] ?? 0) >= from);
}
