import { loadConfiguration } from '../../../config/load.ts';
import { sceneOf, type Scene } from '../../../trace/scene.ts';
import { textsWith, type Patch } from './source.ts';

/** Each trial loads the configuration again. */
export const MOST_TRIALS = 12;

/** The same run with the edited configuration, so that an edit is tried before it is advised. */
export function sceneWith({ run, configuration }: Scene, patches: Patch[], unset?: string): Scene | undefined {
  const edited = loadConfiguration(textsWith(configuration, patches), configuration.root);
  // What a plan recorded of a variable would win over its edited value.
  const plans = run.plans.map((plan) => ({
    ...plan,
    variables: plan.variables && new Map([...plan.variables].filter(([name]) => name !== unset)),
  }));
  return edited.problems.length > configuration.problems.length ? undefined : sceneOf({ ...run, plans }, edited);
}
