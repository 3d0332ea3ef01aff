import { ADDRESS_PATTERN, parseAddress } from '../model/address.ts';
import type { Resource } from '../model/analysis.ts';
import { formatRef, type AttributeRef } from '../model/finding.ts';
import { parsePath } from '../model/path.ts';
import type { Stage } from '../model/run.ts';
import { valueAt, type Value } from '../model/value.ts';

const within = (inner: string, outer: string): boolean =>
  inner.startsWith(outer) && ['', '.', '['].includes(inner.charAt(outer.length));

/** Whether one of two attributes lies inside the other. Null is the whole instance. */
export const attributesOverlap = (first: string | null, second: string | null): boolean =>
  !first || !second || within(first, second) || within(second, first);

export const refsOverlap = (first: AttributeRef, second: AttributeRef): boolean =>
  first.resource === second.resource && attributesOverlap(first.attribute, second.attribute);

export const whole = (resource: string): AttributeRef => ({ resource, attribute: null });

const HOP = new RegExp(String.raw`^(${ADDRESS_PATTERN})\.?(.*)$`, 'su');

/** The instance attribute that a hop names; undefined for a local, a variable or an output. */
export function refOfHop(name: string): AttributeRef | undefined {
  const [, resource = '', attribute] = HOP.exec(name) ?? [];
  const type = parseAddress(resource)?.type;
  if (!type || ['local', 'var', 'output', 'module', 'path', 'each'].includes(type)) return undefined;
  return { resource, attribute: attribute || null };
}

export function attributeAt(resource: Resource | undefined, stage: Stage, attribute: string | null): Value | undefined {
  const recorded = resource?.stages[stage];
  return recorded && valueAt(recorded.value, parsePath(attribute));
}

export const edgeKey = ({ from, to }: { from: AttributeRef; to: AttributeRef }): string =>
  `${formatRef(from)}\n${formatRef(to)}`;

/** Ends the name of the hop of an ordering edge that also replaces its reader. */
export const REPLACE_TRIGGER = 'replace_triggered_by';
