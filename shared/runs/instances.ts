import { typeOf, type Address } from '../model/address.ts';
import type { Diagnostic } from '../model/apply.ts';
import { groupBy, memoize } from '../model/collections.ts';
import { LIMITS, Refusal } from '../model/limits.ts';
import type { Change } from '../model/plan.ts';
import type { Instance, Progress, Stage } from '../model/run.ts';
import { isErrored, writes } from './plans.ts';
import { objectFor, objectsOf, standingIn } from './states.ts';
import { STAGE_READERS, type Account, type Sorted } from './stages.ts';

const named = ({ resource, breaches }: Diagnostic) => breaches[0]?.resource ?? resource;

/** Every instance that the run speaks of. Values are put together when they are first asked for. */
export function reconstruct(run: Sorted, diagnostics: Diagnostic[]): Map<Address, Instance> {
  const { plan, applied, next, before, after } = run;
  const operations = groupBy(
    applied?.find((apply) => apply.operations.length > 0)?.operations ?? [],
    ({ address }) => address,
  );
  const errors = groupBy(
    diagnostics.filter(({ severity }) => severity === 'error'),
    named,
  );
  const tolerated = groupBy(applied?.flatMap((apply) => apply.tolerated ?? []) ?? [], named);
  const drift = new Map(plan?.forms[0].drift().map((change) => [change.address, change]));
  const refreshed = plan?.forms[0].priorState?.();
  const latest = after ?? before ?? refreshed;
  const moved = new Set([...(plan?.changes().values() ?? [])].map(({ movedFrom }) => movedFrom));

  const addresses = new Set([
    ...(plan?.changes().keys() ?? []),
    ...[latest, refreshed]
      .flatMap((state) => [...(state ? objectsOf(state).keys() : [])])
      .filter((address) => !moved.has(address)),
    ...(plan?.forms.flatMap((form) => [...(form.refreshed?.keys() ?? [])]) ?? []).filter(
      (address) => !moved.has(address),
    ),
    ...(next?.changes().keys() ?? []),
    ...drift.keys(),
    ...(applied?.[0].form === 'log' && plan ? [] : operations.keys()),
    ...[...errors.keys(), ...tolerated.keys()].flatMap((address) => address ?? []),
  ]);
  if (addresses.size > LIMITS.instances)
    throw new Refusal(`there are more than the limit of ${LIMITS.instances} instances`);

  const instances = new Map<Address, Instance>();
  for (const address of addresses) {
    const change = plan?.changes().get(address);
    const account = {
      operations: operations.get(address) ?? [],
      errors: errors.get(address) ?? [],
      tolerated: tolerated.get(address) ?? [],
    };
    const stored = latest && objectFor(latest, address, change?.movedFrom);
    const nextChange = next?.changes().get(address);
    const wasRefreshed = plan?.forms.some((form) => form.refreshed?.has(address));
    const isLater = !stored && !change && !wasRefreshed && nextChange?.action === 'create';
    const instance: Instance = {
      address,
      provider: change?.provider ??
        stored?.provider ??
        account.errors[0]?.breaches[0]?.provider ?? { name: typeOf(address).replace(/_.*/, '') },
      action:
        change?.action ?? (plan && !plan.forms[0].cutOff && !isLater && account.errors.length === 0 ? 'no-op' : null),
      change,
      nextChange,
      drift: drift.get(address),
      progress: progressOf(run, change, account),
      inState: stored !== undefined,
      tainted: stored?.tainted ?? false,
      dependencies: stored?.dependencies ?? [],
      at: memoize((stage: Stage) => STAGE_READERS[stage](instance, run, account)),
    };
    instances.set(address, instance);
  }
  return instances;
}

function progressOf(
  { plan, applied, after, next }: Sorted,
  change: Change | undefined,
  { operations, errors }: Account,
): Progress | undefined {
  if (errors.length > 0) return 'failed';
  if (change ? change.action === 'no-op' : !operations.some(writes)) return undefined;
  if (isErrored(plan) || (!applied && !after && !next)) return undefined;
  if (applied?.some(({ outcome }) => outcome === 'complete')) return 'finished';
  if (operations.some(({ status }) => status === 'failed')) return 'failed';
  const goal = change?.action === 'replace' ? 'create' : change?.action;
  if (operations.some(({ action, status }) => status === 'finished' && action === (goal ?? action))) return 'finished';
  const side = after && change && writes(change) ? standingIn(after, change) : undefined;
  const isWatched =
    applied?.[0].form !== 'log' && applied?.[0].outcome === 'failed' && applied[0].operations.length > 0;
  // A replacement that got no further than its delete has left nothing in the state.
  if (!applied && after && change?.action === 'replace' && !objectFor(after, change.address)) return 'not-started';
  if (isWatched && operations.every(({ action }) => action === 'delete')) return 'not-started';
  return side === 'after' ? 'finished' : side === 'before' && operations.length === 0 ? 'not-started' : 'unrecorded';
}
