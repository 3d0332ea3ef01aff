import { groupsOf, type Address } from '../model/address.ts';
import type { GraphRequest } from './request.ts';

/** Up to here, too many cards are still better than a single closed one. */
const MOST_CARDS = 300;

/** About as many closed groups as a small window shows at full size. */
const MOST_CLOSED = 15;

/** An instance, or a group with what is directly in it. */
interface Branch {
  id: string;
  children: Branch[];
  /** The levels of groups from here down, not counting those around a single thing. */
  height: number;
}

/** A card or a frame, and the frame that it lies in. */
interface Node {
  id: string;
  parent?: string;
}

export interface Folding {
  /** Each with the instances that it stands for: itself, or all that a closed group hides. */
  cards: (Node & { addresses: Address[] })[];
  /** Outer before inner. */
  frames: Node[];
  /** For each instance and group, the card or frame that stands for it. */
  nodeOf: Map<string, string>;
  /** Groups were closed for lack of room. */
  isCrowded: boolean;
}

export type Choices = Pick<GraphRequest, 'expanded' | 'collapsed'>;

/** Closes groups, innermost first, when there are more than `budget` cards; then opens and closes what the user chose. */
export function folderOf(ids: Iterable<string>, budget: number): (choices: Choices) => Folding {
  const tops = treeOf(ids);
  const cardsAt = (level: number, branches = tops): number =>
    branches.reduce((sum, { height, children }) => sum + (height <= level ? 1 : cardsAt(level, children)), 0);
  let level = 0;
  // Closed groups have many links each, so half as many of them fill a window.
  for (let cards = cardsAt(0); cards > (level > 0 ? Math.min(budget / 2, MOST_CLOSED) : budget); level++) {
    const fewer = cardsAt(level + 1);
    if (fewer === cards || (fewer === 1 && cards <= MOST_CARDS)) break;
    cards = fewer;
  }

  return (choices) => fold(tops, level, choices);
}

function fold(tops: Branch[], level: number, { expanded, collapsed }: Choices): Folding {
  const folding: Folding = { cards: [], frames: [], nodeOf: new Map(), isCrowded: level > 0 };
  const hide = ({ id, children }: Branch, card: Folding['cards'][number]) => {
    folding.nodeOf.set(id, card.id);
    if (children.length === 0) card.addresses.push(id);
    for (const child of children) hide(child, card);
  };
  const place = (branch: Branch, parent?: string): string => {
    const { id, children, height } = branch;
    const [only, another] = children;
    let node = id;
    if (only && !another) {
      // A frame around a single thing says nothing that the thing's own label cannot.
      node = place(only, parent);
    } else if (!only || collapsed.includes(id) || (height <= level && !expanded.includes(id))) {
      const card = { id, parent, addresses: [] };
      folding.cards.push(card);
      hide(branch, card);
    } else {
      folding.frames.push({ id, parent });
      for (const child of children) place(child, id);
    }
    folding.nodeOf.set(id, node);
    return node;
  };
  for (const top of tops) place(top);
  return folding;
}

/** An id may be a group's, where an edge starts at one. It is then a leaf only if nothing in it is shown. */
function treeOf(ids: Iterable<string>): Branch[] {
  const tops: Branch[] = [];
  const branches = new Map<string, Branch>();
  const add = (id: string, groups: string[]): Branch => {
    let branch = branches.get(id);
    if (branch) return branch;
    branches.set(id, (branch = { id, children: [], height: 0 }));
    const parent = groups.pop();
    (parent ? add(parent, groups).children : tops).push(branch);
    return branch;
  };
  for (const id of ids) add(id, groupsOf(id));

  const measure = (branch: Branch): number =>
    (branch.height =
      branch.children.reduce((most, child) => Math.max(most, measure(child)), 0) + Number(branch.children.length > 1));
  tops.forEach(measure);
  return tops;
}
