import type { Graph } from '../../shared/graph/graph.ts';
import type { Size } from '../../shared/graph/layout/geometry.ts';
import type { Layout } from '../../shared/graph/layout/layout.ts';

/** A graph with its positions. */
export interface Picture {
  graph: Graph;
  layout: Layout;
}

const start = () => new Worker(new URL('./layout-worker.ts', import.meta.url), { type: 'module' });

/** Started with the page, so that it is ready when the first graph comes. */
let idle: Worker | undefined = start();

/** Lays a graph out in a worker, and returns the function that cancels it. */
export function requestLayout(
  graph: Graph,
  view: Size,
  done: (layout: Layout) => void,
  failed: (message: string) => void,
): () => void {
  let worker: Worker | undefined = idle ?? start();
  idle = undefined;
  // A layout blocks its worker, so ending the worker is the only way to stop it.
  const cancel = () => worker?.terminate();
  worker.onmessage = ({ data }: MessageEvent<Layout>) => {
    [idle, worker] = [worker, undefined];
    done(data);
  };
  worker.onerror = ({ message = 'its worker did not start' }) => {
    cancel();
    failed(message);
  };
  worker.postMessage({ graph, view });
  return cancel;
}
