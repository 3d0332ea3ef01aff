import { encode } from '@msgpack/msgpack';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadEvidence } from '../../../electron/open/load.ts';
import { compare } from '../../../shared/values/compare.ts';
import { fromMsgpack } from '../../../shared/formats/plan/msgpack.ts';
import { readText } from '../../../shared/formats/read.ts';
import { formatCommand } from '../../../shared/model/command.ts';
import { formatPath } from '../../../shared/model/path.ts';
import type { Change, Plan } from '../../../shared/model/plan.ts';
import { formatValue, leaves, valueAt, type Value } from '../../../shared/model/value.ts';
import { CASES, workdirOf } from '../../support/cases.ts';
import { piecesOf, recorded } from '../../support/readings.ts';

async function formsOf(name: string): Promise<Partial<Record<Plan['form'], Plan>>> {
  const paths = ['plan.json', 'tfplan', 'plan.txt'].map((file) => join(workdirOf(name), file)).filter(existsSync);
  const { files } = await loadEvidence(paths);
  const plans = files.flatMap((file) => piecesOf(file, 'plan'));
  return Object.fromEntries(plans.map((plan) => [plan.form, plan]));
}

const byKey = (changes: Change[]) => new Map(changes.map((change) => [`${change.address} ${change.deposed}`, change]));
const actionsOf = (plan: Plan) =>
  plan
    .changes()
    .flatMap(({ address, action }) => (action === 'no-op' ? [] : `${address} ${action}`))
    .sort();

/** A binary plan spells some numbers as strings, so kinds are left out. */
const leavesOf = (value: Value) =>
  leaves(value)
    .map(([path, leaf]) => `${formatPath(path)} = ${'value' in leaf ? leaf.value : formatValue(leaf)}`)
    .sort();

const WITH_JSON = CASES.filter(
  ({ workdir }) => existsSync(join(workdir, 'plan.json')) && existsSync(join(workdir, 'tfplan')),
);

test.each(WITH_JSON)('$name: the binary plan, its JSON and its text agree', async ({ name }) => {
  const { json, binary, text } = await formsOf(name);
  const account = (changes: Change[]) =>
    [...byKey(changes)].sort().map(([key, { action, movedFrom, importing, createBeforeDestroy, before, after }]) => ({
      key,
      action,
      movedFrom,
      importing,
      createBeforeDestroy,
      before: leavesOf(before()),
      after: leavesOf(after()),
    }));
  expect(account(binary.changes())).toEqual(account(json.changes()));
  expect(binary.timestamp).toBe(json.timestamp);
  expect(binary.tool).toEqual(json.tool);

  const exact = byKey(json.changes());
  expect(actionsOf(text)).toEqual(actionsOf(json));
  for (const [key, shown] of byKey(text.changes())) {
    for (const side of ['before', 'after'] as const) {
      const whole = exact.get(key)[side]();
      // Text leaves out what is null or empty, and may order sets differently, so its arguments are held one by one.
      const differing = leaves(shown[side]()).filter(
        ([path, leaf]) =>
          !path.some(Number.isInteger) &&
          leaf.kind !== 'null' &&
          compare(leaf, valueAt(whole, path) ?? leaf) === 'different',
      );
      expect(differing, `${key} ${side}`).toEqual([]);
    }
  }
});

test('a binary plan holds the configuration under its own paths, and the prior state', async () => {
  const { binary, json } = await formsOf('acme-004');
  const nested = 'modules/pipeline/modules/delivery/main.tf';
  expect(binary.texts().get(nested)).toBe(recorded('acme-004', nested));
  expect([...binary.texts().keys()]).toEqual(
    expect.arrayContaining(['main.tf', '.terraform.lock.hcl', '.terraform/modules/modules.json']),
  );
  const values = (plan: Plan) =>
    new Map(plan.priorState().objects.map(({ address, value }) => [address, leavesOf(value())]));
  expect(values(binary)).toEqual(values(json));
});

test('a plan of 0.11 is answered with the command that prints it', async () => {
  const { files } = await loadEvidence([join(workdirOf('web-group-in-new-vpc'), 'tfplan')]);
  expect(files).toMatchObject([{ format: 'plan-gob' }]);
  expect(formatCommand(files[0].remedy.commands[0])).toContain('terraform show');
});

test('msgpack keeps __proto__ and 64-bit integers', () => {
  const data = Object.fromEntries([['__proto__', 2n ** 63n - 1n]]);
  expect(formatValue(fromMsgpack(encode(data, { useBigInt64: true })))).toBe('{ __proto__ = 9223372036854775807 }');
});

const read = (json: object) =>
  readText(JSON.stringify({ format_version: '1.2', resource_changes: [], ...json }), 'file');
const planOf = (json: object) => piecesOf(read(json), 'plan')[0];

test('unknowns and sensitive marks are laid over the values', () => {
  const change = {
    actions: ['create', 'delete'],
    after: { l: ['a', null], pw: 's' },
    after_unknown: { id: true, l: [false, true, true] },
    after_sensitive: { pw: true },
    replace_paths: [['l', 0]],
    importing: { id: 'i-1' },
  };
  const [read] = planOf({ resource_changes: [{ address: 'a_b.c', change }] }).changes();
  expect(read).toMatchObject({ action: 'replace', createBeforeDestroy: true, forcedBy: [['l', 0]], importing: 'i-1' });
  expect(formatValue(read.after())).toBe(
    '{ id = (known after apply), l = ["a", (known after apply), (known after apply)], pw = "s" }',
  );
  expect(valueAt(read.after(), ['pw'])?.sensitive).toBe(true);
});

test('a deferred change is kept apart, and an action that we do not know is a problem', () => {
  const entry = (action: string) => ({ address: 'a_b.c', change: { actions: [action] } });
  const json = {
    resource_changes: [entry('melt')],
    deferred_changes: [{ reason: 'absent_prereq', resource_change: entry('create') }],
  };
  expect(planOf(json).changes()).toEqual([]);
  expect(planOf(json).deferred()).toMatchObject([{ action: 'create', reason: 'absent_prereq' }]);
  expect(read(json).problems).toEqual([expect.stringContaining('melt')]);
});

test('references are followed into and out of modules', () => {
  const reads = (...references: string[]) => ({ references });
  const inner = {
    resources: [{ address: 'a_q.q', expressions: { rule: [{ target: reads('var.arn') }] } }],
    outputs: { url: { expression: reads('a_q.q.url', 'a_q.q') } },
  };
  const root_module = {
    resources: [{ address: 'a_u.u', expressions: { url: reads('module.m[0].url', 'module.m[0]', 'local.x') } }],
    module_calls: { m: { module: inner, expressions: { arn: reads('a_t.t[0].arn', 'a_t.t[0]', 'a_t.t') } } },
  };
  expect(planOf({ configuration: { root_module } }).references()).toEqual([
    { from: { block: 'module.m.a_q.q', attribute: 'url' }, to: { block: 'a_u.u', attribute: 'url' } },
    { from: { block: 'a_t.t', attribute: 'arn' }, to: { block: 'module.m.a_q.q', attribute: 'rule' } },
  ]);
});
