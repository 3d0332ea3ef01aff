// The layouts of our own place each frame's contents by themselves, then treat the frame as one more box.
import { groupBy, memoize } from '../../model/collections.ts';
import { FRAME, frameTitleWidth } from '../drawing/typeset.ts';
import { NOWHERE, type Box, type Part, type Placement, type Size } from './geometry.ts';

export interface Sibling extends Size {
  id: string;
  /** The siblings that have a link into it, or into something inside it. */
  sources: Set<string>;
}

/** Places siblings from the origin on. They come in layers, each after those that feed it. */
type Arrange = (layers: Sibling[][], parent?: string) => Map<string, Box>;

/** The cards and frames around a node, outermost first, and then the node itself. */
export function ancestry({ cards, groups }: Pick<Part, 'cards' | 'groups'>): (id: string) => string[] {
  const chains = new Map<string | undefined, string[]>();
  for (const { id, parent } of [...groups, ...cards]) chains.set(id, [...(chains.get(parent) ?? []), id]);
  return (id) => chains.get(id) ?? [];
}

export function nest(part: Part, arrange: Arrange): Omit<Placement, 'routes'> {
  const chainOf = ancestry(part);
  const sourcesOf = memoize<Set<string>, string>(() => new Set());
  for (const { tail, head } of part.links) {
    const [from, to] = [chainOf(tail.node), chainOf(head.node)];
    const depth = from.findIndex((id, i) => id !== to[i]);
    const [source, reader] = [from[depth], to[depth]];
    if (source && reader) sourcesOf(reader).add(source);
  }

  const children = groupBy([...part.cards, ...part.groups], ({ parent }) => parent);
  const inner = new Map<string | undefined, Map<string, Box>>();
  const sizeInside = (parent?: string): Size => {
    const siblings = (children.get(parent) ?? []).map(({ id, title }): Sibling => {
      const { width, height } = part.measures.get(id) ?? framed(sizeInside(id), title);
      return { id, width, height, sources: sourcesOf(id) };
    });
    const boxes = arrange(layersOf(siblings), parent);
    inner.set(parent, boxes);
    return extentOf(boxes.values());
  };
  const size = sizeInside();

  const boxes = new Map(inner.get(undefined));
  for (const { id } of part.groups) {
    const frame = boxes.get(id) ?? NOWHERE;
    for (const [child, box] of inner.get(id) ?? []) {
      boxes.set(child, { ...box, x: frame.x + FRAME.padding + box.x, y: frame.y + FRAME.top + box.y });
    }
  }
  return { ...size, boxes };
}

export const framed = ({ width, height }: Size, title: string): Size => ({
  width: Math.max(width + 2 * FRAME.padding, frameTitleWidth(title)),
  height: height + FRAME.top + FRAME.padding,
});

export const extentOf = (boxes: Iterable<Box>): Size =>
  [...boxes].reduce<Size>(
    (size, { x, y, width, height }) => ({
      width: Math.max(size.width, x + width),
      height: Math.max(size.height, y + height),
    }),
    { width: 0, height: 0 },
  );

/** Each sibling comes after all that feed it. Closed groups can feed each other: such a cycle is broken where it is found. */
function layersOf(siblings: Sibling[]): Sibling[][] {
  const readers = groupBy(
    siblings.flatMap((sibling) => [...sibling.sources].map((source) => ({ source, sibling }))),
    ({ source }) => source,
  );
  const waiting = new Map(siblings.map((sibling) => [sibling, sibling.sources.size]));
  const layers: Sibling[][] = [];
  let layer = siblings.filter(({ sources }) => sources.size === 0);
  while (waiting.size > 0) {
    if (layer.length === 0) layer = [[...waiting].reduce((least, next) => (next[1] < least[1] ? next : least))[0]];
    layers.push(layer);
    for (const sibling of layer) waiting.delete(sibling);
    const next: Sibling[] = [];
    for (const { sibling } of layer.flatMap(({ id }) => readers.get(id) ?? [])) {
      const left = waiting.get(sibling);
      if (left) waiting.set(sibling, left - 1);
      if (left === 1) next.push(sibling);
    }
    layer = next;
  }
  return layers;
}
