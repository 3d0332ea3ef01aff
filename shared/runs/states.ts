import { isData, type Address } from '../model/address.ts';
import type { Operation } from '../model/apply.ts';
import { maxBy, memoizeWeakly } from '../model/collections.ts';
import type { Change } from '../model/plan.ts';
import type { State, StoredObject } from '../model/state.ts';
import { child, NULL, string } from '../model/value.ts';
import { compare, isBlank } from '../values/compare.ts';
import { breachesOf, type Applied } from './applies.ts';
import type { Order } from './order.ts';
import { isErrored, isExact, refreshedBy, storedWhenPlanned, writes, type Planned } from './plans.ts';
import {
  changedAttributes,
  remoteIdOf,
  near,
  sample,
  standing,
  type ChangedAttribute,
  type Standing,
} from './standing.ts';

export interface Surroundings {
  before?: State;
  after?: State;
  superseded: boolean;
  /** `after` holds other values than were planned, and nothing shows that this apply stored them. */
  isPresumed?: boolean;
}

/** A state's current objects by address. */
export const objectsOf = memoizeWeakly(
  (state: State): Map<Address, StoredObject> =>
    new Map(state.objects.filter(({ deposed }) => !deposed).map((found) => [found.address, found])),
);

export const objectFor = (state: State, address: Address, movedFrom?: Address): StoredObject | undefined =>
  objectsOf(state).get(address) ?? (movedFrom ? objectsOf(state).get(movedFrom) : undefined);

export const standingIn = (state: State, change: Change): Standing =>
  standing(change, objectFor(state, change.address, change.movedFrom)?.value());

const isBackup = ({ place }: State) => Number(place.file.endsWith('.backup'));

/** Oldest first. Two states can share a serial. */
export const byAge = (order: Order) => (first: State, second: State) =>
  (first.lineage === second.lineage && (first.serial ?? 0) - (second.serial ?? 0)) ||
  order(first, second) ||
  isBackup(second) - isBackup(first);

/** Whether instances that the plan left alone have changed, come or gone: the mark of some later run. */
function showsOtherWork(state: State, plan: Planned): boolean {
  if (!isExact(plan.forms[0])) return false;
  const stranger = state.objects.some(({ address }) => !plan.changes().has(address) && !isData(address));
  const resting = [...plan.changes().values()].filter(({ action }) => action === 'no-op');
  return (
    stranger ||
    sample(resting).some((change) => {
      const held = objectFor(state, change.address, change.movedFrom);
      return !held || !near(change.before(), held.value());
    })
  );
}

/** How many of a plan's changes a state shows on each side. */
interface Showing extends Record<NonNullable<Standing>, number> {
  state: State;
  /** It holds a change that the apply refused. */
  retried: boolean;
}

/** Up to 0.11 an update may set other values than it planned, and prints them as it starts. */
const asApplied = (change: Change, operation?: Operation): Change =>
  change.action === 'update' && operation?.replanned
    ? { ...change, after: () => operation.replanned?.after ?? NULL }
    : change;

function showingOf(state: State, telling: Change[], refused: Change[], done: Map<Address, Operation>): Showing {
  const standings = telling.map((change) => standingIn(state, asApplied(change, done.get(change.address))));
  const tally = (side: Standing) => standings.filter((found) => found === side).length;
  // Workspaces hold the same addresses, and differ in their ids.
  const foreign = telling.filter((change) => {
    const held = change.action === 'update' ? objectFor(state, change.address, change.movedFrom) : undefined;
    const isIdKnown = remoteIdOf(change.after()).kind !== 'unknown';
    const reported = done.get(change.address)?.idAfter;
    const ids = [remoteIdOf(change.before()), ...(reported ? [string(reported)] : [])];
    return held && isIdKnown && ids.every((id) => compare(id, remoteIdOf(held.value())) === 'different');
  }).length;
  const isForeign = foreign > telling.length / 2 && foreign > 1;
  return {
    state,
    before: tally('before'),
    after: tally('after'),
    other: tally('other'),
    absent: tally('absent') + (isForeign ? foreign : 0),
    retried: refused.some((change) => standingIn(state, change) === 'after'),
  };
}

/** A plan that undoes drift asks for what the old state holds, so that state seems to show the apply too. */
function predatesRefresh(state: State, { forms: [best] }: Planned): boolean {
  const drifted = best.drift().filter(({ action }) => action === 'update');
  const held = ({ address }: Change) => objectFor(state, address)?.value() ?? NULL;
  const isStored = (drift: Change) =>
    isExact(best) ? compare(drift.before(), held(drift)) === 'same' : standingIn(state, drift) === 'before';
  return drifted.length > 0 && sample(drifted).every(isStored);
}

/** The state that an apply left, among those that show its work. */
function leftBy(plan: Planned, showings: Showing[]): Showing | undefined {
  const score = ({ after, other, absent, retried }: Showing) => after + other / 4 - absent - Number(retried) / 2;
  const first = maxBy(showings, score);
  if (!first) return undefined;
  const later = showings.slice(showings.indexOf(first) + 1).find((other) => score(other) === score(first));
  const isOld = first.after === 0 || predatesRefresh(first.state, plan);
  return later && isOld && !showsOtherWork(later.state, plan) ? later : first;
}

