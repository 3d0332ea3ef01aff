import { formatModule, type Address, type ModuleStep } from './address.ts';
import { formatPath, overlaps, type Path } from './path.ts';
import type { Place } from './place.ts';
import type { Code, Name } from './strings.ts';

/** An attribute of an instance; with an empty path, the instance as a whole. */
export interface Ref {
  resource: Address;
  path: Path;
}

export const whole = (resource: Address): Ref => ({ resource, path: [] });

/** Without whatever else a source or a surprise holds. */
export const refOf = ({ resource, path }: Ref): Ref => ({ resource, path });

/** The top-level attribute that holds it. */
export const topOf = ({ resource, path }: Ref): Ref => ({ resource, path: path.slice(0, 1) });

export function formatRef({ resource, path }: Ref): string {
  const attribute = formatPath(path);
  return `${resource}${resource && attribute && !attribute.startsWith('[') ? '.' : ''}${attribute}`;
}

export const refsOverlap = (first: Ref, second: Ref): boolean =>
  first.resource === second.resource && overlaps(first.path, second.path);

export const NAMED = ['local', 'var', 'output', 'provider', 'call'] as const;
export const META = ['count', 'for_each', 'depends_on', 'replace_triggered_by', 'provider'] as const;

/** One stop of a value on its way through the configuration. */
export type Hop = { place?: Place; expression?: Code } & (
  | { is: 'attribute'; ref: Ref }
  /** `provider` is a provider block, and `call` that of a function, without a name where the evidence has none. */
  | { is: (typeof NAMED)[number]; module: readonly ModuleStep[]; name: Name }
  /** `block` is a resource, one of its instances, or a module call. */
  | { is: 'meta'; block: Address; name: (typeof META)[number] }
);

/** `local.a`, `module.m["k"].var.b`, `module.m.output.c`, `aws_x.y.count`, or an instance with its attribute. */
export function formatHop(hop: Hop): string {
  if (hop.is === 'attribute') return formatRef(hop.ref);
  if (hop.is === 'meta') return `${hop.block}.${hop.name}`;
  if (hop.is === 'call') return hop.name ? `${hop.name}()` : 'a function call';
  return `${hop.module.length > 0 ? `${formatModule(hop.module)}.` : ''}${hop.is}.${hop.name}`;
}
