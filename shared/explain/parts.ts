// Which plans of some evidence a review is about.
import { groupBy } from '../model/collections.ts';
import type { Scene } from '../trace/scene.ts';
import type { Investigation } from './investigation.ts';
import { unitOf } from './situation/units.ts';

/** In each unit, every plan that has yet to be applied, so that none slips past a gate; or else its latest. */
export function plansToReview({ scenes }: Investigation): { scene: Scene; name?: string }[] {
  const planned = scenes.filter(({ run }) => run.plans.length > 0);
  return [...groupBy(planned, ({ run }) => unitOf(run))].flatMap(([unit, all]) => {
    const chosen = all.filter((scene) => scene.run.outcome === 'not-applied' || scene === all.at(-1));
    return chosen.map((scene) => ({ scene, name: chosen.length > 1 ? scene.run.plans[0]?.place.file : unit }));
  });
}
