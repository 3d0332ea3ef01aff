import { terraform, type Command } from '../../model/command.ts';
import { say } from '../../model/text.ts';
import type { Scene } from '../../trace/scene.ts';

/** `backend "remote"` refuses `-out`, and so does `cloud` before 1.6. */
export const runsRemotely = ({ configuration: { backend } }: Scene): boolean =>
  backend === 'remote' || backend === 'cloud';

export const planOnly = ({ run }: Scene): Command => terraform(run.tool, 'plan', say`plan`);

/** The plan's name has no dot, at which PowerShell would split the option. */
export const planAgain = (scene: Scene): Command[] =>
  runsRemotely(scene)
    ? [terraform(scene.run.tool, 'apply', say`apply`)]
    : [terraform(scene.run.tool, 'plan', say`plan -out=retry`), terraform(scene.run.tool, 'apply', say`apply retry`)];
