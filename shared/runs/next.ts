import type { Address } from '../model/address.ts';
import type { Change } from '../model/plan.ts';
import type { Applied } from './applies.ts';
import type { Order } from './order.ts';
import { isExact, writes, type Planned } from './plans.ts';
import { changedAttributes, near, sample, standing } from './standing.ts';

/** Whether a later plan asks for one of a change's edits all over again, which says nothing about their order. */
function repeats(change: Change, later: Change): boolean {
  const edits = changedAttributes(change).filter(({ after }) => after.kind !== 'unknown');
  return changedAttributes(later).some(({ name, before, after }) =>
    edits.some((edit) => edit.name === name && near(edit.before, before) && near(edit.after, after)),
  );
}

/** Above zero when a plan starts from what an apply left, below zero when from what it found. */
function votes(candidate: Planned, plan: Planned | undefined, applied: Applied | undefined): number {
  const operations = applied?.[0].operations.filter(
    (operation) => writes(operation) && operation.status === 'finished',
  );
  const done = operations && new Set(operations.map(({ address }) => address));
  const refreshed = candidate.forms.find((form) => form.refreshed?.size)?.refreshed;
  const byValue = [...(plan?.changes().values() ?? [])].filter(
    (change) => writes(change) && (done?.has(change.address) ?? true),
  );
  const valueVotes = sample(byValue).map((change) => {
    const later = candidate.changes().get(change.address);
    if (!later || repeats(change, later)) return 0;
    const side = standing(change, later.action === 'create' ? undefined : later.before());
    return side === 'after' ? 1 : side === 'before' ? -1 : 0;
  });
  const idVotes = (operations ?? []).map(({ address, action, idAfter }) => {
    if (action !== 'create' || !refreshed) return 0;
    if (!refreshed.has(address)) return -1;
    const id = refreshed.get(address);
    return id === undefined || idAfter === undefined || `${id}${idAfter}`.includes('...') ? 0 : id === idAfter ? 1 : -1;
  });
  return [...valueVotes, ...idVotes].reduce<number>((sum, vote) => sum + vote, 0);
}

const addressesOf = (plan: Planned | undefined): Address[] =>
  plan ? [...plan.changes().keys(), ...plan.forms.flatMap(({ refreshed }) => [...(refreshed?.keys() ?? [])])] : [];

/** The first plan that was made after an apply, of the same resources. */
export function nextPlan(
  plan: Planned | undefined,
  applied: Applied | undefined,
  plans: readonly Planned[],
  order: Order,
): Planned | undefined {
  const last = applied?.[0] ?? plan?.forms[0];
  if (!last) return undefined;
  return plans.find((candidate) => {
    const [best] = candidate.forms;
    if (candidate === plan || (best.unit ?? last.unit) !== (last.unit ?? best.unit)) return false;
    const here = applied && candidate.forms.find(({ place }) => place.file === last.place.file);
    if (here) return order(last, here) < 0;
    const mine = new Set([...addressesOf(plan), ...(applied?.[0].operations.map(({ address }) => address) ?? [])]);
    const theirs = addressesOf(candidate);
    if (theirs.length > 0 && !theirs.some((address) => mine.has(address))) return false;
    const timed = plan && isExact(plan.forms[0]) && plan.forms[0].timestamp && isExact(best) && best.timestamp;
    if (timed && order(plan.forms[0], best) > 0) return false;
    const balance = votes(candidate, plan, applied);
    // Without an account of the apply, only values can show that there was one.
    return balance > 0 || (balance === 0 && applied !== undefined && (Boolean(timed) || order(last, best) < 0));
  });
}
