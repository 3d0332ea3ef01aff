import { STOP_WORDS } from '../explain/story.ts';
import type { Finding } from '../model/finding.ts';
import { formatPlace } from '../model/place.ts';
import { formatHop, whole, type Hop, type Ref } from '../model/ref.ts';
import { BLANK, type Sketch, type Unnamed } from './sketch.ts';

/** The row of a resource's card that a hop stands for. */
function rowOf(hop: Hop): Ref | undefined {
  if (hop.is === 'attribute') return hop.ref;
  return hop.is === 'meta' ? { resource: hop.block, path: [hop.name] } : undefined;
}

const CONTEXTS: Partial<Record<Hop['is'], string>> = { var: 'variable', call: 'function' };

/** A card for a local, a variable, an output, a provider block or a call. */
export const cardFor = (hop: Hop, id: string): Unnamed => ({
  id,
  context: CONTEXTS[hop.is] ?? hop.is,
  title: formatHop(hop),
});

/** The one card for a hop at its place. Its id is no address, and must not fall into a group. */
export function cardAt(hop: Hop): Unnamed {
  const place = hop.place && formatPlace(hop.place);
  const card = cardFor(hop, `the ${formatHop(hop)} ${hop.is === 'call' ? place : 'block'} `);
  return hop.is === 'call' && place ? { ...card, context: place } : card;
}

/** A cycle as a ring of its resources and the hop to cut; of all its hops where that makes no ring. */
export function sketchLoop({ id, hops, cut, cycle }: Finding): Sketch {
  const all = hops.map((hop, index) => ({ hop, index, ref: rowOf(hop) ?? whole(`${id} hop ${index}`) }));
  const main = all.filter(({ hop, index }) => rowOf(hop) ?? (index === cut || hop.is === 'provider'));
  const ring = new Set(main.map(({ ref }) => ref.resource)).size > 1 ? main : all;
  return {
    ...BLANK,
    addresses: ring.map(({ ref }) => ref.resource),
    // Values flow against the waiting. Without `cycle` the order of the members is not known.
    edges: (cycle ? ring : []).map(({ ref }, i) => ({
      from: whole(ring[(i + 1) % ring.length]?.ref.resource ?? ''),
      to: ref,
      look: 'missed',
    })),
    marks: ring.flatMap(({ ref, index }) =>
      index === cut ? [{ ref, role: 'victim' as const, remark: STOP_WORDS.cut }] : [],
    ),
    unnamed: ring.flatMap(({ hop, ref }) => (rowOf(hop) ? [] : [cardFor(hop, ref.resource)])),
  };
}
