// Writes runs that are large in one way each, and so unlike the estate that the other rows were tuned on.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { errorOf, planOf, planTextOf, progressOf, stateOf } from './records.js';

const times = (n, make) => Array.from({ length: n }, (_, i) => make(i)).flat();
const block = (head, ...lines) => `${head} {\n${lines.map((line) => `  ${line}\n`).join('')}}\n`;
const resource = (type, name, ...lines) => block(`resource "${type}" "${name}"`, ...lines);
const forEach = (n, keyAt) => `for_each = toset(${JSON.stringify(times(n, keyAt))})`;

/** `prior` and `planned` are null for an object that is not there, and `actual` is as planned unless it is given. */
function instance(type, name, { key, module, reads = [], prior, planned, actual = planned, ...rest }) {
  const address = `${module ? `${module}.` : ''}${type}.${name}${key === undefined ? '' : `[${JSON.stringify(key)}]`}`;
  const whole = (value) => value && { id: `id-${address.replace(/\W/g, '')}`, region: 'north-1', ...value };
  const values = { prior: whole(prior), planned: whole(planned), actual: whole(actual) };
  // The id of a new object is unknown in the plan.
  if (!prior) values.planned = { ...values.planned, id: undefined };
  return { address, module, type, name, key, reads, secrets: [], changes: true, ...values, ...rest };
}

const TEMPLATE = ['image = "image-2"'];
const template = (name, where) =>
  instance('cloud_template', name, {
    ...where,
    prior: { image: 'image-1', latest_version: 1 },
    planned: { image: 'image-2', latest_version: 1 },
    actual: { image: 'image-2', latest_version: 2 },
  });

const group = (version) => ['image = "image-2"', `launch = "v\${${version}}"`];
function victim(name, where) {
  const prior = { image: 'image-1', launch: 'v1' };
  const one = instance('cloud_group', name, {
    ...where,
    prior,
    planned: { ...prior, image: 'image-2' },
    actual: prior,
  });
  return { ...one, error: errorOf(one) };
}

const ORDINARY = [
  (name) => `creating Queue (${name}): EntityAlreadyExists: Queue with name ${name} already exists.`,
  (name) => `creating Queue (${name}): AccessDenied: not authorized to perform: queue:Create\n\tstatus code: 403`,
  (name) => `creating Queue (${name}): Throttling: Rate exceeded\n\tstatus code: 429`,
  (name) => `waiting for Queue (${name}) create: timeout while waiting for state to become 'ready' (timeout: 5m0s)`,
  (name) => `creating Queue (${name}): ValidationException: Invalid value "${name}" for name\n\tstatus code: 400`,
  (name) => `the queue ${name} is in no mood`,
];

const quoting = (summary, head, line, code) =>
  `\nError: ${summary}\n\n  on main.tf line ${line}, in ${head}:\n  ${line}: ${code}\n\n`;

/**
 * Each gives, for a size, its files and its instances. One without instances is a plan that fails; `isText` has no JSON and no state.
 * `says` is in the answers once the shape is understood.
 */
