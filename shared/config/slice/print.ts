import type { Body, Item } from '../syntax/tree.ts';

const nameIn = ({ name }: Item): string =>
  /^[\p{ID_Start}_][\p{ID_Continue}-]*$/u.test(name) ? name : JSON.stringify(name);

/** Native syntax. Expressions keep their source text; the comments between them are left out. */
export function printNative(body: Body, margin = ''): string {
  const lines = body.map((item, i) => {
    if (item.is === 'attribute') return `${margin}${nameIn(item)} = ${item.text}\n`;
    const header = [nameIn(item), ...item.labels.map((label) => JSON.stringify(label))].join(' ');
    const inside = item.body.length > 0 ? `\n${printNative(item.body, `${margin}  `)}${margin}` : '';
    return `${i > 0 ? '\n' : ''}${margin}${header} {${inside}}\n`;
  });
  return lines.join('');
}

/** JSON syntax, in which a block's type may be repeated as a key. */
export function printJson(body: Body, margin = ''): string {
  const inner = `${margin}  `;
  const members = body.map((item) => {
    const value =
      item.is === 'attribute'
        ? item.text
        : item.labels.reduceRight(
            (text, label) => `{ ${JSON.stringify(label)}: ${text} }`,
            printJson(item.body, inner),
          );
    return `\n${inner}${JSON.stringify(item.name)}: ${value}`;
  });
  return `{${members.join(',')}\n${margin}}`;
}
