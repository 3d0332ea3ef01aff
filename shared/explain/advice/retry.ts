import { runsRemotely } from '../../diagnose/gaps.ts';
import { isData, type Address } from '../../model/address.ts';
import { memoizeWeakly } from '../../model/collections.ts';
import { terraform, type Command } from '../../model/command.ts';
import type { Finding } from '../../model/finding.ts';
import { addressed, say, type Text } from '../../model/text.ts';
import type { Scene } from '../../trace/scene.ts';

/** After `destroy`, a plain plan would create again all that is gone. */
const wasDestroying = memoizeWeakly((scene: Scene): boolean => {
  const managed = [...scene.run.instances.values()].filter(({ address }) => !isData(address));
  if (managed.length === 0 || managed.some(({ action }) => action !== 'delete')) return false;
  const wanted = new Set(scene.evaluator('planned').instances());
  return managed.some(({ address }) => wanted.has(address));
});

export const planOnly = (scene: Scene): Command =>
  terraform(scene.run.tool, 'plan', say`plan${wasDestroying(scene) ? ' -destroy' : ''}`);

/** The plan's name has no dot, at which PowerShell would split the option. */
export const planAgain = (scene: Scene): Command[] =>
  runsRemotely(scene)
    ? [terraform(scene.run.tool, 'apply', say`apply`)]
    : [terraform(scene.run.tool, 'plan', say`plan -out=retry`), terraform(scene.run.tool, 'apply', say`apply retry`)];

export const untaint = ({ run }: Scene, address: Address): Command =>
  terraform(run.tool, 'untaint', say`untaint ${addressed(address)}`);

/** For a finding whose commands would now be wrong. */
export const withoutRetry = (finding: Finding, workaround: Text): Finding =>
  finding.advice.commands.length > 0
    ? { ...finding, advice: { ...finding.advice, workaround, commands: [] } }
    : finding;
