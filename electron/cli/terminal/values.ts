import { STAGE_WORDS } from '../../../shared/explain/wording.ts';
import { differences } from '../../../shared/values/differences.ts';
import { excerpts } from '../../../shared/values/readable.ts';
import type { Contrast } from '../../../shared/model/finding.ts';
import { embeddedJson } from '../../../shared/model/json.ts';
import { formatPath } from '../../../shared/model/path.ts';
import { formatValue, type Value } from '../../../shared/model/value.ts';

const MOST_PARTS = 3;

const wordFor = ({ stage }: Contrast['to'], isLater: boolean) =>
  isLater && (stage === 'actual' || stage === 'replanned') ? 'became' : STAGE_WORDS[stage];
const show = (value: Value) => (value.kind === 'null' ? '(none)' : formatValue(value));

/** Layout would hide the one place where two JSON texts spell a value differently. */
function textsFor(before: Value, after: Value): [string, string] {
  const [first, second] = [before, after].map((value) => embeddedJson(value)).map((json) => json && show(json));
  return first && second && first !== second ? [first, second] : [show(before), show(after)];
}

/** The parts in which two values differ, as lines of at most `width`. `named` is what the line above already names. */
export function contrastLines({ path, from, to }: Contrast, named: string, width: number): string[] {
  const found = differences(from.value, to.value, 'json');
  const parts = found.length > 0 ? found : [{ path: [], before: from.value, after: to.value }];
  const words = [wordFor(from, false), wordFor(to, true)];
  const column = Math.max(...words.map((word) => word.length)) + 1;
  const lines = parts.slice(0, MOST_PARTS).flatMap(({ path: inner, before, after }) => {
    const name = formatPath([...path, ...inner]);
    const texts = excerpts(...textsFor(before, after), Math.max(20, width - column));
    const sides =
      before.kind === 'unrecorded' && after.kind === 'unrecorded' && before.sensitive && !before.shown
        ? ['a sensitive value, which differs']
        : words.map((word, i) => `${word} ${texts[i]}`);
    const joined = sides.join('   ');
    const body = joined.length <= width ? [joined] : words.map((word, i) => `${word.padEnd(column)}${texts[i]}`);
    return named.endsWith(name) ? body : [`in ${name}:`, ...body];
  });
  return parts.length > MOST_PARTS ? [...lines, `and ${parts.length - MOST_PARTS} more differences`] : lines;
}
