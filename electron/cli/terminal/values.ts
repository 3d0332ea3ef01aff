import { STAGE_WORDS } from '../../../shared/explain/wording.ts';
import { excerpts } from '../../../shared/values/readable.ts';
import { sidesOf } from '../../../shared/values/rows.ts';
import type { Contrast } from '../../../shared/model/finding.ts';
import { formatPath } from '../../../shared/model/path.ts';
import { differingParts } from '../differing.ts';

const MOST_PARTS = 3;
const NONE = '(none)';

const wordFor = ({ stage }: { stage: keyof typeof STAGE_WORDS }, isLater: boolean) =>
  isLater && (stage === 'actual' || stage === 'replanned') ? 'became' : STAGE_WORDS[stage];

/** The parts in which two values differ, as lines of at most `width`. `named` is what the line above already names. */
export function contrastLines(contrast: Contrast, named: string, width: number): string[] {
  const { path } = contrast;
  const [from, to] = sidesOf(contrast);
  const parts = differingParts(contrast);
  const words = [wordFor(from, false), wordFor(to, true)];
  const column = Math.max(...words.map((word) => word.length)) + 1;
  const lines = parts.slice(0, MOST_PARTS).flatMap(({ path: inner, before, after, texts: [first, second] }) => {
    const name = formatPath([...path, ...inner]);
    const texts = excerpts(
      before.kind === 'null' ? NONE : first,
      after.kind === 'null' ? NONE : second,
      Math.max(20, width - column),
    );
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
