import type { Address } from '../model/address.ts';
import { sum } from '../model/collections.ts';
import type { Change } from '../model/plan.ts';
import type { State } from '../model/state.ts';
import { isUnshown, type Value } from '../model/value.ts';
import { breachesOf, type Applied } from './applies.ts';
import type { Order } from './order.ts';
import { isExact, refreshedBy, storedWhenPlanned, writes, type Planned } from './plans.ts';
import { changedAttributes, near, sample, standing } from './standing.ts';
import { objectFor } from './states.ts';

/** What is known of a run so far. */
interface Attempt {
  plan?: Planned;
  applied?: Applied;
  after?: State;
}

/** Whether a later plan asks for one of a change's edits all over again, which says nothing about their order. */
function repeats(change: Change, later: Change): boolean {
  // Hidden values all look alike.
  const isHidden = (value: Value) => value.kind === 'unknown' || isUnshown(value);
  const edits = changedAttributes(change).filter(({ after }) => !isHidden(after));
  return changedAttributes(later).some(({ name, before, after }) =>
    edits.some((edit) => edit.name === name && near(edit.before, before) && near(edit.after, after)),
  );
}

/** For each change: 1 where a plan starts from its result, -1 where from what it found. */
function startsFrom(plan: Planned, changes: Change[]): number[] {
  return sample(changes).map((change) => {
    const later = plan.changes().get(change.address);
    if (!later || repeats(change, later)) return 0;
    const side = standing(change, later.action === 'create' ? undefined : later.before());
    return side === 'after' ? 1 : side === 'before' ? -1 : 0;
  });
}

/** How many signs there are that a plan was carried out before another was made. */
function signsOfAge(older: Planned, newer: Planned): number {
  const changes = [...older.changes().values()].filter(writes);
  const [known, knownLater] = [refreshedBy(older), refreshedBy(newer)];
  const made = changes.filter(
    ({ action, address }) => action === 'create' && known && !known.has(address) && knownLater?.has(address),
  );
  const updates = changes.filter(({ action }) => action === 'update');
  return made.length + startsFrom(newer, updates).filter((vote) => vote > 0).length;
}

/** Above zero when a plan starts from what an apply left, below zero when from what it found. */
function votes(candidate: Planned, { plan, applied, after }: Attempt): number {
  const operations = applied?.[0].operations.filter(
    (operation) => writes(operation) && operation.status === 'finished',
  );
  const done = operations && new Set(operations.map(({ address }) => address));
  const refreshed = refreshedBy(candidate);
  const changes = [...(plan?.changes().values() ?? [])].filter(
    (change) => writes(change) && (done?.has(change.address) ?? true),
  );
  const idVotes = (operations ?? []).map(({ address, action, idAfter }) => {
    if (action !== 'create' || !refreshed) return 0;
    if (!refreshed.has(address)) return -1;
    const id = refreshed.get(address);
    return id === undefined || idAfter === undefined || `${id}${idAfter}`.includes('...') ? 0 : id === idAfter ? 1 : -1;
  });
  const [mine, theirs] = [storedWhenPlanned(candidate), plan && storedWhenPlanned(plan)];
  const stateVotes = sample(after ? changes.filter(({ action }) => action === 'update') : []).map((change) => {
    const later = candidate.changes().get(change.address);
    const left = after && objectFor(after, change.address)?.value();
    const [found, stored] = [theirs?.(change) ?? change.before(), later && (mine(later) ?? later.before())];
    if (!left || !stored || near(found, left)) return 0;
    // Plan text shows an object after its refresh, which may have undone the change.
    return near(stored, left) ? 1 : isExact(candidate.forms[0]) && near(stored, found) ? -1 : 0;
  });
  return sum([...startsFrom(candidate, changes), ...idVotes, ...stateVotes]);
}

const addressesOf = (plan: Planned | undefined): Address[] =>
  plan ? [...plan.changes().keys(), ...(refreshedBy(plan)?.keys() ?? [])] : [];

/** Whether a plan was made after an apply of the same resources: `presumed` where it may be, and nothing says. */
export function follows(candidate: Planned, attempt: Attempt, order: Order): 'shown' | 'presumed' | undefined {
  const { plan, applied } = attempt;
  const last = applied?.[0] ?? plan?.forms[0];
  const [best] = candidate.forms;
  if (!last || candidate === plan || (best.unit ?? last.unit) !== (last.unit ?? best.unit)) return undefined;
  const here = applied && candidate.forms.find(({ place }) => place.file === last.place.file);
  if (here) return order(last, here) < 0 ? 'shown' : undefined;
  const mine = new Set([...addressesOf(plan), ...(applied?.[0].operations.map(({ address }) => address) ?? [])]);
  const theirs = addressesOf(candidate);
  if (theirs.length > 0 && !theirs.some((address) => mine.has(address))) return undefined;
  const timed = plan && isExact(plan.forms[0]) && isExact(best) ? order(plan.forms[0], best) : 0;
  if (timed > 0) return undefined;
  const balance = votes(candidate, attempt) - (plan && timed === 0 ? signsOfAge(candidate, plan) : 0);
  if (balance > 0) return 'shown';
  // Without an account of the apply, only values can show that there was one.
  if (balance < 0 || !applied) return undefined;
  if (applied.some((apply) => order(apply, best) < 0)) return 'shown';
  const isPending = (address: Address | null) => writes(candidate.changes().get(address ?? '') ?? { action: 'no-op' });
  const refused = applied.flatMap(breachesOf).filter(({ check }) => check === 'replan');
  if (timed === 0 && refused.length > 0 && !refused.some(({ resource }) => isPending(resource))) return undefined;
  const isTwin = applied[0].operations.filter(writes).every(({ address }) => isPending(address));
  if (isTwin && applied[0].outcome !== 'complete') return undefined;
  return timed < 0 && !isTwin ? 'shown' : 'presumed';
}