export const SHAPES = {
  'deep modules': {
    size: 150,
    says: /confirmed.*latest_version/,
    make(n) {
      const call = (i, version) => block('module "inner"', `source = "${i ? '..' : '.'}/m${i}"`, `given = ${version}`);
      const moduleAt = (i) => times(i + 1, () => 'module.inner').join('.');
      const inner = (i) =>
        block('variable "given"') +
        resource('cloud_group', 'web', ...group('var.given')) +
        (i + 1 < n ? call(i + 1, 'var.given') : '');
      return {
        files: {
          'main.tf': resource('cloud_template', 'web', ...TEMPLATE) + call(0, 'cloud_template.web.latest_version'),
          ...Object.fromEntries(times(n, (i) => [[`m${i}/main.tf`, inner(i)]])),
        },
        instances: [template('web'), ...times(n, (i) => victim('web', { module: moduleAt(i) }))],
      };
    },
  },
  'one block': {
    size: 20_000,
    says: /one of \d+ such/,
    make: (n) => ({
      main: [
        resource('cloud_template', 'web', `count = ${n}`, ...TEMPLATE),
        resource('cloud_group', 'web', ...group('max(cloud_template.web[*].latest_version...)')),
      ],
      instances: [...times(n, (key) => template('web', { key })), victim('web', { reads: ['cloud_template.web'] })],
    }),
  },
  'errors in one block': {
    size: 2000,
    says: /confirmed.*latest_version/,
    make: (n) => ({
      main: [
        resource(
          'cloud_template',
          'web',
          forEach(n, (i) => `k${i}`),
          ...TEMPLATE,
        ),
        resource('cloud_group', 'web', 'for_each = cloud_template.web', ...group('each.value.latest_version')),
      ],
      instances: times(n, (i) => [
        template('web', { key: `k${i}` }),
        victim('web', { key: `k${i}`, reads: ['cloud_template.web'] }),
      ]),
    }),
  },
  'errors in many blocks': {
    size: 2000,
    says: /confirmed.*latest_version/,
    make: (n) => ({
      main: times(n, (i) => [
        resource('cloud_template', `t${i}`, ...TEMPLATE),
        resource('cloud_group', `g${i}`, ...group(`cloud_template.t${i}.latest_version`)),
      ]),
      instances: times(n, (i) => [template(`t${i}`), victim(`g${i}`, { reads: [`cloud_template.t${i}`] })]),
    }),
  },
  'errors in a job log': {
    size: 2000,
    says: /likely.*latest_version/,
    make: (n) => ({ ...SHAPES['errors in one block'].make(n), isText: true }),
  },
  'many module calls': {
    size: 2000,
    says: /confirmed.*latest_version/,
    make: (n) => ({
      main: times(n, (i) => block(`module "m${i}"`, 'source = "./web"')),
      files: {
        'web/main.tf':
          resource('cloud_template', 'web', ...TEMPLATE) +
          resource('cloud_group', 'web', ...group('cloud_template.web.latest_version')),
      },
      instances: times(n, (i) => [
        template('web', { module: `module.m${i}` }),
        victim('web', { module: `module.m${i}` }),
      ]),
    }),
  },
  'errors alone': {
    size: 2000,
    says: /lost the same old value/,
    make: (n) => ({ files: { 'apply.txt': times(n, (i) => victim(`g${i}`).error).join('') } }),
  },
  'ordinary errors': {
    size: 2000,
    says: /already exists/,
    make: (n) => ({
      main: times(n, (i) => [
        resource('cloud_queue', `q${i}`, `name = "jobs-${i}"`),
        resource('cloud_alarm', `a${i}`, `queue = cloud_queue.q${i}.name`),
      ]),
      instances: times(n, (i) => [
        instance('cloud_queue', `q${i}`, {
          prior: null,
          planned: { name: `jobs-${i}` },
          actual: null,
          error: quoting(
            ORDINARY[i % ORDINARY.length](`jobs-${i}`),
            `resource "cloud_queue" "q${i}"`,
            6 * i + 1,
            `resource "cloud_queue" "q${i}" {`,
          ).replace('  on main.tf', `  with cloud_queue.q${i},\n$&`),
        }),
        instance('cloud_alarm', `a${i}`, {
          prior: null,
          planned: { queue: `jobs-${i}` },
          actual: null,
          reads: [`cloud_queue.q${i}`],
          error: '',
        }),
      ]),
    }),
  },
  'wide cycle': {
    size: 2000,
    says: /one shortest loop/,
    make: (n) => ({
      main: [
        resource('cloud_group', 'hub', `peers = [${times(n, (i) => `cloud_queue.q${i}.id`)}]`),
        ...times(n, (i) => resource('cloud_queue', `q${i}`, 'owner = cloud_group.hub.id')),
      ],
      files: { 'plan.txt': `\nError: Cycle: ${times(n, (i) => `cloud_queue.q${i}`).join(', ')}, cloud_group.hub\n` },
    }),
  },
  'long cycle': {
    size: 2000,
    says: /confirmed.*in a loop/,
    make: (n) => ({
      main: times(n, (i) => resource('cloud_queue', `q${i}`, `next = cloud_queue.q${(i + 1) % n}.id`)),
      files: { 'plan.txt': `\nError: Cycle: ${times(n, (i) => `cloud_queue.q${i}`).join(', ')}\n` },
    }),
  },
  'many cycles': {
    size: 2000,
    says: /confirmed.*in a loop/,
    make: (n) => ({
      main: times(n, (i) => resource('cloud_queue', `q${i}`, `next = cloud_queue.q${i ^ 1}.id`)),
      files: {
        'plan.txt': times(n / 2, (i) => `\nError: Cycle: cloud_queue.q${2 * i}, cloud_queue.q${2 * i + 1}\n\n`).join(
          '',
        ),
      },
    }),
  },
  'protected objects': {
    size: 2000,
    says: /would be replaced because/,
    make(n) {
      const errors = times(n, (i) => [
        quoting(
          'Instance cannot be destroyed',
          `resource "cloud_queue" "q${i}"`,
          4 * i + 1,
          `resource "cloud_queue" "q${i}" {`,
        ),
        `Resource cloud_queue.q${i} has lifecycle.prevent_destroy set, but the plan calls for this resource to be destroyed.\n`,
      ]);
      const existing = times(n, (i) => instance('cloud_queue', `q${i}`, { prior: { name: `old-${i}` } }));
      return {
        main: times(n, (i) =>
          resource('cloud_queue', `q${i}`, `name = "new-${i}"`, 'lifecycle { prevent_destroy = true }'),
        ),
        files: { 'plan.txt': errors.join(''), 'terraform.tfstate': stateOf(existing, 'prior', 1) },
      };
    },
  },
  'unknown counts': {
    size: 2000,
    says: /zones, which is unknown/,
    make(n) {
      const count = (i) => `count = length(cloud_queue.q${i}.zones)`;
      const errors = times(n, (i) => [
        quoting('Invalid count argument', `resource "cloud_alarm" "a${i}"`, 5 * i + 4, `  ${count(i)}`),
        'The "count" value depends on resource attributes that cannot be determined until apply.\n',
      ]);
      return {
        main: times(n, (i) => [resource('cloud_queue', `q${i}`), resource('cloud_alarm', `a${i}`, count(i))]),
        files: { 'plan.txt': errors.join('') },
      };
    },
  },
  'renamed blocks': {
    size: 2000,
    says: /from \d+ renames/,
    make: (n) => ({
      main: times(n, (i) => resource('cloud_queue', `new${i}`, `name = "jobs-${i}"`)),
      instances: times(n, (i) => renamed(i, [`old${i}`], [`new${i}`])),
    }),
  },
  'renamed keys': {
    size: 2000,
    says: /from 1 rename/,
    make: (n) => ({
      main: [
        resource(
          'cloud_queue',
          'jobs',
          forEach(n, (i) => `jobs-${i}`),
          'name = each.key',
        ),
      ],
      instances: times(n, (i) => renamed(i, ['jobs', i], ['jobs', `jobs-${i}`])),
    }),
  },
  'renames in a job log': {
    size: 2000,
    says: /from \d+ renames/,
    make: (n) => ({ ...SHAPES['renamed blocks'].make(n), isText: true }),
  },
  'perpetual diffs': {
    size: 2000,
    says: /in another form/,
    make: (n) => ({
      main: times(n, (i) => resource('cloud_queue', `q${i}`, `name = "Jobs-${i}"`)),
      instances: times(n, (i) => {
        const [prior, planned] = [{ name: `jobs-${i}` }, { name: `Jobs-${i}` }];
        return instance('cloud_queue', `q${i}`, { prior, planned, actual: prior });
      }),
      recurs: true,
    }),
  },
  'chain of locals': {
    size: 500,
    says: /confirmed.*latest_version/,
    make: (n) => ({
      main: [
        resource('cloud_template', 'web', ...TEMPLATE),
        block('locals', 'v0 = cloud_template.web.latest_version', ...times(n, (i) => `v${i + 1} = local.v${i}`)),
        resource('cloud_group', 'web', ...group(`local.v${n}`)),
      ],
      instances: [template('web'), victim('web', { reads: ['cloud_template.web'] })],
    }),
  },
  'chain of resources': {
    size: 2000,
    says: /from 1 edit/,
    make: (n) => ({
      main: times(n, (i) => resource('cloud_queue', `q${i}`, `name = ${i ? `cloud_queue.q${i - 1}.name` : '"new"'}`)),
      instances: times(n, (i) =>
        instance('cloud_queue', `q${i}`, {
          prior: { name: 'old' },
          planned: { name: 'new' },
          reads: i ? [`cloud_queue.q${i - 1}`] : [],
        }),
      ),
    }),
  },
};

