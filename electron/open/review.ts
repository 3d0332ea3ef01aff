import { plansToReview } from '../../shared/explain/parts.ts';
import type { Part } from '../../shared/model/review.ts';
import type { Scene } from '../../shared/trace/scene.ts';
import type { Investigated } from './open.ts';

/** The masked reviews of what was opened: of all its plans that count, or of the `only` run. */
export function reviewsOf({ investigation, mask }: Pick<Investigated, 'investigation' | 'mask'>, only?: Scene): Part[] {
  const chosen: ReturnType<typeof plansToReview> = only ? [{ scene: only }] : plansToReview(investigation);
  return chosen.flatMap(({ scene, name }) => {
    const review = investigation.review(scene);
    if (!review) return [];
    return {
      unit: name && mask.text(name),
      review: mask.review(review),
      risks: investigation.risks(scene).map(mask.risk),
    };
  });
}
