import type { Configuration } from '../../../config/configuration.ts';
import { addressIn } from '../../../config/modules/declaration.ts';
import type { Hop } from '../../../model/ref.ts';
import { siteAt, type Patch } from './source.ts';

/** A `depends_on` without the entries that name some blocks or modules. */
export function withoutEntries(configuration: Configuration, { place }: Hop, names: string[]): Patch | undefined {
  const { file, attribute } = siteAt(configuration, place) ?? {};
  if (!file || attribute?.name !== 'depends_on' || attribute.expression.is !== 'tuple') return undefined;
  const { items } = attribute.expression;
  const kept = items.filter((entry) => !names.some((name) => `.${name}.`.includes(`.${addressIn(entry)}.`)));
  if (kept.length === items.length) return undefined;
  return kept.length > 0
    ? file.replace(attribute.expression, `[${kept.map((entry) => file.textOf(entry)).join(', ')}]`)
    : file.remove(attribute);
}
