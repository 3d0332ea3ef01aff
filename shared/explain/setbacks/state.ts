// The errors that are about the state and the saved plan, and no resource.
import { terraform } from '../../model/command.ts';
import { joinTexts, say, those } from '../../model/text.ts';
import type { Teller } from './account.ts';

export const lock: Teller<'lock'> = ({ failure: { during, id, who, since, operation, reason, local } }, { run }) => {
  const commands = id ? [terraform(run.tool, 'unlock', say`force-unlock ${{ foreign: id }}`)] : [];
  if (during === 'release')
    return {
      headline: say`The lock on the state was not released.`,
      message: reason,
      advice: id
        ? say`If the next command finds this run's own lock still there, release it:`
        : say`If the next command finds the state locked, see that the lock is this run's before you release it.`,
      commands,
    };
  if (!id && !who && !local)
    return {
      headline: say`The state could not be locked.`,
      message: reason,
      advice: say`The error names no holder. Check the backend, and your access to its locks.`,
    };
  const holder = those(
    who !== undefined && say`${{ foreign: who }}`,
    operation !== undefined && say`running ${{ foreign: operation }}`,
    since !== undefined && say`since ${{ time: since.replace(/\.\d+/, '') }}`,
  );
  const headline = say`Another run holds the lock${holder.length > 0 ? ': ' : ''}${joinTexts(holder, say`, `)}.`;
  // The system holds the lock on a file for as long as its process lives, and force-unlock refuses it.
  return local
    ? { headline, message: null, advice: say`That run is still alive. Let it finish, or stop it where it runs.` }
    : {
        headline,
        message: null,
        advice: say`Wait for that run: two that write at once damage the state. Only when you know that it is over, release its lock${id ? ':' : '.'}`,
        commands,
      };
};

export const unsaved: Teller<'unsaved'> = ({ failure: { rescued } }) => ({
  headline: say`The backend did not take the new state.`,
  advice: say`${
    rescued === 'console'
      ? say`The only copy is the JSON in the output, above the error: save it as errored.tfstate.`
      : rescued === 'file'
        ? say`The only copy is errored.tfstate, where the apply ran: in a CI job, save it before the job's files are removed.`
        : say`Look for errored.tfstate where the apply ran. Without it, what was created has to be imported.`
  } Fix what kept the backend from taking it.`,
});

const STALE = {
  state: say`The state changed after the plan was made: by another apply, or by an earlier attempt at this one.`,
  lineage: say`The plan was made for another state.`,
  versions: say`The plan was made with other versions of the providers or of the tool.`,
  errored: say`The saved plan is incomplete: planning had ended in an error, which the job did not stop at.`,
};

export const stalePlan: Teller<'stale-plan'> = ({ failure: { why } }) => ({
  headline: STALE[why],
  message: why === 'versions' ? undefined : null,
  advice: say`${why === 'lineage' ? 'Check the workspace and the backend. ' : ''}Make a new plan and review it anew: it may differ from the one that was approved.`,
});
