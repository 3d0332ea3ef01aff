// What postpones the read of a data source although all its arguments are known.
import type { Configuration } from '../../config/configuration.ts';
import type { Dependency, Vertex } from '../../config/dependencies.ts';
import { isData } from '../../model/address.ts';
import type { Hop } from '../../model/ref.ts';

export interface Wait {
  /** A `depends_on`, its own or a module's, or an argument that names a managed resource. */
  hop: Hop;
  /** The resource or the module call that is named there. */
  on: string;
  /** The managed resources that this stands for. */
  blocks: string[];
}

export const isDependsOn = (hop?: Hop): boolean => hop?.is === 'meta' && hop.name === 'depends_on';

function resourcesIn(vertex: Vertex): string[] {
  if (vertex.is === 'end') return vertex.dependencies().flatMap(({ on }) => resourcesIn(on));
  return vertex.is === 'resource' && !isData(vertex.name) ? [vertex.name] : [];
}

/** What is written on the calls of the modules around a vertex, innermost first. */
const inherited = (vertex: Vertex): Dependency[] =>
  vertex
    .dependencies()
    .flatMap(({ on }) =>
      on.is === 'start' ? [...on.dependencies().filter(({ hop }) => isDependsOn(hop)), ...inherited(on)] : [],
    );

export function waitsOf(configuration: Configuration, block: string): Wait[] {
  const vertex = configuration.vertices().get(block);
  const own = vertex?.dependencies().filter(({ on, hop }) => on.is === 'resource' || isDependsOn(hop)) ?? [];
  return [...own, ...(vertex ? inherited(vertex) : [])].flatMap(({ on, hop }) =>
    hop ? [{ hop, on: on.name, blocks: resourcesIn(on) }] : [],
  );
}
