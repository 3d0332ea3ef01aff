import type { Address } from '../model/address.ts';
import type { Apply } from '../model/apply.ts';
import { groupBy, memoize } from '../model/collections.ts';
import type { Change, Plan } from '../model/plan.ts';
import type { Value } from '../model/value.ts';
import { differences } from '../values/differences.ts';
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

/** The JSON of 1.5 does not say that its plan failed, and the other forms do. */
export const isErrored = (plan?: Planned): boolean => plan?.forms.some(({ errored }) => errored) ?? false;

/** Whether it has a provider write something. Forms disagree on listing the others. */
export const writes = ({ action }: { action: string }): boolean => action !== 'no-op' && action !== 'read';

const changesOf = (plan: Plan) =>
  memoize(
    () => new Map(plan.changes().flatMap((change) => (change.deposed ? [] : [[change.address, change] as const]))),
  );

const editedIn = (change: Change) =>
  String(
    differences(change.before(), change.after())
      .map(({ path }) => path)
      .sort(),
  );

function isFormOf(plan: Plan, { forms: [best], changes }: Planned): boolean {
  if (isExact(plan) && plan.timestamp && best.timestamp)
    return Date.parse(plan.timestamp) === Date.parse(best.timestamp);
  const mine = [...changesOf(plan)().values()].filter(writes);
  const theirs = [...changes().values()].filter(writes);
  if (!plan.cutOff && !best.cutOff && mine.length !== theirs.length) return false;
  const listed = best.cutOff ? mine.filter(({ address }) => changes().has(address)) : mine;
  // What one text hides as unchanged would fit any change that the other shows.
  const isWholeText = [plan, best].every(({ form, cutOff }) => form === 'text' && !cutOff);
  return (
    (listed.length > 0 || mine.length + theirs.length === 0) &&
    listed.every(({ address, action }) => changes().get(address)?.action === action) &&
    sample(listed).every((change) => {
      const twin = changes().get(change.address) ?? change;
      if (isWholeText && change.action === 'update' && editedIn(change) !== editedIn(twin)) return false;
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

/** `terraform show` prints a plan again, but without the lines of its refresh. */
const isOwnCommand = ({ form, refreshed }: Plan): boolean => form !== 'text' || Boolean(refreshed?.size);

/** `mayComeBack` says of a change whether applying it can have left all as it was. */
export function gatherPlans(
  plans: readonly Plan[],
  applies: readonly Apply[],
  order: Order,
  mayComeBack: (change: Change) => boolean,
): Planned[] {
  const gathered: Planned[] = [];
  const consoles = applies.filter(({ form }) => form !== 'log');
  const isAlone = (plan: Plan) => !consoles.some(({ place }) => place.file === plan.place.file);
  // A diff that keeps coming back makes equal plans, on either side of an apply. So does a job that plans once for
  // review and again as it applies, and then only the diff can tell.
  const mayStraddle = (first: Plan, second: Plan) =>
    first.place.file !== second.place.file &&
    consoles.some(({ outcome }) => outcome === 'complete') &&
    [first, second].every(isOwnCommand) &&
    ([first, second].every(isAlone) || sample(first.changes().filter(writes)).every(mayComeBack));
  const apart = (first: Plan, second: Plan) =>
    first.form === second.form &&
    (consoles.some((apply) => order(first, apply) * order(second, apply) < 0) || mayStraddle(first, second));
  const rank = (plan: Plan) => EXACTNESS.indexOf(plan.form) + (plan.cutOff ? EXACTNESS.length : 0);
  const homesOf = (plan: Plan) =>
    gathered.filter(
      (home) =>
        (plan.unit ?? home.forms[0].unit) === (home.forms[0].unit ?? plan.unit) &&
        !home.forms.some((form) => apart(form, plan)) &&
        isFormOf(plan, home),
    );
  for (const [, peers] of [...groupBy(plans, rank)].sort(([a], [b]) => a - b)) {
    // One that fits a single plan takes it before one that fits two can.
    const choices = memoize((plan: Plan) => homesOf(plan).length);
    peers.sort((a, b) => choices(a) - choices(b) || Number(isAlone(a)) - Number(isAlone(b)) || order(a, b));
    for (const plan of peers) {
      const homes = homesOf(plan);
      const home = homes.find(({ forms }) => forms.every(({ form }) => form !== plan.form)) ?? homes[0];
      if (home) home.forms.push(plan);
      else gathered.push({ forms: [plan], changes: changesOf(plan) });
    }
  }
  return gathered.map(withForcing).sort((a, b) => order(a.forms[0], b.forms[0]));
}

export const refreshedBy = ({ forms }: Planned) => forms.find(({ refreshed }) => refreshed?.size)?.refreshed;

/** What the state held of an instance when an exact plan was made, before its refresh. */
export function storedWhenPlanned(plan: Planned): (change: Change) => Value | undefined {
  if (!isExact(plan.forms[0])) return () => undefined;
  const drift = new Map(plan.forms[0].drift().map((change) => [change.address, change]));
  return (change) => (drift.get(change.address) ?? change).before();
}