/** Whether a state shows a change made that no refresh can have turned up as drift to undo. */
function showsApply(state: State, plan: Planned, changes: Change[]): boolean {
  const made = changes.filter((change) => standingIn(state, change) === 'after');
  const stored = storedWhenPlanned(plan);
  return made.some((change) => {
    const [was, held] = [stored(change), objectFor(state, change.address, change.movedFrom)?.value()];
    if (was) return !near(was, held ?? NULL);
    if (change.action === 'create') return refreshedBy(plan)?.has(change.address) !== true;
    const isNew = ({ name, before, after }: ChangedAttribute) =>
      after.kind === 'unknown' && !isBlank(before) && !near(before, child(held ?? NULL, name) ?? NULL);
    return !held || changedAttributes(change).some(isNew);
  });
}

function aroundPlan(plan: Planned, applied: Applied | undefined, states: readonly State[], order: Order): Surroundings {
  const finished = applied?.flatMap(({ operations }) => operations.filter(({ status }) => status === 'finished'));
  const done = new Map(finished?.filter(writes).map((operation) => [operation.address, operation]));
  const isAllTelling = done.size === 0 || applied?.some(({ outcome }) => outcome === 'complete');
  const breaches = applied?.flatMap(breachesOf) ?? [];
  const victims = new Set(breaches.map(({ resource }) => resource));
  const stopped = new Set(breaches.filter(({ check }) => check === 'replan').map(({ resource }) => resource));
  const changes = [...plan.changes().values()].filter(writes);
  const telling = sample(changes.filter(({ address }) => !victims.has(address) && (isAllTelling || done.has(address))));
  const refused = sample(changes.filter(({ address }) => stopped.has(address)));
  const isRelated = (state: State) =>
    changes.length === 0 || changes.some(({ address, action }) => action === 'create' || objectFor(state, address));
  const all = states.filter(isRelated).map((state) => showingOf(state, telling, refused, done));

  const silent = all.filter(({ after, before, other, absent }) => after + before + other + absent === 0);
  const earlier = all.filter(
    ({ after, before, other, absent }) => before > after + other + absent && (after === 0 || done.size > 0),
  );
  const olderThan = (state: State) =>
    [
      ...silent.filter((found) => byAge(order)(found.state, state) < 0),
      ...earlier.filter((found) => found.state !== state && (found.state.serial ?? 0) <= (state.serial ?? Infinity)),
    ].filter((found) => found.state.lineage === state.lineage);
  // A server may store any value in another spelling. What must agree is which objects there are, and what rested.
  const mayBeRespelled = ({ state, other }: Showing) =>
    other > 0 &&
    (done.size > 0 || olderThan(state).length > 0) &&
    !predatesRefresh(state, plan) &&
    !showsOtherWork(state, plan);
  const later = all.filter((showing) => {
    const { after, before, other, absent } = showing;
    const [made, against] = mayBeRespelled(showing) ? [after + other, absent] : [after, other + absent];
    return made > against && (done.size === 0 || made > before);
  });
  const best = leftBy(plan, later);
  // With no account of an apply, an unrefreshed state can look as if the plan had been applied.
  const isUnapplied = !applied && best && earlier.length === 0 && !showsApply(best.state, plan, telling);
  const chosen = isUnapplied ? undefined : (best ?? (applied && !isErrored(plan) ? silent.at(-1) : undefined));
  const superseded =
    chosen !== undefined && (chosen.absent > 0 || chosen.retried || showsOtherWork(chosen.state, plan));
  if (chosen && (applied || !superseded)) {
    const before = olderThan(chosen.state).at(-1)?.state;
    return { before, after: chosen.state, superseded, isPresumed: chosen.other > 0 && !before };
  }
  return { before: (earlier.at(-1) ?? (isUnapplied ? best : silent.at(-1)))?.state, superseded: false };
}

/** With no plan, the state after an apply is the first in which what it finished has moved. */
function aroundApply([apply]: Applied, states: readonly State[]): Surroundings {
  const done = sample(
    apply.operations.filter(
      ({ action, status }) => status === 'finished' && (action === 'create' || action === 'update'),
    ),
  );
  const named = [...done.map(({ address }) => address), ...breachesOf(apply).flatMap(({ resource }) => resource ?? [])];
  const fitting = states.filter(
    (state) =>
      named.some((address) => objectFor(state, address)) &&
      done.every(({ address, idAfter }) => {
        const held = objectFor(state, address);
        return (
          held &&
          (!idAfter || idAfter.includes('...') || compare(remoteIdOf(held.value()), string(idAfter)) !== 'different')
        );
      }),
  );
  const moved = (earlier: State, later: State) =>
    done.some(({ address }) => {
      const [from, to] = [objectFor(earlier, address), objectFor(later, address)];
      return !from || !to || !near(from.value(), to.value());
    });
  const latest = fitting.at(-1);
  if (!latest) return { superseded: false };
  const history = states.filter(({ lineage }) => lineage === latest.lineage);
  const before = history.slice(0, history.indexOf(latest)).findLast((state) => moved(state, latest));
  const after = done.length > 0 ? fitting.find((state) => history.includes(state) && !moved(state, latest)) : latest;
  return { before, after, superseded: !before };
}

/** The states on either side of a run, told by their content. `states` are oldest first. */
export function statesAround(
  plan: Planned | undefined,
  applied: Applied | undefined,
  states: readonly State[],
  order: Order,
): Surroundings {
  if (plan) return aroundPlan(plan, applied, states, order);
  const failedToPlan =
    applied?.every(({ planFailed, operations }) => planFailed && !operations.some(writes)) ||
    applied?.flatMap(breachesOf).some(({ check }) => check === 'plan');
  return applied && !failedToPlan ? aroundApply(applied, states) : { before: states.at(-1), superseded: false };
}
