import type { Resource } from '../model/analysis.ts';
import { formatValue, hasUnknown, type Value } from '../model/value.ts';
import { count } from '../model/words.ts';
import type { ShortValue } from './graph.ts';
import { attributeAt } from './refs.ts';
import type { Mark } from './sketch.ts';
import { elide } from './text.ts';

const LONGEST = 26;

/** How much of what the stages share is kept before the first difference. */
const LEAD_IN = 6;

const ORDER = ['prior', 'configured', 'planned', 'replanned', 'actual', 'next'] as const;

/** An attribute's value at each stage, with the two that a finding contrasts in place of the run's own. */
export function shortValues(resource: Resource | undefined, { ref, role, contrast }: Mark): ShortValue[] {
  const path = contrast?.path ?? ref.path;
  if (path.length === 0 && !contrast) return [];
  const values = new Map<ShortValue['stage'], Value>();
  for (const stage of ['prior', 'planned', 'actual'] as const) {
    const value = path.length > 0 ? attributeAt(resource, stage, path) : undefined;
    if (value) values.set(stage, value);
  }
  for (const { stage, value } of contrast ? [contrast.from, contrast.to] : []) values.set(stage, value);

  const planned = values.get('planned');
  const toneOf = (stage: ShortValue['stage'], value: Value): ShortValue['tone'] => {
    if (hasUnknown(value)) return 'unknown';
    if (value.kind === 'unrecorded' && !value.shown) return 'absent';
    if (role !== 'trigger' && stage === contrast?.to.stage) return 'surprise';
    return stage === 'actual' && planned && hasUnknown(planned) ? 'resolved' : 'known';
  };
  // Of two long lists that differ in length, the lengths say more than any excerpt.
  const [was, became] = [contrast?.from.value, contrast?.to.value].map(lengthOf);
  const textOf = (value: Value): string => {
    const text = formatValue(value).replaceAll('\\"', '"');
    const length = was !== undefined && became !== undefined && was !== became ? lengthOf(value) : undefined;
    return length !== undefined && text.length > LONGEST ? `[${count(length, 'item')}]` : text;
  };
  const shown = ORDER.flatMap((stage) => {
    const value = values.get(stage);
    const contrasted = stage === contrast?.from.stage || stage === contrast?.to.stage;
    return value ? [{ stage, text: textOf(value), tone: toneOf(stage, value), contrasted }] : [];
  });
  const compared = shown.filter(
    ({ contrasted, tone }) => (contrasted || !contrast) && tone !== 'unknown' && tone !== 'absent',
  );
  const start = firstDifference(compared.map(({ text }) => text));
  return shown.map((value) => ({ ...value, text: shorten(value.text, start) }));
}

const lengthOf = (value?: Value): number | undefined =>
  value?.kind === 'sequence' && !value.partial ? value.items.length : undefined;

/** Undefined when the texts are all the same. */
function firstDifference([first = '', ...others]: string[]): number | undefined {
  if (others.every((other) => other === first)) return undefined;
  let index = 0;
  while (others.every((other) => other[index] === first[index])) index++;
  return index;
}

/** Keeps the part around a difference, or else both ends: an ARN says most at its end. */
function shorten(text: string, difference?: number): string {
  if (text.length <= LONGEST) return text;
  if (difference === undefined) return elide(text, LONGEST);
  const start = Math.min(difference - LEAD_IN, text.length - LONGEST + 1);
  const rest = start > 1 ? `…${text.slice(start)}` : text;
  return rest.length <= LONGEST ? rest : `${rest.slice(0, LONGEST - 1)}…`;
}
