import type { Address } from '../model/address.ts';
import type { Edge, ResourceSummary } from '../model/analysis.ts';
import type { Finding } from '../model/finding.ts';

/** A run, masked or not, as far as choosing what to report needs it. */
export interface Surroundings {
  edgesInto(address: Address): Edge[];
  actionOf(address: Address): ResourceSummary['action'] | undefined;
}

/** The instances that a finding names, from its origin to its victim. */
export const onFaultLine = ({ origin, hops, resource }: Finding): Address[] => [
  ...new Set(
    [
      origin?.resource,
      ...hops.map((hop) => (hop.is === 'attribute' ? hop.ref.resource : hop.is === 'meta' ? hop.block : undefined)),
      resource,
    ].filter((address) => typeof address === 'string'),
  ),
];

/** The changing instances that feed these, at any distance, and then these: each after what it reads. */
export function withCauses(addresses: Address[], { edgesInto, actionOf }: Surroundings): Address[] {
  const ordered = new Set<Address>();
  const seen = new Set<Address>();
  const stack = addresses.toReversed();
  for (let address; (address = stack.at(-1)) !== undefined;) {
    if (seen.has(address)) {
      ordered.add(address);
      stack.pop();
      continue;
    }
    seen.add(address);
    for (const { from, look } of edgesInto(address)) {
      const changes = (actionOf(from.resource) ?? 'no-op') !== 'no-op';
      if (changes && look !== 'order' && !seen.has(from.resource)) stack.push(from.resource);
    }
  }
  return [...ordered];
}

export const changing = (resources: ResourceSummary[]): Set<Address> =>
  new Set(resources.flatMap(({ address, action }) => (action && action !== 'no-op' ? [address] : [])));

/** All that findings speak of, with the changes that set them off. */
export function involvedIn(findings: Finding[], surroundings: Surroundings): Set<Address> {
  const mentioned = findings.flatMap(({ fallout, suspects, triggers }) => [
    ...fallout,
    ...triggers,
    ...suspects.flatMap(({ origin }) => origin ?? []),
  ]);
  return new Set([
    ...withCauses(findings.flatMap(onFaultLine), surroundings),
    ...mentioned.flatMap(({ resource }) => resource ?? []),
  ]);
}
