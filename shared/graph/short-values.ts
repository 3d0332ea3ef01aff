import type { Resource } from '../model/analysis.ts';
import type { Contrast } from '../model/finding.ts';
import { embeddedJson } from '../model/json.ts';
import { formatValue, hasUnknown, leaves, NULL, valueAt, type Value } from '../model/value.ts';
import { count } from '../model/words.ts';
import { differences, type Difference } from '../values/differences.ts';
import { sidesOf } from '../values/rows.ts';
import type { ShortValue } from './graph.ts';
import { attributeAt } from './refs.ts';
import type { Mark } from './sketch.ts';
import { elide } from './text.ts';

const LONGEST = 26;

/** How much of what the stages share is kept before the first difference. */
const LEAD_IN = 6;

const ORDER = ['prior', 'configured', 'planned', 'replanned', 'actual', 'reread', 'next'] as const;

/** An attribute's value at each stage, with the two that a finding contrasts in place of the run's own. */
export function shortValues(resource: Resource | undefined, { ref, role, contrast }: Mark): ShortValue[] {
  const path = contrast?.path ?? ref.path;
  if (path.length === 0 && !contrast) return [];
  const values = new Map<ShortValue['stage'], Value>();
  for (const stage of ['prior', 'planned', 'actual'] as const) {
    const value = path.length > 0 ? attributeAt(resource, stage, path) : undefined;
    if (value) values.set(stage, value);
  }
  const sides = contrast ? sidesOf(contrast) : [];
  for (const { stage, value } of sides) values.set(stage, value);

  const planned = values.get('planned');
  const toneOf = (stage: ShortValue['stage'], value: Value): ShortValue['tone'] => {
    if (hasUnknown(value)) return 'unknown';
    if (value.kind === 'unrecorded' && !value.shown) return 'absent';
    if (role !== 'trigger' && stage === contrast?.to.stage) return 'surprise';
    return stage === 'actual' && planned && hasUnknown(planned) ? 'resolved' : 'known';
  };
  const gist = contrast && gistOf(contrast);
  const shown = ORDER.flatMap((stage) => {
    const value = values.get(stage);
    const side = sides.findIndex((one) => one.stage === stage);
    return value
      ? [{ stage, text: gist?.[side] ?? textOf(value), tone: toneOf(stage, value), contrasted: side >= 0 }]
      : [];
  });
  const compared = shown.filter(
    ({ contrasted, tone }) => (contrasted || !contrast) && tone !== 'unknown' && tone !== 'absent',
  );
  const start = firstDifference(compared.map(({ text }) => text));
  return shown.map((value) =>
    gist && value.contrasted ? value : { ...value, text: shorten(value.text, gist ? undefined : start) },
  );
}

const textOf = (value: Value): string => formatValue(value).replaceAll('\\"', '"');

/** What two long values differ in, where that says more than the text around their first different character. */
function gistOf({ from, to }: Contrast): [string, string] | undefined {
  if (Math.max(textOf(from.value).length, textOf(to.value).length) <= LONGEST) return undefined;
  const [was, became] = [lengthOf(from.value), lengthOf(to.value)];
  if (was !== undefined && became !== undefined && was !== became)
    return [`[${count(was, 'item')}]`, `[${count(became, 'item')}]`];

  const [found] = differences(from.value, to.value, 'json');
  const first = found && (retyped(found) ?? found);
  if (!first) return undefined;
  const { path, before, after } = first;
  const name = path.findLast((step) => typeof step === 'string') ?? '';
  const items = lengthOf(before);
  if (items !== undefined && items === lengthOf(after))
    return [`${name} [${count(items, 'item')}]`.trim(), 'the same, reordered'];
  if (embeddedJson(before) && embeddedJson(after)) return [`${name} JSON`.trim(), 'same JSON, other text'];
  if (!name) return undefined;
  const start = firstDifference([textOf(before), textOf(after)]);
  const told = (value: Value) => {
    if (value.kind === 'null') return elide(`no ${name}`, LONGEST);
    const text = shorten(textOf(value), start, Math.max(LONGEST - name.length - 2, LONGEST / 2));
    return `${elide(name, LONGEST - text.length + 4)}: ${text}`;
  };
  return [told(before), told(after)];
}

/** In JSON text `4` is not `"4"`, though Terraform takes one for the other in its own values. */
function retyped({ before, after }: Difference): Difference | undefined {
  const [from, to] = [embeddedJson(before), embeddedJson(after)];
  if (!from || !to) return undefined;
  return [...leaves(from), ...leaves(to)]
    .map(([path]) => ({ path, before: valueAt(from, path) ?? NULL, after: valueAt(to, path) ?? NULL }))
    .find((part) => formatValue(part.before) !== formatValue(part.after));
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
function shorten(text: string, difference?: number, longest = LONGEST): string {
  if (text.length <= longest) return text;
  if (difference === undefined) return elide(text, longest);
  const start = Math.min(difference - LEAD_IN, text.length - longest + 1);
  const rest = start > 1 ? `…${text.slice(start)}` : text;
  return rest.length <= longest ? rest : `${rest.slice(0, longest - 1)}…`;
}
