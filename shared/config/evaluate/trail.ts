import type { Hop } from '../../model/ref.ts';

/** The hops between a term and the start of a walk, nearest first. */
export interface Trail {
  hop: Hop;
  onwards?: Trail;
}

export function hopsOf(trail?: Trail): Hop[] {
  const hops: Hop[] = [];
  for (; trail; trail = trail.onwards) hops.push(trail.hop);
  return hops;
}
