import { isData, type Address } from '../model/address.ts';
import type { Operation } from '../model/apply.ts';
import { maxBy } from '../model/collections.ts';
import type { Change } from '../model/plan.ts';
import type { State, StoredObject } from '../model/state.ts';
import { NULL, string } from '../model/value.ts';
import { compare } from '../values/compare.ts';
import { breachesOf, type Applied } from './applies.ts';
import type { Order } from './order.ts';
import { isExact, writes, type Planned } from './plans.ts';
import { idOf, near, sample, standing, type Standing } from './standing.ts';

export interface Surroundings {
  before?: State;
  after?: State;
  superseded: boolean;
}

const indexes = new WeakMap<State, Map<Address, StoredObject>>();

/** A state's current objects by address. */
export function objectsOf(state: State): Map<Address, StoredObject> {
  const index =
    indexes.get(state) ??
    new Map(state.objects.filter(({ deposed }) => !deposed).map((found) => [found.address, found]));
  indexes.set(state, index);
  return index;
}

export const objectFor = (state: State, address: Address, movedFrom?: Address): StoredObject | undefined =>
  objectsOf(state).get(address) ?? (movedFrom ? objectsOf(state).get(movedFrom) : undefined);

export const standingIn = (state: State, change: Change): Standing =>
  standing(change, objectFor(state, change.address, change.movedFrom)?.value());

/** Oldest first. Two states can share a serial. */
export const byAge = (order: Order) => (first: State, second: State) =>
  (first.lineage === second.lineage && (first.serial ?? 0) - (second.serial ?? 0)) || order(first, second);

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
    const isIdKnown = idOf(change.after()).kind !== 'unknown';
    const reported = done.get(change.address)?.idAfter;
    const ids = [idOf(change.before()), ...(reported ? [string(reported)] : [])];
    return held && isIdKnown && ids.every((id) => compare(id, idOf(held.value())) === 'different');
  }).length;
  const isForeign = foreign > telling.length / 2 && foreign > 1;
  return {
    state,
    before: tally('before'),
    after: tally('after'),
    neither: tally('neither') + (isForeign ? foreign : 0),
    retried: refused.some((change) => standingIn(state, change) === 'after'),
  };
}

/** The state that an apply left, among those that show its work. */
function leftBy(plan: Planned, showings: Showing[]): Showing | undefined {
  const score = ({ after, neither, retried }: Showing) => after - neither - Number(retried) / 2;
  const first = maxBy(showings, score);
  if (!first || !isExact(plan.forms[0])) return first;
  // A plan that undoes drift asks for what the old state holds, so that state seems to show the apply too.
  const drifted = plan.forms[0].drift().filter(({ action }) => action === 'update');
  const predatesRefresh = ({ state }: Showing) =>
    drifted.length > 0 &&
    sample(drifted).every(
      (drift) => compare(drift.before(), objectFor(state, drift.address)?.value() ?? NULL) === 'same',
    );
  const later = showings.slice(showings.indexOf(first) + 1).find((other) => score(other) === score(first));
  return later && predatesRefresh(first) && !showsOtherWork(later.state, plan) ? later : first;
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

  const later = all.filter(({ after, before, neither }) => after > neither && (done.size === 0 || after > before));
  const silent = all.filter(({ after, before, neither }) => after + before + neither === 0);
  const earlier = all.filter(
    ({ after, before, neither }) => before > after + neither && (after === 0 || done.size > 0),
  );
  const best = leftBy(plan, later);
  // With no account of an apply, an unrefreshed state can look as if the plan had been applied.
  const isUnapplied = !applied && best && earlier.length === 0 && order(best.state, plan.forms[0]) < 0;
  const chosen = isUnapplied ? undefined : (best ?? (applied && !plan.forms[0].errored ? silent.at(-1) : undefined));
  const superseded =
    chosen !== undefined && (chosen.neither > 0 || chosen.retried || showsOtherWork(chosen.state, plan));
  if (chosen && (applied || !superseded)) {
    const older = [
      ...silent.filter(({ state }) => byAge(order)(state, chosen.state) < 0),
      ...earlier.filter(
        ({ state }) => state !== chosen.state && (state.serial ?? 0) <= (chosen.state.serial ?? Infinity),
      ),
    ].filter(({ state }) => state.lineage === chosen.state.lineage);
    return { before: older.at(-1)?.state, after: chosen.state, superseded };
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
          held && (!idAfter || idAfter.includes('...') || compare(idOf(held.value()), string(idAfter)) !== 'different')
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
  const failedToPlan = applied?.flatMap(breachesOf).some(({ check }) => check === 'plan');
  return applied && !failedToPlan ? aroundApply(applied, states) : { before: states.at(-1), superseded: false };
}
