import type { Evaluator } from '../config/evaluator.ts';
import { groupsOf, resourceOf, type Address } from '../model/address.ts';
import { groupBy, memoize } from '../model/collections.ts';
import type { Instance } from '../model/run.ts';
import { movesOf, type Moves } from '../trace/changes/moves.ts';
import { isChanging } from '../trace/changes/upstream.ts';
import type { Scene } from '../trace/scene.ts';

/** A plan, and what every part of its review asks of it. */
export interface Setting {
  scene: Scene;
  changing: Instance[];
  moves: Moves;
  /**
   * Today's configuration against the objects as the last apply left them. The old configuration is not at hand, so
   * where this differs from those objects, it was edited.
   */
  asBefore: Evaluator;
  /** The same, with the named values that each result passed. */
  withNames(): Evaluator;
  /** It is created, and takes the place of no earlier object. */
  isNew(address: Address): boolean;
  /** The instances of a module call, a module instance or a resource. */
  within(group: string): Instance[];
}

/** The groups around an instance, outermost first and ending with its resource. */
export const enclosing = (address: Address): string[] => [...new Set([...groupsOf(address), resourceOf(address)])];

/** Plan text seldom says that an object is gone, but it lists those that it tried to refresh. */
export const hasVanished = ({ run }: Scene, { action, drift, address }: Instance): boolean =>
  action === 'create' && (drift?.action === 'delete' || run.plans.some(({ refreshed }) => refreshed?.has(address)));

export function settingOf(scene: Scene): Setting {
  const { run, configuration } = scene;
  const all = [...run.instances.values()];
  const found = movesOf(scene);
  const isFresh = ({ to }: { to: Address }) => !run.plans.some(({ refreshed }) => refreshed?.has(to));
  const moves = { pairs: found.pairs.filter(isFresh), equals: found.equals.filter(isFresh) };
  const olds = new Map(moves.pairs.map(({ from, to }) => [to, from]));
  const planned = scene.world('planned');
  const read = (address: Address) => {
    const instance = run.instances.get(olds.get(address) ?? address);
    const prior = isChanging(instance) ? instance?.at('prior')?.value : undefined;
    return instance?.drift?.before() ?? prior ?? planned.read(address);
  };
  const groups = memoize(() =>
    groupBy(
      all.flatMap((instance) => enclosing(instance.address).map((group) => ({ group, instance }))),
      ({ group }) => group,
    ),
  );
  return {
    scene,
    // A saved plan lists its changes in no fixed order.
    changing: all.filter(isChanging).sort((a, b) => (a.address < b.address ? -1 : 1)),
    moves,
    asBefore: configuration.evaluator({ ...planned, read }),
    withNames: memoize(() => configuration.evaluator({ ...planned, read, keepsNames: true })),
    isNew(address) {
      const instance = run.instances.get(address);
      return instance?.action === 'create' && !olds.has(address) && !hasVanished(scene, instance);
    },
    within: memoize((group: string) => (groups().get(group) ?? []).map(({ instance }) => instance)),
  };
}
