import { scratch } from './cases.ts';
import { investigationOf } from './diagnose.ts';

/** Stands for "(known after apply)" in a planned value. */
export const LATER = Symbol('known after apply');

const mapLeaves = (value, leaf) =>
  Array.isArray(value)
    ? value.map((item) => mapLeaves(item, leaf))
    : value && typeof value === 'object'
      ? Object.fromEntries(Object.entries(value).map(([key, member]) => [key, mapLeaves(member, leaf)]))
      : leaf(value);

const entryOf = ([address, { actions, before = null, after = null, reason, forcedBy, sensitive, ...rest }]) => ({
  address,
  provider_name: 'example.com/x/x',
  action_reason: reason,
  ...rest,
  change: {
    actions,
    before,
    after: mapLeaves(after, (leaf) => (leaf === LATER ? null : leaf)),
    after_unknown: mapLeaves(after, (leaf) => leaf === LATER),
    before_sensitive: sensitive,
    after_sensitive: sensitive,
    replace_paths: forcedBy?.map((name) => [name]),
  },
});

export const kept = (value) => ({ actions: ['no-op'], before: value, after: value });
export const created = (after) => ({ actions: ['create'], after: { id: LATER, ...after } });
export const destroyed = (before, reason = 'delete_because_no_resource_config') => ({
  actions: ['delete'],
  before,
  reason,
});
export const updated = (before, changes) => ({ actions: ['update'], before, after: { ...before, ...changes } });
export const replaced = (before, changes, reason = 'replace_because_cannot_update') => ({
  actions: ['delete', 'create'],
  before,
  after: { ...before, id: LATER, ...changes },
  forcedBy: Object.keys(changes),
  reason,
});
export const postponed = (after, reason) => ({ actions: ['read'], after, reason });

/** `show -json` of a plan with these changes, by address. */
export const planJson = (changes, { drift = {}, variables = {} } = {}) =>
  JSON.stringify({
    format_version: '1.2',
    terraform_version: '1.9.8',
    planned_values: {},
    variables: Object.fromEntries(Object.entries(variables).map(([name, value]) => [name, { value }])),
    resource_changes: Object.entries(changes).map(entryOf),
    resource_drift: Object.entries(drift).map(entryOf),
  });

/** A directory with a plan and its configuration: one text, or several files. */
export const planned = (configuration, changes, extras = {}) =>
  scratch({
    ...(typeof configuration === 'string' ? { 'main.tf': configuration } : configuration),
    'plan.json': planJson(changes, extras),
  });

export const sceneWith = async (configuration, changes, extras = {}) =>
  (await investigationOf(planned(configuration, changes, extras))).scene;
