import type { Finding } from '../../shared/model/finding.ts';
import { formatRef } from '../../shared/model/ref.ts';

export const victimOf = ({ kind, resource, attributes }: Finding): string =>
  resource
    ? formatRef({ resource, path: attributes[0] ?? [] })
    : kind === 'cycle'
      ? 'a loop'
      : 'a resource that the error does not name';

/** Whether it starts at another resource than the one where it shows. */
export const startsUpstream = ({ origin, resource }: Finding): boolean =>
  origin !== null && origin.resource !== resource;
