// A flag that is known, in place of asking an unknown value whether it is set.
import type { Configuration } from '../../../config/configuration.ts';
import { literalText, type Expression } from '../../../config/syntax/tree.ts';
import { groupBy } from '../../../model/collections.ts';
import type { Hop } from '../../../model/ref.ts';
import { named, say } from '../../../model/text.ts';
import { partsOf, siteAt, type Rewrite, type Site } from './source.ts';

interface Test {
  whole: Expression;
  operand: Expression;
  /** What it gives for a value that is set. */
  ifSet: boolean;
}

const isNothing = (part: Expression) =>
  part.is === 'literal' && (part.value.kind === 'null' || literalText(part) === '');

function testIn(whole: Expression): Test[] {
  if (whole.is === 'call' && whole.name === 'can')
    return whole.arguments.map((operand) => ({ whole, operand, ifSet: true }));
  if (whole.is !== 'binary' || (whole.operator !== '!=' && whole.operator !== '==')) return [];
  const operand = isNothing(whole.right) ? whole.left : isNothing(whole.left) ? whole.right : undefined;
  return operand ? [{ whole, operand, ifSet: whole.operator === '!=' }] : [];
}

const declaration = (flag: string) => `variable "${flag}" {\n  type    = bool\n  default = null\n}`;

/** `before` are the hops that lead to the site. The flag goes down through the same module calls as the value. */
export function flagsFor(configuration: Configuration, site: Site, before: Hop[]): Rewrite[] {
  const { file, attribute } = site;
  const tests = attribute ? partsOf(attribute.expression, { intoLoops: false }).flatMap(testIn) : [];
  const passed = before.slice(before.findLastIndex(({ is }) => is !== 'var' && is !== 'local') + 1);
  const calls = passed
    .filter(({ is }) => is === 'var')
    .map(({ place }) => siteAt(configuration, place))
    .reverse();
  if (!calls.every((call) => call !== undefined)) return [];

  return [...groupBy(tests, ({ operand }) => file.textOf(operand))].map(([operand, same]): Rewrite => {
    if (calls.length === 0)
      return {
        patches: same.map(({ whole, ifSet }) => file.replace(whole, String(ifSet))),
        says: say`The value is always set once it exists, so do not ask. If its resource is optional, repeat that resource's own condition here.`,
      };
    const flag = `has_${/(\w+)\W*$/.exec(operand)?.[1] ?? 'value'}`;
    const asked = ({ whole, ifSet }: Test) =>
      ifSet
        ? `coalesce(var.${flag}, ${file.textOf(whole)})`
        : `!coalesce(var.${flag}, ${file.textOf(whole).replace('==', '!=')})`;
    return {
      patches: [
        ...same.map((test) => file.replace(test.whole, asked(test))),
        ...[site, ...calls.slice(0, -1)].map((inner) => inner.file.add([declaration(flag)])),
        ...calls.map((call, i) =>
          call.file.insert(call.block, [`${flag} = ${i === calls.length - 1 ? 'true' : `var.${flag}`}`]),
        ),
      ],
      says: say`Say with a flag, ${named(flag)}, that the value is set, in place of testing a value that does not exist yet. Callers that do not pass it work as before.`,
    };
  });
}
