// A process that ended badly: a provisioner's, a provider's or Terraform's own.
import { formatPlace } from '../../model/place.ts';
import { named, say } from '../../model/text.ts';
import { providerOf } from '../../trace/providers.ts';
import type { Scene } from '../../trace/scene.ts';
import { coreTracker, trackerOf } from '../advice/trackers.ts';
import { toolText } from '../wording.ts';
import { subjectOf, type Teller } from './account.ts';
import { interruptionOf, type Incident } from './incidents.ts';

export const provisioner: Teller<'provisioner'> = (incident) => {
  const { failure, resources, doing } = incident;
  const { type, status, signal, output } = failure;
  const end = status ? say`exited with status ${status}` : signal ? say`was ended by a signal` : say`failed`;
  return {
    headline: say`The ${type ? say`${named(type)} ` : ''}provisioner${resources.length > 0 ? say` of ${subjectOf(incident)}` : ''} ${end}.`,
    message: output || (status ? null : undefined),
    advice:
      doing === 'delete'
        ? say`The object was not destroyed. Fix the provisioner: the next apply runs it again.`
        : say`Fix the provisioner: the next apply ${doing ? 'replaces the tainted object and runs it again' : 'runs it again. If it ran on creation, the object is tainted, and will be replaced'}.`,
  };
};

const during = (incident: Incident) =>
  incident.resources.length > 0 ? say` while working on ${subjectOf(incident)}` : [];

function crashedProvider({ failure, resources: [resource], errors }: Incident, scene: Scene) {
  const traced = failure?.is === 'crash' ? failure.provider : undefined;
  const met = resource ? providerOf(scene, resource) : errors.find((error) => error.provider)?.provider;
  if (!traced) return met;
  return met?.name === traced.name ? { ...met, version: traced.version ?? met.version } : traced;
}

export const crash: Teller<'crash'> = (incident, scene) => {
  const { panic, frame } = incident.failure;
  const core =
    incident.failure.core && !incident.errors.some(({ failure }) => failure?.is === 'crash' && failure.core === false);
  const { tool } = scene.run;
  const provider = core ? undefined : crashedProvider(incident, scene);
  const who = core ? toolText(tool) : provider ? say`The provider ${{ provider }}` : say`A provider`;
  if (!panic && !frame && !core)
    return {
      headline: say`${who} stopped answering${during(incident)}.`,
      message: null,
      advice: say`It crashed or was killed, and these files hold no stack trace. If the output had none either, check the memory of the machine or the job; a lower -parallelism needs less.`,
    };
  const tracker = core ? coreTracker(tool) : provider && trackerOf(provider, tool);
  // These name the program's own code, and nothing of the user's.
  const site = frame && say`${named(frame.call)}${frame.place ? say` (${named(formatPlace(frame.place))})` : ''}`;
  return {
    headline: say`${who} crashed${site ? say` in ${site}` : ''}${during(incident)}.`,
    message: panic ?? null,
    advice: say`That is a bug of its own, and can come back. Try another version of it, and report the stack trace to ${tracker ? { url: `https://github.com/${tracker}/issues` } : 'its makers'}.`,
  };
};

export const interrupt: Teller<'interrupt'> = (incident, { run }) => {
  const times = interruptionOf(run);
  const what = times ? say`was interrupted${times === 'twice' ? ' twice' : ''}` : say`was cancelled`;
  return {
    headline: say`The run ${what}${during(incident)}.`,
    message: null,
    advice:
      times === 'twice'
        ? say`After a second signal nothing is waited for, so the state may lack the last changes and its lock may be left. Compare the next plan with what really exists.`
        : say`If nobody pressed Ctrl-C or cancelled the job, look at the job's time limit. A new plan takes up what is left.`,
  };
};
