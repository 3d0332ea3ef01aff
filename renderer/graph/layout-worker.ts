import type { Graph } from '../../shared/graph/graph.ts';
import type { Size } from '../../shared/graph/layout/geometry.ts';
import { layOut, loadGraphviz } from '../../shared/graph/layout/layout.ts';

// Meanwhile the engine is still reading the files. Graphviz's first layout is by far its slowest.
void loadGraphviz().then((graphviz) =>
  graphviz.dot(
    'digraph { subgraph cluster { a [label=<<table><tr><td port="p"></td></tr></table>>] } a:p -> b }',
    'json',
  ),
);

addEventListener('message', ({ data }: MessageEvent<{ graph: Graph; view: Size }>) => {
  layOut(data.graph, data.view).then((layout) => postMessage(layout), reportError);
});
