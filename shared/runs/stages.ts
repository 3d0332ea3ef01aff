import { isData } from '../model/address.ts';
import type { Diagnostic, Operation } from '../model/apply.ts';
import type { Path } from '../model/path.ts';
import type { Change } from '../model/plan.ts';
import type { Instance, Recorded, Stage } from '../model/run.ts';
import type { State } from '../model/state.ts';
import {
  child,
  children,
  isPrimitive,
  NULL,
  object,
  string,
  UNCHANGED,
  UNRECORDED,
  valueAt,
  type Value,
} from '../model/value.ts';
import { complete, withValueAt } from '../values/patch.ts';
import type { Applied } from './applies.ts';
import { isExact, type Planned } from './plans.ts';
import { objectFor, type Surroundings } from './states.ts';

/** The evidence of one run. */
export interface Sorted extends Surroundings {
  plan?: Planned;
  applied?: Applied;
  next?: Planned;
}

/** What the accounts of an apply say about one instance. */
export interface Account {
  operations: Operation[];
  errors: Diagnostic[];
  tolerated: Diagnostic[];
}

function readState(state: State | undefined, { address, change }: Instance): Recorded | undefined {
  const stored = state && objectFor(state, address, change?.movedFrom);
  return stored && { value: stored.value(), place: state.place };
}

/** The keys inside a sensitive value may be secret too. */
function printedIn(value: Value, path: Path = []): Path[] {
  if (value.kind === 'unrecorded' && !value.shown) return [];
  return value.kind === 'object' && value.rest && !value.sensitive
    ? children(value).flatMap(([step, part]) => printedIn(part, [...path, step]))
    : [path];
}

/** A printed value, with what it leaves out taken from another source. */
function completed({ value, place }: Recorded, base?: Recorded, before?: Value): Recorded {
  const whole = { value: complete(value, base?.value, before), place };
  if (!base) return whole;
  return { ...whole, rest: { printed: printedIn(value), place: base.rest?.place ?? base.place } };
}

/** Adds what errors and warnings quote, wherever the value is unrecorded. */
function withQuotes(
  recorded: Recorded | undefined,
  diagnostics: Diagnostic[],
  side: 'planned' | 'found',
): Recorded | undefined {
  let result = recorded;
  for (const { breaches, place } of diagnostics) {
    for (const breach of breaches) {
      const quoted = breach.problem === 'changed' || breach.problem === 'became-unknown' ? breach[side] : undefined;
      const whole = result?.value ?? UNRECORDED;
      const held = valueAt(whole, breach.path);
      if (!quoted || held?.kind !== 'unrecorded' || (breach.check === 'plan' && side === 'found')) continue;
      result = {
        ...result,
        value: withValueAt(whole, breach.path, { ...quoted, sensitive: held.sensitive || quoted.sensitive }),
        place: result?.place ?? place,
      };
    }
  }
  return result;
}

const failing = (errors: Diagnostic[], check: string) => errors.filter(({ breaches }) => breaches[0]?.check === check);
const attemptsOf = ({ errors }: Account) => errors.find(({ attempts }) => attempts);

/** Whether the apply left the object as it found it. */
const isUntouched = ({ action, progress }: Instance, { errors }: Account): boolean =>
  action === 'no-op' || progress === 'not-started' || failing(errors, 'replan').length > 0;

const placeOf = ({ forms: [{ place }] }: Planned, change: Change) => ({
  file: place.file,
  line: change.line ?? place.line,
});

