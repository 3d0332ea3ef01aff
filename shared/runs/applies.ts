import { parseAddress, formatAddress, type Address } from '../model/address.ts';
import type { Apply, Diagnostic, Operation } from '../model/apply.ts';
import { maxBy, memoize } from '../model/collections.ts';
import type { Change } from '../model/plan.ts';
import { isOlder } from '../model/tool.ts';
import { string, valueAt } from '../model/value.ts';
import { compare } from '../values/compare.ts';
import type { Order } from './order.ts';
import { isErrored, writes, type Planned } from './plans.ts';
import { remoteIdOf } from './standing.ts';

/** One apply in all the accounts that were found, the console's first. */
export type Applied = [Apply, ...Apply[]];

export const breachesOf = (apply: Apply) => apply.diagnostics.flatMap(({ breaches }) => breaches);

export const refusesErrored = ({ failure }: Diagnostic) => failure?.is === 'stale-plan' && failure.why === 'errored';

/** A job that pipes its plan into `tee` goes on to apply a plan that failed. That refusal would hide the reason. */
function withoutEchoes(applies: readonly Apply[]): readonly Apply[] {
  const isEcho = ({ diagnostics }: Apply) => diagnostics.length > 0 && diagnostics.every(refusesErrored);
  return applies.some((apply) => apply.outcome === 'failed' && !isEcho(apply))
    ? applies.filter((apply) => !isEcho(apply))
    : applies;
}

/** Logs up to 0.11 name an instance without its module, and the only one of a `count` with or without its index. */
function localName(address: Address): string {
  const parts = parseAddress(address);
  return parts ? formatAddress({ ...parts, module: [], key: parts.key === 0 ? undefined : parts.key }) : address;
}

const workOf = (apply: Apply): Set<string> =>
  new Set(apply.operations.filter(writes).map(({ address }) => localName(address)));

/** The share of their work that two accounts have in common; 0 when they cannot be of one apply. */
function likeness(first: Apply, second: Apply): number {
  const outcomes = new Set([first.outcome, second.outcome]);
  if (first.form === second.form && first.place.file === second.place.file) return 0;
  if (
    (outcomes.has('complete') && outcomes.has('failed')) ||
    (first.unit ?? second.unit) !== (second.unit ?? first.unit)
  )
    return 0;
  const [mine, theirs] = [workOf(first), workOf(second)];
  if (mine.size > 0 && theirs.size > 0) {
    const details = (apply: Apply) =>
      apply.diagnostics
        .map(({ detail }) => detail)
        .sort()
        .join();
    if (first.form === second.form && details(first) !== details(second)) return 0;
    return [...mine].filter((name) => theirs.has(name)).length / Math.max(mine.size, theirs.size);
  }
  // A pasted error has no operations, and belongs to a log that names its victim.
  const victims = (apply: Apply) =>
    apply.diagnostics.flatMap((found) => found.resource ?? found.breaches.flatMap(({ resource }) => resource ?? []));
  const shared = victims(first).some((victim) => victims(second).includes(victim));
  // Logs up to 0.11 record no operations, and tie only an inconsistency to its resource.
  const isMute = [first, second].some(
    (apply) => apply.form === 'log' && apply.operations.length + victims(apply).length === 0,
  );
  return first.form !== second.form && (shared || isMute || mine.size + theirs.size === 0) ? LEAST_LIKENESS : 0;
}

/** Below 1, since either account may be cut off. */
const LEAST_LIKENESS = 0.6;

export function gatherApplies(applies: readonly Apply[], order: Order): Applied[] {
  const gathered: Applied[] = [];
  const sorted = withoutEchoes(applies).toSorted(order);
  for (const apply of sorted.filter(({ form }) => form !== 'log')) {
    const home = gathered.find(([first]) => likeness(first, apply) >= LEAST_LIKENESS);
    if (home) home.push(apply);
    else gathered.push([apply]);
  }
  // A log holds several commands: each console takes the one most like it, and the latest of equals.
  const logs = new Set(sorted.filter(({ form }) => form === 'log').reverse());
  for (const home of gathered.toReversed()) {
    const log = maxBy(logs, (candidate) => likeness(home[0], candidate));
    if (log && likeness(home[0], log) >= LEAST_LIKENESS && logs.delete(log)) home.push(log);
  }
  return [...gathered, ...[...logs].map((log): Applied => [log])].sort((a, b) => order(a[0], b[0]));
}

