import { formatRef, type Finding } from '../../shared/model/finding.ts';

export const victimOf = ({ resource, attributes }: Finding): string =>
  resource ? formatRef({ resource, attribute: attributes[0] ?? null }) : 'a resource that the error does not name';

/** Whether it starts at another resource than the one where it shows. */
export const startsUpstream = ({ origin, resource }: Finding): boolean =>
  origin !== null && origin.resource !== resource;
