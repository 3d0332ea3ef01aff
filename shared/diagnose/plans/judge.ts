import type { Diagnostic } from '../../model/apply.ts';
import { memoize } from '../../model/collections.ts';
import { forecastOf } from '../../trace/changes/forecast.ts';
import type { Scene } from '../../trace/scene.ts';
import { foreseeCycles, judgeCycle } from './cycles.ts';
import { judgeDestroys } from './destroys.ts';
import { foreseeInstances, judgeInstances, type Reported } from './instances.ts';
import type { PlanVerdict } from './verdict.ts';

/** A value of the wrong type is an ordinary error, and Terraform's message says all that there is to say. */
const isAboutInstances = (error: Diagnostic): error is Reported =>
  error.failure?.is === 'instances' && error.failure.why !== 'invalid';

/** Whether an error is told as a finding. */
export const isJudged = (error: Diagnostic): boolean =>
  error.failure?.is === 'cycle' || error.failure?.is === 'prevented-destroy' || isAboutInstances(error);

/** A verdict on each error that kept a plan from being made. */
export function judgePlan(scene: Scene): PlanVerdict[] {
  const { diagnostics } = scene.run;
  const forecast = memoize(() => forecastOf(scene));
  const instances = diagnostics.filter(isAboutInstances);
  const destroys = diagnostics.filter(({ failure }) => failure?.is === 'prevented-destroy');
  return [
    ...diagnostics.flatMap((error) =>
      error.failure?.is === 'cycle' ? [judgeCycle(scene, error.failure.nodes, error)] : [],
    ),
    ...(instances.length > 0 ? judgeInstances(scene, forecast(), instances) : []),
    ...(destroys.length > 0 ? judgeDestroys(scene, forecast(), destroys) : []),
  ];
}

/** What the configuration shows before any plan. Terraform evaluates nothing while there is a cycle. */
export function foreseePlan(scene: Scene): PlanVerdict[] {
  const cycles = foreseeCycles(scene);
  return cycles.length > 0 ? cycles : foreseeInstances(scene);
}
