// What Terraform writes about some instances.
export const VERSION = '1.9.8';
export const PROVIDER = 'registry.example.com/example/cloud';

const actionOf = ({ prior, planned, changes }) =>
  !prior ? 'create' : !planned ? 'delete' : changes ? 'update' : 'no-op';
const marksOf = ({ secrets, planned }) => ({
  ...(planned?.tags && { tags: {}, tags_all: {}, encryption: [{}] }),
  ...Object.fromEntries(secrets.map((name) => [name, true])),
});

export function stateOf(instances, stage, serial) {
  const resources = new Map();
  for (const { module, type, name, key, secrets, reads, [stage]: attributes } of instances) {
    if (!attributes) continue;
    const id = `${module}.${type}.${name}`;
    if (!resources.has(id))
      resources.set(id, { module, mode: 'managed', type, name, provider: `provider["${PROVIDER}"]`, instances: [] });
    const sensitive_attributes = secrets.map((value) => [{ type: 'get_attr', value }]);
    resources.get(id).instances.push({ index_key: key, attributes, sensitive_attributes, dependencies: reads });
  }
  const state = {
    version: 4,
    terraform_version: VERSION,
    serial,
    lineage: 'bench',
    resources: [...resources.values()],
  };
  return JSON.stringify(state, null, 2);
}

export function planOf(instances, variables = {}, timestamp = '2025-03-02T09:59:00Z') {
  const entry = ({ address, type, name, key }) => ({
    address,
    mode: 'managed',
    type,
    name,
    index: key,
    provider_name: PROVIDER,
  });
  function valuesAt(stage) {
    const modules = new Map();
    for (const one of instances.filter((one) => one[stage])) {
      if (!modules.has(one.module)) modules.set(one.module, { address: one.module, resources: [] });
      modules.get(one.module).resources.push({ ...entry(one), values: one[stage], sensitive_values: marksOf(one) });
    }
    const child_modules = [...modules.values()].filter(({ address }) => address);
    return { root_module: { ...modules.get(undefined), child_modules } };
  }
  return JSON.stringify({
    format_version: '1.2',
    terraform_version: VERSION,
    variables,
    planned_values: valuesAt('planned'),
    resource_changes: instances.map((one) => ({
      ...entry(one),
      module_address: one.module,
      change: {
        actions: [actionOf(one)],
        before: one.prior,
        after: one.planned,
        after_unknown: one.prior ? {} : { id: true },
        before_sensitive: marksOf(one),
        after_sensitive: marksOf(one),
      },
    })),
    prior_state: { format_version: '1.0', terraform_version: VERSION, values: valuesAt('prior') },
    timestamp,
  });
}

const PLANNED = { create: ['created', '+'], update: ['updated in-place', '~'], delete: ['destroyed', '-'] };

/** For instances whose attributes are all primitive. */
export function planTextOf(instances) {
  const entries = instances.map((one) => {
    const [fate, sign] = PLANNED[actionOf(one)];
    const lines = Object.keys(one.prior ?? one.planned).map((name) => {
      const [before, after] = [one.prior, one.planned].map((value) => JSON.stringify(value?.[name] ?? null));
      if (!one.prior && name === 'id') return '      + id = (known after apply)\n';
      if (before === after) return `        ${name} = ${after}\n`;
      return `      ${sign} ${name} = ${one.prior ? `${before} -> ` : ''}${after}\n`;
    });
    return `  # ${one.address} will be ${fate}\n  ${sign} resource "${one.type}" "${one.name}" {\n${lines.join('')}    }\n\n`;
  });
  const [add, change, destroy] = Object.keys(PLANNED).map(
    (action) => instances.filter((one) => actionOf(one) === action).length,
  );
  return `Terraform will perform the following actions:\n\n${entries.join('')}Plan: ${add} to add, ${change} to change, ${destroy} to destroy.\n`;
}

const PROGRESS = {
  create: ['Creating', 'Creation'],
  update: ['Modifying', 'Modifications'],
  delete: ['Destroying', 'Destruction'],
};

export function progressOf(one) {
  const [doing, deed] = PROGRESS[actionOf(one)];
  const id = (value) => (value ? ` [id=${value.id}]` : '');
  return `${one.address}: ${doing}...${id(one.prior)}\n${one.address}: ${deed} complete after 1s${id(one.actual)}\n`;
}

export const errorOf = ({ address, planned: { launch } }) => `
Error: Provider produced inconsistent final plan

When expanding the plan for ${address} to include new values learned so far during apply, provider
"${PROVIDER}" produced an invalid new value for .launch: was cty.StringVal("${launch}"), but now
cty.StringVal("${launch.replace(/1$/, '2')}").

This is a bug in the provider, which should be reported in the provider's own issue tracker.
`;
