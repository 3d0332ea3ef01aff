// Terraform lists a whole tangle, in no order. One shortest loop in it is what a person can follow.
import type { Dependency, Vertex } from '../../config/dependencies.ts';

/** A dependency, with the vertex that has it. */
export type Link = Dependency & { from: Vertex };

/** The groups of vertices that all depend on one another (Tarjan's algorithm, without recursion). */
export function tanglesAmong(vertices: Iterable<Vertex>, without?: Link): Set<Vertex>[] {
  const tangles: Set<Vertex>[] = [];
  const [order, open] = [new Map<Vertex, number>(), [] as Vertex[]];
  const dependenciesOf = (vertex: Vertex) =>
    vertex.dependencies().filter(({ on }) => vertex !== without?.from || on !== without.on);
  const enter = (vertex: Vertex) => {
    const position = open.push(vertex) - 1;
    order.set(vertex, position);
    return { vertex, position, lowest: position, rest: dependenciesOf(vertex).values() };
  };
  for (const start of vertices) {
    const path = order.has(start) ? [] : [enter(start)];
    for (let top; (top = path.at(-1));) {
      const next = top.rest.next().value?.on;
      if (next && !order.has(next)) path.push(enter(next));
      else if (next) top.lowest = Math.min(top.lowest, order.get(next) ?? Infinity);
      else {
        path.pop();
        const [above, { vertex, position, lowest }] = [path.at(-1), top];
        if (above) above.lowest = Math.min(above.lowest, lowest);
        if (lowest < position) continue;
        const members = open.splice(position);
        for (const member of members) order.set(member, Infinity);
        if (members.length > 1 || dependenciesOf(vertex).some(({ on }) => on === vertex))
          tangles.push(new Set(members));
      }
    }
  }
  return tangles;
}

/** A search from each vertex of a huge tangle would take long, and find little that is shorter. */
const MOST_STARTS = 200;

/** The way back to `start` with the fewest resources, if it has no more than `most`. */
function loopFrom(start: Vertex, follows: (link: Link) => boolean, most: number): Link[] | undefined {
  const reached = new Map<Vertex, Link>();
  let level = [start];
  for (let resources = Number(start.is === 'resource'); level.length > 0 && resources <= most; resources++) {
    const further: Vertex[] = [];
    for (const from of level) {
      for (const dependency of from.dependencies()) {
        const { on } = dependency;
        if (!follows({ ...dependency, from })) continue;
        if (on === start) {
          const loop = [{ ...dependency, from }];
          for (let link = reached.get(from); link; link = reached.get(link.from)) loop.push(link);
          return loop.reverse();
        }
        if (reached.has(on)) continue;
        reached.set(on, { ...dependency, from });
        (on.is === 'resource' ? further : level).push(on);
      }
    }
    level = further;
  }
  return undefined;
}

const resourcesOn = (loop: Link[]): number => loop.filter(({ from }) => from.is === 'resource').length;

function shortestAlong(tangle: ReadonlySet<Vertex>, follows: (link: Link) => boolean): Link[] | undefined {
  const allowed = new Set(tangle);
  let best: Link[] | undefined;
  const rank = ({ is }: Vertex) => (is === 'resource' ? 0 : is === 'local' ? 1 : 2);
  for (const [tried, start] of [...tangle]
    .sort((a, b) => rank(a) - rank(b) || a.name.localeCompare(b.name))
    .entries()) {
    if (best && tried >= MOST_STARTS) break;
    const loop = loopFrom(start, (link) => allowed.has(link.on) && follows(link), best ? resourcesOn(best) : Infinity);
    if (loop && (!best || (resourcesOn(loop) - resourcesOn(best) || loop.length - best.length) < 0)) best = loop;
    // Every loop through it has been seen.
    allowed.delete(start);
  }
  return best;
}

/** A module as a whole waits even for a variable that nothing reads. The way through what reads it tells more. */
const isTelling = ({ from, on }: Link) =>
  from.is !== 'end' || on.is === 'resource' || on.is === 'output' || on.is === 'end';

/** The loop with the fewest resources, and then the fewest steps. It starts at a resource if it has one. */
export const shortestLoop = (tangle: ReadonlySet<Vertex>): Link[] =>
  shortestAlong(tangle, isTelling) ?? shortestAlong(tangle, () => true) ?? [];
