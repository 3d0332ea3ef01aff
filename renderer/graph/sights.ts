import type { ZoomTransform } from 'd3';
import type { Graph } from '../../shared/graph/graph.ts';
import type { Layout } from '../../shared/graph/layout/layout.ts';

/** A graph as the user left it. The transform means nothing under another layout. */
interface Sight {
  layout: Layout;
  transform: ZoomTransform;
}

const MOST = 50;

const keyOf = ({ subject, groups }: Graph): string => JSON.stringify([subject, groups.map(({ id }) => id)]);

/** The latest graphs that the user has moved, so that Back finds them as they were. */
export class Sights {
  readonly #all = new Map<string, Sight>();

  of = (graph: Graph): Sight | undefined => this.#all.get(keyOf(graph));

  /** Without a sight, the graph will open as it did at first. */
  keep(graph: Graph, sight?: Sight): void {
    const key = keyOf(graph);
    this.#all.delete(key);
    if (sight) this.#all.set(key, sight);
    const [oldest = ''] = this.#all.keys();
    if (this.#all.size > MOST) this.#all.delete(oldest);
  }
}
