import { formatKey, formatModule, parseAddress } from '../model/address.ts';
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
