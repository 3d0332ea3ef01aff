// `show -json` of a saved plan.
import { memoize } from '../../model/collections.ts';
import type { Reading } from '../../model/evidence.ts';
import { fromJson } from '../../model/json.ts';
import type { Place } from '../../model/place.ts';
import { ACTIONS, type Action, type Change, type OutputChange, type Plan } from '../../model/plan.ts';
import { addressOf, checkInstances, normalAddress, providerCache, toolOf } from '../identity.ts';
import { asArray, asKey, asObject, asString, entriesIn, objectsIn, stringsIn, type Json } from '../loose.ts';
import { readShownState } from '../state/shown.ts';
import { fromMirrored, markIf } from '../values.ts';
import { readReferences } from './references.ts';

export function readPlanJson(json: Json, place: Place): Reading {
  const problems: string[] = [];
  const providerOf = providerCache();

  function readChange(entry: Json, reason = entry.action_reason): Change[] {
    // An ephemeral resource is opened, never changed.
    if (entry.mode === 'ephemeral') return [];
    const address = normalAddress(asString(entry.address) ?? addressOf(entry.module_address, entry, entry.index));
    const change = asObject(entry.change);
    const steps = stringsIn(change.actions);
    const action = actionOf(steps);
    if (!action) problems.push(`${address} is left out: its action, "${steps.join(', ')}", is not one that we know.`);
    if (!action) return [];
    const previous = asString(entry.previous_address);
    return [
      {
        address,
        action,
        provider: providerOf(entry.provider_name),
        deposed: asString(entry.deposed),
        movedFrom: previous && normalAddress(previous),
        importing: change.importing ? (asString(asObject(change.importing).id) ?? '') : undefined,
        reason: asString(reason),
        createBeforeDestroy: action === 'replace' && steps[0] === 'create',
        keepsOld: (action === 'replace' && steps.includes('forget')) || undefined,
        forcedBy: asArray(change.replace_paths).map((path) => asArray(path).flatMap((step) => asKey(step) ?? [])),
        before: memoize(() => before(change)),
        after: memoize(() => after(change)),
      },
    ];
  }

  checkInstances(asArray(json.resource_changes).length);
  const changes = objectsIn(json.resource_changes).flatMap((entry) => readChange(entry));
  const root = asObject(asObject(json.configuration).root_module);
  const declared = new Map(entriesIn(root.variables));
  const plan: Plan = {
    is: 'plan',
    form: 'json',
    place,
    tool: toolOf(asString(json.terraform_version), changes),
    timestamp: asString(json.timestamp),
    errored: json.errored === true,
    changes: () => changes,
    drift: memoize(() => objectsIn(json.resource_drift).flatMap((entry) => readChange(entry))),
    deferred: memoize(() =>
      objectsIn(json.deferred_changes).flatMap((entry) => readChange(asObject(entry.resource_change), entry.reason)),
    ),
    outputs: memoize(() => entriesIn(json.output_changes).map(readOutput)),
    variables: new Map(
      entriesIn(json.variables).map(([name, { value }]) => [
        name,
        markIf(declared.get(name)?.sensitive, fromJson(value)),
      ]),
    ),
    priorState: memoize(() => (json.prior_state ? readShownState(asObject(json.prior_state), place) : undefined)),
    references: memoize(() => readReferences(root)),
  };
  return { format: 'plan-json', tool: plan.tool, pieces: [plan], problems };
}

/** Two steps are a create with a delete or a forget, in either order. */
const actionOf = (steps: string[]): Action | undefined =>
  steps.length === 2 && steps.includes('create') ? 'replace' : ACTIONS.find((action) => action === steps.join());

const before = (change: Json) => fromMirrored(change.before, change.before_sensitive);
const after = (change: Json) => fromMirrored(change.after, change.after_sensitive, change.after_unknown);

const readOutput = ([name, change]: [string, Json]): OutputChange => ({
  name,
  action: actionOf(stringsIn(change.actions)) ?? 'update',
  before: before(change),
  after: after(change),
});
