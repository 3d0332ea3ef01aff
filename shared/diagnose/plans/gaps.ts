import { terraform } from '../../model/command.ts';
import type { Gap } from '../../model/evidence.ts';
import type { Run } from '../../model/run.ts';
import { say } from '../../model/text.ts';
import type { Scene } from '../../trace/scene.ts';
import { savedAs, settleBy } from '../gaps.ts';

export const showsState = ({ before, after, plans }: Run): boolean =>
  Boolean(before ?? after) || plans.some(({ priorState }) => priorState);

/** The one thing that would do most to settle why a plan fails. */
export function settlePlanBy(scene: Scene): Gap {
  const { run, configuration } = scene;
  if (configuration.vertices().size === 0) return settleBy(scene, false);
  if (configuration.missingModules.length > 0)
    return {
      what: say`The source of the modules that are not in these files.`,
      commands: [terraform(run.tool, 'fetch', say`get`)],
    };
  if (!showsState(run))
    return {
      what: say`The state, which tells what exists already.`,
      commands: [terraform(run.tool, 'fetch', say`state pull > ${savedAs(run.tool, 'current.tfstate')}`)],
    };
  return { what: say`The variable files of this plan, and all of its output.`, commands: [] };
}
