import { typeOf } from '../../model/address.ts';
import type { Exchange } from '../../model/log.ts';
import type { Path } from '../../model/path.ts';
import type { Instance, Stage } from '../../model/run.ts';
import { termsIn } from '../../model/terms.ts';
import type { Value } from '../../model/value.ts';
import { attributeAt } from '../../runs/stages.ts';
import { textsOf } from '../../values/compare.ts';
import type { Scene } from '../scene.ts';

/** What its API knows an instance by. Providers never log an address, so these stand in. */
export function namesOf(instance: Instance, stages: readonly Stage[] = ['actual', 'planned', 'prior']): string[] {
  const names = (['id', 'name', 'arn'] as const).flatMap((attribute) =>
    stages.flatMap((stage) => {
      const value = attributeAt(instance, stage, attribute);
      return value.kind === 'string' && value.value.length > 1 ? [value.value] : [];
    }),
  );
  return [...new Set(names)];
}

/** The requests of the apply that concern an instance. */
export function trafficOf({ run }: Scene, instance: Instance): Exchange[] {
  const names = namesOf(instance, ['actual', 'planned']);
  const mentions = (text = '') =>
    names.some(
      (name) =>
        text.includes(`"${name}"`) ||
        (name.length > 5 && (text.includes(name) || text.includes(encodeURIComponent(name)))),
    );
  return run.commands
    .flatMap(({ exchanges }) => exchanges)
    .filter(({ resource, resourceType, operation, sent, received, uncertain }) => {
      if (uncertain) return false;
      if (resource) return resource === instance.address;
      return (
        (resourceType ?? typeOf(instance.address)) === typeOf(instance.address) &&
        [operation, sent, received].some(mentions)
      );
    });
}

const letters = (text: string) => text.toLowerCase().replace(/[^a-z\d]/g, '');

/** The exchanges that hold an attribute, by its name in any spelling or by a text of it. All of them for no attribute. */
export function carrying(exchanges: Exchange[], attributes: { path: Path; values: Value[] }[]): Exchange[] {
  if (exchanges.length === 0 || attributes.length === 0 || attributes.some(({ path }) => path.length === 0))
    return exchanges;
  // An API's plural may be a provider's singular, and the reverse.
  const names = attributes.map(({ path }) => letters(String(path[0])).replace(/s$/, ''));
  const texts = attributes.flatMap(({ values }) => values.flatMap(textsOf)).filter((text) => text.length > 3);
  return exchanges.filter(({ operation, sent, received = '' }) => {
    const message = `${operation}\n${sent}\n${received}`;
    const [spelled, terms] = [letters(message), termsIn(message)];
    return names.some((name) => spelled.includes(name)) || texts.some((text) => terms.has(text));
  });
}
