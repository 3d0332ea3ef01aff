// Which blocks Terraform applies before which. It orders whole blocks, across all the instances of their modules.
import type { Vertex } from '../config/dependencies.ts';
import { blockOf } from '../model/address.ts';
import { groupBy, memoize } from '../model/collections.ts';
import type { Hop } from '../model/ref.ts';
import type { Scene } from '../trace/scene.ts';

interface Prerequisite {
  block: string;
  /** Set where no value leads to it. */
  dependsOn?: Hop;
  /** A state or a plan lists it, and the configuration that would say why is not there. */
  unexplained?: boolean;
}

export interface Dependencies {
  /** Whether the evidence says what a block depends on. */
  knows(block: string): boolean;
  /** The nearest of the given blocks that a block depends on, through any number of others. */
  nearest(among: ReadonlySet<string>): (block: string) => Prerequisite[];
  /** What a block depended on before the apply, however indirectly. That is what orders destroys. */
  stored(block: string): ReadonlySet<string>;
}

type Way = Omit<Prerequisite, 'block'>;

export function dependenciesIn({ run, configuration }: Scene): Dependencies {
  const objects = memoize(() => {
    const before = run.before ?? run.plans[0]?.priorState?.();
    return groupBy([...(before?.objects ?? []), ...(run.after?.objects ?? [])], ({ address }) => blockOf(address));
  });
  // The instances of a block have the same dependencies, unless an apply has changed them halfway.
  const stored = memoize((block: string) => {
    const all = objects().get(block);
    return new Set([all?.[0], all?.at(-1)].flatMap((object) => object?.dependencies.map(blockOf) ?? []));
  });
  const references = memoize(() => run.plans.find((plan) => plan.references)?.references?.());
  const referencesInto = memoize(() => groupBy(references() ?? [], ({ to }) => to.block));

  const isDeclared = (block: string) => configuration.vertices().has(block);
  const vertexOf = memoize(
    (name: string): Vertex => configuration.vertices().get(name) ?? { is: 'resource', name, dependencies: () => [] },
  );

  const waysFrom = memoize(({ is, name, dependencies }: Vertex): [Vertex, Way][] => {
    const declared = dependencies().map(({ on, hop }): [Vertex, Way] => [
      on,
      { dependsOn: hop?.is === 'meta' && hop.name === 'depends_on' ? hop : undefined },
    ]);
    if (is !== 'resource' || (isDeclared(name) && configuration.missingModules.length === 0)) return declared;
    const listed = [...stored(name), ...(referencesInto().get(name) ?? []).map(({ from }) => from.block)];
    const unexplained = listed.filter((other) => !isDeclared(name) || !isDeclared(other));
    return [...declared, ...unexplained.map((other): [Vertex, Way] => [vertexOf(other), { unexplained: true }])];
  });

  function nearest(among: ReadonlySet<string>, block: string): Prerequisite[] {
    const start = vertexOf(block);
    const isWanted = (vertex: Vertex) => vertex !== start && among.has(vertex.name);
    // What any value reaches is not waited for by `depends_on` alone, so values are followed first.
    const [byValue, ordered] = [new Map<Vertex, Way>([[start, {}]]), new Map<Vertex, Way>()];
    for (const reached of [byValue, ordered]) {
      for (const [vertex, way] of reached) {
        if (isWanted(vertex)) continue;
        for (const [next, step] of waysFrom(vertex)) {
          const dependsOn = way.dependsOn ?? step.dependsOn;
          const into = dependsOn ? ordered : byValue;
          if (byValue.has(next) || into.has(next)) continue;
          into.set(next, { dependsOn, unexplained: way.unexplained ?? step.unexplained });
          if (!dependsOn) ordered.delete(next);
        }
      }
    }
    return [...byValue, ...ordered].flatMap(([vertex, way]) =>
      isWanted(vertex) ? { block: vertex.name, ...way } : [],
    );
  }

  return {
    stored,
    knows: (block) => isDeclared(block) || objects().has(block) || references() !== undefined,
    nearest: (among) => memoize((block: string) => nearest(among, block)),
  };
}