/** Puts an instance's value at each stage together from all that speaks of it. */
export const STAGE_READERS: Record<Stage, (instance: Instance, run: Sorted, account: Account) => Recorded | undefined> =
  {
    prior(instance, { plan, before, after, superseded }, account) {
      const { change, drift } = instance;
      if (change?.action === 'create' || change?.action === 'read') return undefined;
      if (plan && change && isExact(plan.forms[0])) return { value: change.before(), place: placeOf(plan, change) };
      // A backup predates the refresh, and an untouched object in the later state does not.
      const refreshed =
        isUntouched(instance, account) && !(superseded && change) ? readState(after, instance) : undefined;
      const saved = readState(before, instance);
      const drifted = saved && drift && { ...saved, value: complete(drift.after(), saved.value, drift.before()) };
      const base = readState(plan?.forms[0].priorState?.(), instance) ?? refreshed ?? drifted ?? saved;
      const error = attemptsOf(account);
      const shown =
        plan && change
          ? { value: change.before(), place: placeOf(plan, change) }
          : error?.attempts && { value: error.attempts.planned.before, place: error.place };
      return shown ? completed(shown, base) : base;
    },

    planned(instance, { plan }, account) {
      const { change, action } = instance;
      const error = attemptsOf(account);
      const quotes = [...account.errors, ...account.tolerated];
      if (plan && change && isExact(plan.forms[0])) return { value: change.after(), place: placeOf(plan, change) };
      const prior = instance.at('prior');
      const [from, to] = change
        ? [change.before(), change.after()]
        : [error?.attempts?.planned.before, error?.attempts?.planned.after];
      const place = plan && change ? placeOf(plan, change) : error?.place;
      if (from && to && place) return withQuotes(completed({ value: to, place }, prior, from), quotes, 'planned');
      if (action === 'no-op' && plan)
        return prior ?? { value: restingValue(instance, plan), place: plan.forms[0].place };
      return withQuotes(undefined, quotes, 'planned');
    },

    replanned(instance, { applied }, account) {
      const error = attemptsOf(account);
      const operation = account.operations.find(({ replanned }) => replanned);
      const attempt = error?.attempts?.replanned ?? operation?.replanned;
      const place = error?.place ?? (applied && { file: applied[0].place.file, line: operation?.line });
      if (attempt && place) return completed({ value: attempt.after, place }, instance.at('prior'), attempt.before);
      return withQuotes(undefined, failing(account.errors, 'replan'), 'found');
    },

    actual(instance, { after, next, applied }, account) {
      if (instance.action !== 'no-op' && isUntouched(instance, account)) return undefined;
      const stored = readState(after, instance);
      if (stored || (after && !isData(instance.address))) return stored;
      // Up to 0.11 an update prints what it sets as it starts.
      const set =
        instance.action === 'update' && instance.progress === 'finished' ? instance.at('replanned') : undefined;
      const printed = set && account.operations.find(({ replanned }) => replanned)?.replanned?.after;
      const known = set && printed && { ...set, value: scalarsOf(printed) };
      const quoted = withQuotes(known, [...account.tolerated, ...failing(account.errors, 'result')], 'found');
      const last = account.operations.findLast(({ idAfter }) => idAfter && !idAfter.includes('...'));
      if (!last?.idAfter || !applied)
        return quoted ?? (next && isExact(next.forms[0]) ? refreshedBy(next, instance) : undefined);
      const place = quoted?.place ?? { file: applied[0].place.file, line: last.line };
      return { value: withValueAt(quoted?.value ?? UNRECORDED, ['id'], string(last.idAfter)), place };
    },

    next(instance, { next }) {
      const change = instance.nextChange;
      if (!next || !change) return undefined;
      const base = isExact(next.forms[0]) ? undefined : instance.at('actual');
      return completed({ value: change.after(), place: placeOf(next, change) }, base, change.before());
    },
  };

const scalarsOf = (diff: Value): Value =>
  object(
    children(diff).flatMap(([name, value]) => (isPrimitive(value) ? [[String(name), value] as const] : [])),
    UNRECORDED,
  );

/** All that plan text says of an instance that it does not change: its id. */
function restingValue({ address }: Instance, plan: Planned): Value {
  const id = plan.forms
    .map(({ refreshed }) => refreshed?.get(address))
    .find((found) => found && !found.includes('...'));
  return id ? withValueAt(UNCHANGED, ['id'], string(id)) : UNCHANGED;
}

function refreshedBy(next: Planned, { nextChange }: Instance): Recorded | undefined {
  return nextChange?.action === 'no-op' ? { value: nextChange.before(), place: placeOf(next, nextChange) } : undefined;
}

/** One attribute of an instance at a stage. */
export const attributeAt = (instance: Instance | undefined, stage: Stage, name: string): Value =>
  child(instance?.at(stage)?.value ?? UNRECORDED, name) ?? NULL;