function carriesOut(operation: Operation, change: Change | undefined): boolean {
  if (!change) return false;
  if (change.action !== 'replace' && change.action !== operation.action) return false;
  // Long ids are shortened with dots.
  const id = operation.action === 'update' && !operation.idBefore?.includes('...') ? operation.idBefore : undefined;
  return (
    id === undefined ||
    remoteIdOf(change.before()).kind !== 'string' ||
    compare(remoteIdOf(change.before()), string(id)) !== 'different'
  );
}

/** How well an apply fits a plan, from 0 (it cannot have applied it) to 1 (it did all that the plan says). */
function fit([apply, ...others]: Applied, plan: Planned): number {
  const [best] = plan.forms;
  const breaches = [apply, ...others].flatMap(breachesOf);
  const failedToPlan = breaches.some(({ check }) => check === 'plan');
  const work = apply.operations.filter((operation) => writes(operation) && !operation.deposed);
  if ((apply.unit ?? best.unit) !== (best.unit ?? apply.unit)) return 0;
  if (isErrored(plan)) return work.length === 0 && apply.outcome !== 'complete' ? 1 : 0;

  const pending = [...plan.changes().values()].filter(writes);
  // The JSON of 1.5 does not say that its plan failed, and is empty if that happened early.
  if (apply.planFailed && pending.length === 0 && best.form === 'json' && isOlder(best.tool?.version, '1.6')) return 1;
  const byLocalName = new Map(apply.form === 'log' ? pending.map((change) => [localName(change.address), change]) : []);
  const changeAt = (address: Address) => plan.changes().get(address) ?? byLocalName.get(localName(address));
  const victims = breaches.filter(({ check, resource }) => resource && (check === 'replan' || check === 'result'));
  const isPlanned = ({ resource, path, planned, problem }: (typeof victims)[number]) => {
    const change = changeAt(resource ?? '');
    const value = change && valueAt(change.after(), path);
    const conflicts =
      problem === 'changed' && value && planned?.kind === 'string' && compare(value, planned) === 'different';
    return change ? writes(change) && !conflicts : best.cutOff;
  };
  if (
    !work.every(
      (operation) =>
        carriesOut(operation, changeAt(operation.address)) || (best.cutOff && !changeAt(operation.address)),
    )
  )
    return 0;
  if (!victims.every(isPlanned) || (failedToPlan && work.length === 0)) return 0;
  const touched = new Set([...work.map(({ address }) => address), ...victims.map(({ resource }) => resource)]);
  const share = pending.length === 0 ? Number(apply.outcome === 'complete') : touched.size / pending.length;
  // An update can turn out to be nothing, but a finished apply does not skip most of its plan.
  return apply.outcome === 'complete' && share < 0.5 ? 0 : share;
}

/** The plans that an apply can have carried out: the one above it in its own file, or else those that it fits best. */
export function plansOf(applied: Applied, plans: readonly Planned[], order: Order): Planned[] {
  const [apply] = applied;
  const here = (plan: Planned) => plan.forms.find(({ place }) => place.file === apply.place.file);
  const eligible = plans.filter((plan) => order(here(plan) ?? apply, apply) <= 0);
  const above = eligible.findLast((plan) => here(plan)?.unit === apply.unit && here(plan));
  const isBare =
    apply.operations.length === 0 && breachesOf(apply).every(({ check }) => check === 'plan' || check === 'function');
  if (above && (isBare || fit(applied, above) > 0)) return [above];
  const isInTime = (plan: Planned) => applied.every((account) => order(plan.forms[0], account) <= 0);
  const score = memoize((plan: Planned) => {
    const share = fit(applied, plan);
    return share && share + (isInTime(plan) ? 0.01 : 0);
  });
  const best = Math.max(0, ...eligible.map(score));
  return best > 0 ? eligible.filter((plan) => score(plan) === best) : [];
}
