// The errors that are no finding: what failed, what it held up, and what to do.
import { blockOf, type Address } from '../../model/address.ts';
import { groupBy } from '../../model/collections.ts';
import type { Failure } from '../../model/failure.ts';
import type { Finding, Setback } from '../../model/finding.ts';
import { say, type Text } from '../../model/text.ts';
import { dependenciesIn } from '../../timeline/dependencies.ts';
import { unstartedIn } from '../../timeline/fallout.ts';
import type { Scene } from '../../trace/scene.ts';
import { untaint } from '../advice/retry.ts';
import type { Tally } from '../situation/tally.ts';
import { these } from '../wording.ts';
import { wordsOf, type Account, type Teller } from './account.ts';
import { exists } from './exists.ts';
import { incidentsOf, type Incident } from './incidents.ts';
import { crash, interrupt, provisioner } from './processes.ts';
import { condition, credentials, denied, init, inUse, other, plainly, rejected, timeout } from './refusals.ts';
import { lock, stalePlan, unsaved } from './state.ts';

const mistake = plainly(say`the configuration has a mistake`, say`Correct it as the message says.`);

const TELLERS: { [Is in Failure['is']]: Teller<Is> } = {
  ...{ exists, lock, unsaved, crash, interrupt, provisioner, condition, rejected, timeout, credentials, denied, init },
  'stale-plan': stalePlan,
  'in-use': inUse,
  'not-found': plainly(
    say`something was not found`,
    say`If what the message names was made a moment before, trying again is often enough. If not, check its name, its account and its region.`,
  ),
  throttled: plainly(
    say`the service refused so many requests`,
    say`Wait a little, and apply with a lower -parallelism.`,
  ),
  quota: plainly(say`a limit of the service was reached`, say`Free some of it, or have the limit raised.`),
  network: plainly(
    say`the service could not be reached`,
    say`Check its address, and the way there from where this runs.`,
  ),
  configuration: mistake,
  instances: mistake,
  inconsistency: other,
  cycle: other,
  'prevented-destroy': other,
};

const accountOf = (incident: Incident, scene: Scene): Account =>
  incident.failure
    ? (TELLERS[incident.failure.is] as typeof other & Teller<never>)(incident as never, scene)
    : other(incident);

/** The changes that each kept from starting. Terraform goes on with all that does not depend on a failure. */
function blockedBy(scene: Scene, incidents: Incident[], { notStarted, failed }: Tally, isAlone: boolean): Address[][] {
  if (isAlone || notStarted.length === 0) return incidents.map(() => notStarted);
  const { run } = scene;
  const owners = new Map(incidents.flatMap((one) => one.resources.map((address) => [address, one] as const)));
  const unready = new Map(incidents.flatMap((one) => one.errors.map(({ provider }) => [provider?.name, one] as const)));
  const stranded = notStarted.filter((address) => unready.has(run.instances.get(address)?.provider.name ?? ''));
  for (const address of stranded)
    owners.set(address, unready.get(run.instances.get(address)?.provider.name) as Incident);
  const unstarted = unstartedIn(run, dependenciesIn(scene), [...failed, ...owners.keys()]);
  const signal = incidents.find(({ failure }) => failure?.is === 'interrupt');
  const byOwner = groupBy(unstarted, ({ address, blockedBy }) =>
    blockedBy ? owners.get(blockedBy) : (owners.get(address) ?? signal),
  );
  return incidents.map((one) => byOwner.get(one)?.map(({ address }) => address) ?? []);
}

/** What becomes of the objects that were left half made. */
function aftercare({ failure, resources, doing }: Incident, tainted: Address[], lost: Address[], scene: Scene): Text {
  const mayBeTainted = !scene.run.after && failure?.is === 'timeout' && (doing ?? 'create') === 'create';
  const sentences = [
    mayBeTainted && resources.length > 0
      ? say` If it was being created, it may be in the state as tainted, and the next plan would replace it.`
      : [],
    lost.length > 0
      ? say` If ${these(lost)} did come to exist, import or remove ${lost.length > 1 ? 'them' : 'it'} before you apply again.`
      : [],
    tainted.length > 0
      ? say` To keep ${these(tainted)} instead of replacing ${tainted.length > 1 ? 'them, make sure that each' : 'it, make sure that it'} is complete, then:`
      : [],
  ];
  return sentences.flat();
}

export function setbacksOf(scene: Scene, findings: readonly Finding[], tally: Tally): Setback[] {
  const incidents = incidentsOf(scene);
  if (incidents.length === 0) return [];
  const blocked = blockedBy(scene, incidents, tally, incidents.length === 1 && findings.length === 0);
  const [allTainted, allLost] = [new Set(tally.tainted), new Set(tally.untracked)];
  return incidents.map((incident, index) => {
    const { failure, resources, place, errors, doing } = incident;
    const { headline, advice, edits, commands = [], message } = accountOf(incident, scene);
    // One that was tainted before, and now cannot be destroyed, is not worth keeping.
    const tainted = doing === 'delete' ? [] : resources.filter((address) => allTainted.has(address));
    const own = new Set(resources);
    const lost = resources.filter((address) => allLost.has(address));
    return {
      is: failure?.is ?? 'other',
      resources,
      place,
      headline,
      message: message === null ? undefined : (message ?? (errors[0] && wordsOf(errors[0]))),
      blocked: blocked[index]?.filter((address) => !own.has(address) && !own.has(blockOf(address))) ?? [],
      advice: say`${advice}${aftercare(incident, tainted, lost, scene)}`,
      edits,
      commands: [...commands, ...tainted.map((address) => untaint(scene, address))],
    };
  });
}
