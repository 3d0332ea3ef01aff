import type { Address } from '../model/address.ts';
import type { Apply } from '../model/apply.ts';
import { maxBy, memoize } from '../model/collections.ts';
import type { Change, Plan } from '../model/plan.ts';
import type { Order } from './order.ts';
import { near, sample } from './standing.ts';

/** One plan in all the forms that were found. */
export interface Planned {
  /** Most exact first. */
  forms: [Plan, ...Plan[]];
  /** The entries of the most exact form, deposed objects aside. */
  changes(): Map<Address, Change>;
}

const EXACTNESS = ['json', 'binary', 'text', 'stream'];

export const isExact = (plan: Plan): boolean => plan.form === 'json' || plan.form === 'binary';

/** Whether it has a provider write something. Forms disagree on listing the others. */
export const writes = ({ action }: { action: string }): boolean => action !== 'no-op' && action !== 'read';

const changesOf = (plan: Plan) =>
  memoize(
    () => new Map(plan.changes().flatMap((change) => (change.deposed ? [] : [[change.address, change] as const]))),
  );

function isFormOf(plan: Plan, { forms: [best], changes }: Planned): boolean {
  if (isExact(plan) && plan.timestamp && best.timestamp)
    return Date.parse(plan.timestamp) === Date.parse(best.timestamp);
  const mine = [...changesOf(plan)().values()].filter(writes);
  const theirs = [...changes().values()].filter(writes);
  if (!plan.cutOff && !best.cutOff && mine.length !== theirs.length) return false;
  const listed = best.cutOff ? mine.filter(({ address }) => changes().has(address)) : mine;
  return (
    (listed.length > 0 || mine.length + theirs.length === 0) &&
    listed.every(({ address, action }) => changes().get(address)?.action === action) &&
    sample(listed).every((change) => {
      const twin = changes().get(change.address) ?? change;
      return near(change.before(), twin.before()) && near(change.after(), twin.after());
    })
  );
}

/** Older saved plans do not say what forces a replacement, and their text does. */
function withForcing({ forms, changes }: Planned): Planned {
  const text = forms.find(({ form }) => form === 'text');
  const shown = text && changesOf(text);
  const completed = (change: Change): Change =>
    change.action === 'replace' && change.forcedBy.length === 0 && !change.reason
      ? { ...change, forcedBy: shown?.().get(change.address)?.forcedBy ?? [] }
      : change;
  return {
    forms,
    changes: memoize(() => new Map([...changes()].map(([address, change]) => [address, completed(change)]))),
  };
}

export function gatherPlans(plans: readonly Plan[], applies: readonly Apply[], order: Order): Planned[] {
  const gathered: Planned[] = [];
  // A diff that keeps coming back makes equal plans, on either side of an apply.
  const apart = (first: Plan, second: Plan) =>
    first.form === second.form &&
    applies.some((apply) => apply.form !== 'log' && order(first, apply) * order(second, apply) < 0);
  const rank = (plan: Plan) => EXACTNESS.indexOf(plan.form) + (plan.cutOff ? EXACTNESS.length : 0);
  for (const plan of plans.toSorted((a, b) => rank(a) - rank(b) || order(a, b))) {
    const homes = gathered.filter(
      (home) =>
        (plan.unit ?? home.forms[0].unit) === home.forms[0].unit &&
        !home.forms.some((form) => apart(form, plan)) &&
        isFormOf(plan, home),
    );
    const home = maxBy(homes, ({ forms }) => -Math.abs(order(forms[0], plan)));
    if (home) home.forms.push(plan);
    else gathered.push({ forms: [plan], changes: changesOf(plan) });
  }
  return gathered.map(withForcing).sort((a, b) => order(a.forms[0], b.forms[0]));
}
