import { resourceOf, type Address } from '../model/address.ts';
import { memoize } from '../model/collections.ts';
import type { GraphRequest } from './request.ts';

/** Addresses have one spelling, so their groups are prefixes: much quicker to find than by parsing. */
const MODULE_STEP = /module\.[^.[]+(\[(?:\d+|"(?:[^"\\]|\\.)*")\])?\./y;

/** The groups around an instance, outermost first: each module call and its instance, then its `count` or `for_each`. */
export function groupsOf(address: Address): string[] {
  const groups: string[] = [];
  MODULE_STEP.lastIndex = 0;
  for (let step; (step = MODULE_STEP.exec(address));) {
    const end = MODULE_STEP.lastIndex - 1;
    if (step[1]) groups.push(address.slice(0, end - step[1].length));
    groups.push(address.slice(0, end));
  }
  return address.endsWith(']') ? [...groups, resourceOf(address)] : groups;
}

/** Where each instance is drawn. */
export interface Folding {
  /** The open groups around it, outermost first, then its card: itself, or the closed group that hides it. */
  places: Map<Address, string[]>;
  /** The card or open group that stands for a group, whether or not it is drawn itself. */
  nodeOfGroup: Map<string, string>;
}

/** Closes groups, innermost first, until at most `budget` cards remain; then opens and closes what the user chose. */
export function fold(addresses: Address[], budget: number, { expanded, collapsed }: GraphRequest): Folding {
  const chains = new Map(addresses.map((address) => [address, [...groupsOf(address), address]]));
  const childrenOf = memoize<Set<string>, string>(() => new Set());
  for (const chain of chains.values()) {
    chain.forEach((id, depth) => childrenOf(chain[depth - 1] ?? '').add(id));
  }

  // A frame around a single thing says nothing that the thing's own label cannot.
  const isDrawn = (id: string) => childrenOf(id).size !== 1;
  const drawn = [...chains].map(([address, chain]) => [address, chain.filter(isDrawn)] as const);
  const heights = new Map<string, number>();
  for (const [, chain] of drawn) {
    chain.forEach((id, depth) => heights.set(id, Math.max(heights.get(id) ?? 0, chain.length - 1 - depth)));
  }

  const isLow = (id: string, level: number) => (heights.get(id) ?? 0) <= level;
  const cardsAt = (level: number) => new Set(drawn.map(([, chain]) => chain.find((id) => isLow(id, level)))).size;
  const tallest = [...heights.values()].reduce((most, height) => Math.max(most, height), 0);
  let level = 0;
  while (level < tallest && cardsAt(level) > budget) level++;

  const [opened, closed] = [new Set(expanded), new Set(collapsed)];
  const isCard = (id: string) => chains.has(id) || closed.has(id) || (isLow(id, level) && !opened.has(id));
  const places = new Map(drawn.map(([address, chain]) => [address, chain.slice(0, chain.findIndex(isCard) + 1)]));

  const nodeOfGroup = new Map<string, string>();
  for (const [address, chain] of chains) {
    const place = places.get(address) ?? [];
    let depth = 0;
    for (const id of chain.slice(0, -1)) {
      nodeOfGroup.set(id, place[depth] ?? id);
      if (id === place[depth] && depth < place.length - 1) depth++;
    }
  }
  return { places, nodeOfGroup };
}
