import { anchorOf, sweep, type Box, type Part, type Placement } from './geometry.ts';
import { nest, type Sibling } from './nest.ts';

const GAP = { layers: 72, columns: 24, rows: 18 };

/** More layers than this would make a thin ribbon, so each goes on where the one before it ended. */
const MOST_LAYERS = 10;

/** For what is too large for Graphviz: columns in order of dependency, with links that pass behind the cards. */
export function placeInLayers(part: Part): Placement {
  const placed = nest(part, arrange);
  const routes = part.links.map(
    (link) =>
      [
        link,
        sweep(anchorOf(part, placed.boxes, link.tail, 'right'), anchorOf(part, placed.boxes, link.head, 'left')),
      ] as const,
  );
  return { ...placed, routes: new Map(routes) };
}

/** A layer that would make the whole much taller than it is wide takes several columns. */
function arrange(layers: Sibling[][]): Map<string, Box> {
  const area = layers.flat().reduce((sum, { width, height }) => sum + (width + GAP.columns) * (height + GAP.rows), 0);
  const tallest = Math.sqrt(area / 1.5);
  const isChain = layers.length > MOST_LAYERS;
  const boxes = new Map<string, Box>();
  let [x, y, right] = [0, 0, 0];
  for (const layer of layers) {
    if (right > 0 && !isChain) [x, y] = [right + GAP.layers, 0];
    for (const { id, width, height } of nearSources(layer, boxes)) {
      if (y > 0 && y + height > tallest) [x, y] = [right + (isChain ? GAP.layers : GAP.columns), 0];
      boxes.set(id, { x, y, width, height });
      [right, y] = [Math.max(right, x + width), y + height + GAP.rows];
    }
  }
  return boxes;
}

/** In the order of the mean height of their sources, which keeps most links from crossing. */
function nearSources(layer: Sibling[], boxes: Map<string, Box>): Sibling[] {
  const levelOf = ({ sources }: Sibling) =>
    [...sources].reduce((sum, id) => sum + (boxes.get(id)?.y ?? 0) / sources.size, 0);
  return layer
    .map((sibling) => ({ sibling, level: levelOf(sibling) }))
    .sort((first, second) => first.level - second.level)
    .map(({ sibling }) => sibling);
}
