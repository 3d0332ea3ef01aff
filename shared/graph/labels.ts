import { formatKey, formatModule, parseAddress } from '../model/address.ts';
import { groupBy } from '../model/collections.ts';
import type { Card } from './graph.ts';

/** An address without what the frame around it already says. A key alone would say too little. */
export function titleWithin(id: string, parent = ''): string {
  const rest = id.slice(parent.length);
  return rest.startsWith('[') ? parent.slice(parent.lastIndexOf('.') + 1) + rest : rest.replace(/^\./, '');
}

/** The label of an instance, a resource or a module. A module's address is read as that of a resource in it. */
export function labelOf(id: string, parent = ''): Pick<Card, 'context' | 'title'> {
  const resource = parseAddress(id);
  const isResource = resource && resource.type !== 'module';
  const steps = (isResource ? resource : parseAddress(`${id}.any.thing`))?.module ?? [];
  const modules = isResource ? steps : steps.slice(0, -1);
  const unframed = formatModule(
    modules.filter((_, depth) => formatModule(modules.slice(0, depth + 1)).length > parent.length),
  );
  const last = isResource ? resource : steps.at(-1);
  if (!last) return { context: [], title: id };
  const kind = isResource ? `${resource.mode === 'managed' ? '' : `${resource.mode}.`}${resource.type}` : 'module';
  return { context: unframed ? [unframed, kind] : [kind], title: last.name + formatKey(last.key) };
}

/** Names that authors give to the one resource of its type in a module. */
const BLAND = /^(this|main|default)(\[|$)/;

/** For where a title stands alone: with its module's name if it says nothing, or if another module has one like it. */
export function namesApart(cards: Card[]): Map<string, string> {
  const modulesOf = ({ id }: Card) => {
    const resource = parseAddress(id);
    return resource && resource.type !== 'module'
      ? resource.module
      : (parseAddress(`${id}.any.thing`)?.module.slice(0, -1) ?? []);
  };
  const names = [...groupBy(cards, ({ title }) => title)].flatMap(([title, alike]) => {
    const modules = alike.map(modulesOf);
    const homes = new Set(modules.map(formatModule)).size;
    if (homes === 1 && !BLAND.test(title)) return [];
    // As few of the innermost modules as tell them apart.
    const within = (depth: number) =>
      modules.map((steps) =>
        steps
          .slice(-depth)
          .map(({ name, key }) => `${name}${formatKey(key)}.`)
          .join(''),
      );
    let depth = 1;
    while (new Set(within(depth)).size < homes) depth++;
    const prefixes = within(depth);
    return alike.map(({ id }, index) => [id, `${prefixes[index]}${title}`] as const);
  });
  return new Map(names);
}
