// Keys that are taken from what is known, with the unknown values under them.
import { attributesIn, type Expression, type Loop } from '../../../config/syntax/tree.ts';
import { named, say } from '../../../model/text.ts';
import { partsOf, type Patch, type Rewrite, type Site, type SourceFile } from './source.ts';

const BY_POSITION = say`Where the keys are positions, removing or reordering items changes them: prefer a name if the items have one.`;

/** The uses of `each.key` in a block. */
const keysIn = ({ file, block }: Site): Expression[] =>
  attributesIn(block).flatMap(({ expression }) =>
    partsOf(expression).filter((part) => file.textOf(part) === 'each.key'),
  );

const toValues = (victim: Site): Patch[] => keysIn(victim).map((use) => victim.file.replace(use, 'each.value'));

function loopText(file: SourceFile, { keyName, valueName, collection, value, condition }: Loop, key?: string): string {
  const name = keyName ?? (valueName === 'key' ? 'position' : 'key');
  const names = key && !keyName ? valueName : `${name}, ${valueName}`;
  const filter = condition ? ` if ${file.textOf(condition)}` : '';
  return `{ for ${names} in ${file.textOf(collection)} : ${key ?? name} => ${file.textOf(value)}${filter} }`;
}

/** `[aws_subnet.a.id, aws_subnet.b.id]` by the names of the resources. */
function namedMap(file: SourceFile, items: Expression[]): string[] {
  const names = items.map((item) =>
    item.is === 'reference' ? /^(?:data\.)?[\w-]+\.([\w-]+)/.exec(file.textOf(item))?.[1] : undefined,
  );
  if (names.includes(undefined) || new Set(names).size < names.length) return [];
  return [`{ ${items.map((item, i) => `${names[i]} = ${file.textOf(item)}`).join(', ')} }`];
}

const SIFTING = new Set(['toset', 'distinct', 'sort']);

/** A set's values are its keys, so a set of unknown values becomes a map. */
export function mapForSet(victim: Site): Rewrite[] {
  const { file, attribute } = victim;
  let list = attribute?.expression;
  if (!attribute || list?.is !== 'call' || list.name !== 'toset') return [];
  while (list?.is === 'call' && SIFTING.has(list.name)) [list] = list.arguments;
  if (!list) return [];
  const maps = [
    ...(list.is === 'tuple' ? namedMap(file, list.items) : list.is === 'for' ? [loopText(file, list)] : []),
    `{ for position, value in ${file.textOf(list)} : position => value }`,
  ];
  return maps.map((map) => ({
    patches: [file.replace(attribute.expression, map), ...toValues(victim)],
    rekeys: true,
    says: say`Make the set a map, with keys that are known and the unknown values under them.${map.startsWith('{ for') ? say` ${BY_POSITION}` : []}`,
  }));
}

/** A `for` whose key is unknown takes another. */
export function otherKeys({ file, attribute }: Site, victim: Site): Rewrite[] {
  return (attribute ? partsOf(attribute.expression) : []).flatMap((loop): Rewrite[] => {
    if (loop.is !== 'for' || !loop.key || loop.grouped) return [];
    // What reads the old key has to go on getting it.
    const uses = toValues(victim);
    if (uses.length > 0 && file.textOf(loop.key) !== file.textOf(loop.value)) return [];
    const rewrite = (key?: string) => [file.replace(loop, loopText(file, loop, key)), ...uses];
    const byKey: Rewrite = {
      patches: rewrite(),
      rekeys: true,
      says: say`Take the keys from the collection itself, and keep what is unknown in the values. ${BY_POSITION}`,
    };
    return [
      {
        patches: rewrite(`${loop.valueName}.name`),
        rekeys: true,
        says: say`Take the keys from ${named('name')}, which is known, and keep what is unknown in the values.`,
      },
      byKey,
    ];
  });
}
