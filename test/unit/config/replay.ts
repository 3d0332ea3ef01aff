import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { World } from '../../../shared/config/evaluator.ts';
import { loadConfiguration } from '../../../shared/config/load.ts';
import { blockOf } from '../../../shared/model/address.ts';
import { fromJson } from '../../../shared/model/json.ts';
import {
  formatValue,
  hasUnknown,
  hasUnrecorded,
  isPrimitive,
  NULL,
  object,
  sequence,
  UNKNOWN,
  UNRECORDED,
  type Value,
} from '../../../shared/model/value.ts';
import { textsIn } from './support.ts';

function planned(after, unknown): Value {
  if (unknown === true) return UNKNOWN;
  // 0.12 lists the unknown elements of a set only in `after_unknown`.
  const length = Math.max(after?.length, unknown?.length ?? 0);
  if (Array.isArray(after)) return sequence(Array.from({ length }, (_, i) => planned(after[i], unknown?.[i])));
  if (after === null || typeof after !== 'object') return fromJson(after);
  return object(Object.keys({ ...after, ...unknown }).map((key) => [key, planned(after[key], unknown?.[key])]));
}

const resourcesIn = (module) => [...(module?.resources ?? []), ...(module?.child_modules ?? []).flatMap(resourcesIn)];

/** A recorded run's configuration, and the world as its plan JSON describes it. */
export function replay(workdir: string) {
  const plan = JSON.parse(readFileSync(join(workdir, 'plan.json'), 'utf8'));
  const changes = (plan.resource_changes ?? []).filter(({ change }) => change.after);
  const values = new Map<string, Value>([
    ...resourcesIn(plan.prior_state?.values?.root_module)
      .filter(({ mode }) => mode === 'data')
      .map(({ address, values }) => [address, fromJson(values)]),
    ...changes.map(({ address, change }) => [address, planned(change.after, change.after_unknown)]),
  ]);
  const texts = textsIn(workdir);
  const world: World = {
    tool: { version: plan.terraform_version },
    workspace: texts.get('.terraform/environment')?.trim() ?? 'default',
    variables: new Map(Object.entries(plan.variables ?? {}).map(([name, { value }]) => [name, fromJson(value)])),
    read: (address) => values.get(address) ?? UNRECORDED,
    instancesOf: (block) => [...values.keys()].filter((address) => blockOf(address) === block),
  };
  return { configuration: loadConfiguration(texts, ''), world, changes };
}

/**
 * Without the schema: primitives convert, sets have any order, a block gains attributes that were not set, and the
 * legacy SDK makes a collection unknown when an element is.
 */
function agrees(ours: Value, theirs: Value): boolean {
  if (ours.kind === 'null' || ours.kind === 'unrecorded') return true;
  if (theirs.kind === 'unknown') return hasUnknown(ours);
  // For an unknown `for_each`, 0.12 plans one block of unknowns.
  if (ours.kind === 'unknown') return theirs.kind === 'sequence' && theirs.items.length === 1 && hasUnknown(theirs);
  if (isPrimitive(ours) && isPrimitive(theirs)) return String(ours.value) === String(theirs.value);
  if (ours.kind === 'sequence' && theirs.kind === 'sequence') {
    return (
      ours.items.every((item) => theirs.items.some((other) => agrees(item, other))) &&
      theirs.items.every((other) => ours.items.some((item) => agrees(item, other)))
    );
  }
  if (ours.kind === 'object' && theirs.kind === 'object') {
    return Object.entries(ours.members).every(([key, member]) => agrees(member, theirs.members[key] ?? NULL));
  }
  const empty = ['[]', '{}', '""'].includes(formatValue(ours));
  return ours.kind === theirs.kind || (empty && theirs.kind === 'null');
}

/** The arguments whose evaluated value is not the planned one. */
export function disagreements({ configuration, world, changes }: ReturnType<typeof replay>) {
  const evaluator = configuration.evaluator(world);
  const compared = changes.flatMap(({ address }) => {
    const { arguments: all, ignoreChanges } = configuration.declaration(address);
    return [...all.keys()]
      .filter((name) => ignoreChanges !== 'all' && !ignoreChanges.some(([first]) => first === name))
      .map((name) => ({
        address,
        name,
        traced: evaluator.argument(address, name),
        theirs: world.read(address).members[name] ?? NULL,
      }));
  });
  return {
    compared,
    unrecorded: compared.filter(({ traced }) => hasUnrecorded(traced.value)),
    differing: compared.filter(({ traced, theirs }) => !agrees(traced.value, theirs)),
  };
}
