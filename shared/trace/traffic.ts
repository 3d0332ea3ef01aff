import { attributeAt } from '../runs/stages.ts';
import { typeOf } from '../model/address.ts';
import type { Exchange } from '../model/log.ts';
import type { Instance } from '../model/run.ts';
import type { Scene } from './scene.ts';

/** The requests of the apply that concern an instance. Providers never log an address, so its names stand in. */
export function trafficOf({ run }: Scene, instance: Instance): Exchange[] {
  const names = (['id', 'name', 'arn'] as const).flatMap((attribute) =>
    (['actual', 'planned'] as const).flatMap((stage) => {
      const value = attributeAt(instance, stage, attribute);
      return value.kind === 'string' && value.value.length > 1 ? [value.value] : [];
    }),
  );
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