const renamed = (i, [from, oldKey], [to, newKey]) => [
  instance('cloud_queue', from, { key: oldKey, prior: { name: `jobs-${i}` }, planned: null }),
  instance('cloud_queue', to, { key: newKey, prior: null, planned: { name: `jobs-${i}` } }),
];

/** Writes `planned/`, as it is before the apply, and `applied/`. Gives whether there is a plan. */
export function makeShape(directory, shape, size) {
  const { main, files, instances, recurs, isText } = SHAPES[shape].make(size);
  const planned = {
    ...(main && { 'main.tf': main.join('') }),
    ...files,
    ...(instances && (isText ? { 'plan.txt': planTextOf(instances) } : { 'plan.json': planOf(instances) })),
  };
  const finished = instances?.filter(({ error }) => error === undefined);
  const errors = instances?.map(({ error }) => error).join('');
  const applied = instances && {
    'apply.txt':
      finished.map(progressOf).join('') + (errors || '\nApply complete! Resources: 0 added, 0 changed, 0 destroyed.\n'),
    ...(!isText && {
      'terraform.tfstate.backup': stateOf(instances, 'prior', 1),
      'terraform.tfstate': stateOf(instances, 'actual', 2),
    }),
    ...(recurs && { 'next.json': planOf(instances, {}, '2025-03-02T11:00:00Z') }),
  };
  for (const [stage, all] of Object.entries({ planned, applied: { ...planned, ...applied } })) {
    for (const [name, text] of Object.entries(all)) {
      const path = join(directory, stage, name);
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, text);
    }
  }
  return !!instances;
}
