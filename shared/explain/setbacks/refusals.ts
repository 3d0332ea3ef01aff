// What a provider, its service or the configuration itself refused.
import { terraform } from '../../model/command.ts';
import { attributed, say, type Text } from '../../model/text.ts';
import { formatSeconds } from '../../model/timeline.ts';
import { failing, subjectOf, type Account, type Teller } from './account.ts';
import type { Incident } from './incidents.ts';

/** For a failure whose name is all that we know of it. */
export const plainly =
  (reason: Text, advice: Text) =>
  (incident: Incident): Account => ({ headline: say`${failing(incident)}: ${reason}.`, advice });

export const other = (incident: Incident): Account => ({
  headline: say`${failing(incident)}.`,
  advice: say`Deal with what the message says. Until then the error can come back.`,
});

export const condition: Teller<'condition'> = (incident, scene) => {
  const { failure, resources } = incident;
  const owner = resources.length > 0 ? say` of ${subjectOf(incident)}` : [];
  const wasMade =
    failure.of === 'postcondition' && scene.run.instances.get(resources[0] ?? '')?.progress === 'finished';
  const mend = say`Change what the condition tests, or the condition if it is wrong.`;
  return {
    headline:
      failure.of === 'variable' ? say`A variable's value fails its validation.` : say`A ${failure.of}${owner} failed.`,
    message: failure.message,
    advice: wasMade
      ? say`The change itself was made, and stays in the state. ${mend} Until then a plan can fail on it too.`
      : mend,
  };
};

export const rejected: Teller<'rejected'> = (incident) => ({
  headline: say`${failing(incident)}: ${incident.argument ? attributed(incident.argument) : 'a value'} was rejected.`,
  advice: say`Correct the value that the message names. Until then the error comes back.`,
});

export const timeout: Teller<'timeout'> = (incident) => {
  const { failure, doing } = incident;
  const limit = failure.seconds ? say` after ${{ own: formatSeconds(failure.seconds) }}` : [];
  return {
    headline: say`${failing(incident)}: it timed out${limit}.`,
    advice: say`The provider stopped waiting, but the service may have gone on: look at the object there first. If it only needs longer, raise ${doing ?? 'the limit'} in the resource's timeouts block, where it has one.`,
  };
};

export const credentials: Teller<'credentials'> = (incident) =>
  incident.errors.some(({ failure }) => failure?.is === 'credentials' && failure.expired)
    ? plainly(
        say`the credentials have expired`,
        say`Renew the credentials, for longer than the apply takes. A saved plan keeps those that came from variables, so make a new one.`,
      )(incident)
    : plainly(
        say`the credentials are missing or were refused`,
        say`Check which credentials this run gets, and sign in again.`,
      )(incident);

export const denied: Teller<'denied'> = (incident) => {
  const { action } = incident.failure;
  return {
    headline: say`${failing(incident)}: permission was denied.`,
    advice: say`Check which identity this run uses, and allow it ${action ? { foreign: action } : 'what the message names'}.`,
  };
};

export const inUse: Teller<'in-use'> = (incident) =>
  incident.doing && incident.doing !== 'delete'
    ? plainly(say`something that it needs is in use`, say`Free what the message names, or wait for it.`)(incident)
    : plainly(
        say`it is in use, protected or not empty`,
        say`See what it holds or serves, and remove that only if it may go. An argument such as force_destroy or deletion_protection counts only once it is applied: a destroy reads it from the state.`,
      )(incident);

export const init: Teller<'init'> = (_, { run }) => ({
  headline: say`The directory is not initialised for this configuration.`,
  advice: say`Install its providers and modules, and set up its backend:`,
  commands: [terraform(run.tool, 'other', say`init`)],
});
