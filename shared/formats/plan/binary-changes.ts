// The changes in a binary plan. Field numbers are those of Terraform's planfile.proto.
import { parseAddress } from '../../model/address.ts';
import { Refusal } from '../../model/limits.ts';
import type { Path, Step } from '../../model/path.ts';
import type { Action, Change, OutputChange } from '../../model/plan.ts';
import { parseProvider } from '../../model/tool.ts';
import { NULL, string, UNRECORDED, type Value } from '../../model/value.ts';
import { addressOf, normalAddress } from '../identity.ts';
import { markIf, markPaths } from '../values.ts';
import type { Message } from './message.ts';
import { fromMsgpack } from './msgpack.ts';

/** Decodes on first use. What cannot be decoded becomes a problem of the file, and gives the fallback. */
export type Later = <T>(decode: () => T, fallback: T) => () => T;

const ACTIONS: Record<number, Action> = {
  0: 'no-op',
  1: 'create',
  2: 'read',
  3: 'update',
  5: 'delete',
  6: 'replace',
  7: 'replace',
  8: 'forget',
  9: 'replace',
  10: 'replace',
};
const CREATES_FIRST = [7, 9];
const KEEPS_OLD = [9, 10];

const REASONS = [
  undefined,
  'replace_because_tainted',
  'replace_by_request',
  'replace_because_cannot_update',
  'delete_because_no_resource_config',
  'delete_because_wrong_repetition',
  'delete_because_count_index',
  'delete_because_each_key',
  'delete_because_no_module',
  'replace_by_triggers',
  'read_because_config_unknown',
  'read_because_dependency_pending',
  'delete_because_no_move_target',
  'read_because_check_nested',
  'delete_because_enabled_false',
];

export function readChange(entry: Message, later: Later): Change[] {
  const address = addressIn(entry);
  // OpenTofu lists the ephemeral resources that it opens, under the number of Terraform's create-then-forget.
  if (parseAddress(address)?.mode === 'ephemeral') return [];
  const change = entry.message(9);
  const previous = normalAddress(entry.string(14) ?? address);
  const provider = entry.string(8);
  return [
    {
      address,
      action: actionOf(change),
      provider: provider ? parseProvider(provider) : undefined,
      deposed: entry.string(7),
      movedFrom: previous === address ? undefined : previous,
      importing: change.bytes(5) && (change.message(5).string(1) ?? ''),
      reason: REASONS[entry.number(12) ?? 0],
      createBeforeDestroy: CREATES_FIRST.includes(change.number(1) ?? 0),
      keepsOld: KEEPS_OLD.includes(change.number(1) ?? 0) || undefined,
      forcedBy: entry.messages(11).map(pathOf),
      before: later(() => before(change), UNRECORDED),
      after: later(() => after(change), UNRECORDED),
    },
  ];
}

export function readOutput(entry: Message): OutputChange {
  const [change, sensitive] = [entry.message(2), entry.number(3)];
  return {
    name: entry.string(1) ?? '',
    action: actionOf(change),
    before: markIf(sensitive, before(change)),
    after: markIf(sensitive, after(change)),
  };
}

export function valueIn(message: Message | undefined): Value {
  const bytes = message?.bytes(1);
  return bytes?.length ? fromMsgpack(bytes) : NULL;
}

/** Whole from 1.1, in parts before that. */
function addressIn(entry: Message): string {
  const whole = entry.string(13);
  if (whole) return normalAddress(whole);
  const resource = { mode: entry.number(2) ? 'data' : 'managed', type: entry.string(3), name: entry.string(4) };
  return addressOf(entry.string(1), resource, entry.string(5) ?? entry.number(6));
}

function actionOf(change: Message): Action {
  const action = ACTIONS[change.number(1) ?? 0];
  if (!action) throw new Refusal(`action number ${change.number(1)} is not one that we know`);
  return action;
}

// A side that is null is left out, and a no-op has one value for both.
const before = (change: Message): Value =>
  actionOf(change) === 'create' ? NULL : markPaths(valueIn(change.messages(2)[0]), change.messages(3).map(pathOf));

const after = (change: Message): Value =>
  ['delete', 'forget'].includes(actionOf(change))
    ? NULL
    : markPaths(valueIn(change.messages(2).at(-1)), change.messages(4).map(pathOf));

/** It ends before a set's element, which is named by its whole value. */
function pathOf(path: Message): Path {
  const steps: Step[] = [];
  for (const step of path.messages(1)) {
    const name = step.string(1);
    const key = name === undefined ? valueIn(step.message(2)) : string(name);
    if (key.kind !== 'string' && key.kind !== 'number') break;
    steps.push(key.kind === 'number' ? Number(key.value) : key.value);
  }
  return steps;
}
