import { groupBy } from '../../model/collections.ts';
import { anchorOf, scaleToFit, sweep, type Box, type Part, type Placement, type Size } from './geometry.ts';
import { extentOf, nest, type Sibling } from './nest.ts';

const GAP = { layers: 72, columns: 24, rows: 18 };

/** The shape that a frame aims for. */
const FRAME_SHAPE = { width: 3, height: 2 };

/** For what is too large for Graphviz: columns in order of dependency, with links that pass behind the cards. */
export function placeInLayers(part: Part, view: Size, tightly?: 'tightly'): Placement {
  const placed = nest(part, (layers, parent) => arrange(layers, parent ? FRAME_SHAPE : view, tightly));
  const routes = part.links.map((link) => {
    const [from, to] = [
      anchorOf(part, placed.boxes, link.tail, 'right'),
      anchorOf(part, placed.boxes, link.head, 'left'),
    ];
    return [link, sweep(from, to)] as const;
  });
  return { ...placed, routes: new Map(routes) };
}

/** Each layer has columns of its own, unless there are so many layers that this makes a thin ribbon, or room counts for most. */
function arrange(layers: Sibling[][], shape: Size, tightly?: 'tightly'): Map<string, Box> {
  const area = layers.flat().reduce((sum, { width, height }) => sum + (width + GAP.layers) * (height + GAP.rows), 0);
  const tallest = Math.sqrt((area * shape.height) / shape.width);
  const [apart, runningOn] = [fill(layers, tallest, true), fill(layers, tallest, false)];
  const scaleOf = (boxes: Map<string, Box>) => scaleToFit(extentOf(boxes.values()), shape);
  return centred(scaleOf(runningOn) > (tightly ? 1.2 : 2) * scaleOf(apart) ? runningOn : apart);
}

function fill(layers: Sibling[][], tallest: number, apart: boolean): Map<string, Box> {
  const boxes = new Map<string, Box>();
  let [x, y, right] = [0, 0, 0];
  for (const layer of layers) {
    if (right > 0 && apart) [x, y] = [right + GAP.layers, 0];
    for (const { id, width, height } of nearSources(layer, boxes)) {
      if (y > 0 && y + height > tallest) [x, y] = [right + (apart ? GAP.columns : GAP.layers), 0];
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

function centred(boxes: Map<string, Box>): Map<string, Box> {
  const { height } = extentOf(boxes.values());
  for (const column of groupBy(boxes.values(), ({ x }) => x).values()) {
    const spare = Math.floor((height - extentOf(column).height) / 2);
    for (const box of column) box.y += spare;
  }
  return boxes;
}
