import { describe, expect, test } from 'vitest';
import { stopsOf } from '../../../shared/explain/story.ts';
import { blockOf } from '../../../shared/model/address.ts';
import { scratch } from '../../support/cases.ts';
import { investigationOf, isConfiguration, overviewOf } from '../../support/diagnose.ts';
import { copyOfPlan, FAILING_PLANS } from '../../support/failing-plans.ts';

const TIERS = {
  full: () => true,
  console: (path) => isConfiguration(path) || path === 'plan.txt',
  error: (path) => path === 'plan.txt',
};

const verdictOf = ({ kind, resource, cause, origin, cycle }) => ({
  kind,
  resource,
  cause,
  origin:
    origin &&
    [kind === 'invalid-instances' ? blockOf(origin.resource) : origin.resource, origin.attribute?.match(/\w+/)[0]].join(
      ' ',
    ),
  cycle: cycle?.toSorted(),
});
const sorted = (findings) => findings.map(verdictOf).sort((a, b) => String(a.resource).localeCompare(b.resource));

describe.each(Object.keys(TIERS))('with %s evidence', (tier) => {
  test.each(FAILING_PLANS)('$name', async ({ name, findings: truth, undecidableIn = [] }) => {
    const { findings, situation, runs } = await overviewOf(copyOfPlan(name, TIERS[tier]));
    expect(situation.title).toBe('Plan failed');
    expect(runs).toHaveLength(1);
    if (tier !== 'error' && !undecidableIn.includes(tier)) return expect(sorted(findings)).toEqual(sorted(truth));

    // With less to go on it may leave a question open, but never answers it wrongly.
    expect(findings).toHaveLength(truth.length);
    sorted(findings).forEach((got, i) => {
      const want = sorted(truth)[i];
      expect(got.kind).toBe(want.kind);
      expect([want.cause, null]).toContain(got.cause);
      expect([want.origin, null]).toContain(got.origin);
    });
  });
});

describe('an error alone', () => {
  test('names the variable that is sensitive', async () => {
    const text = `Error: Invalid for_each argument\n\n  on main.tf line 9, in resource "x_a" "b":\n   9:   for_each = var.logins\n\nSensitive values, or values derived from sensitive values, cannot be used as for_each arguments.\n`;
    expect((await overviewOf({ 'paste.txt': text })).findings).toMatchObject([
      { cause: 'sensitive-input', via: ['var.logins'] },
    ]);
  });

  test('suspects a data source, and does not say why it waits', async () => {
    const text = `Error: Invalid count argument\n\n  on main.tf line 9, in resource "x_a" "b":\n   9:   count = length(data.x_c.d.ids)\n\nThe "count" value depends on resource attributes that cannot be determined until apply.\n`;
    expect((await overviewOf({ 'paste.txt': text })).findings).toMatchObject([
      { cause: null, suspects: [{ origin: { resource: 'data.x_c.d' } }] },
    ]);
  });

  test('gives a tangle no order', async () => {
    const { overview } = await investigationOf(scratch({ 'paste.txt': 'Error: Cycle: x_a.one, x_a.two, x_a.three\n' }));
    expect(overview.findings[0].cycle).toBeUndefined();
    expect(stopsOf(overview.findings[0]).map(({ role }) => role)).toEqual([undefined, undefined, undefined]);
  });
});

const foreseen = async (dir) => (await investigationOf(dir)).foreseen();

describe('the configuration alone', () => {
  const loops = FAILING_PLANS.filter(({ findings: [{ cause }] }) => cause === 'circular-reference');
  test.each(loops)('shows the loop of $name', async ({ name, findings: [{ cycle }] }) => {
    const findings = await foreseen(copyOfPlan(name, isConfiguration));
    expect(findings.map((finding) => finding.cycle.toSorted())).toEqual([cycle.toSorted()]);
  });

  const KEYED = `resource "x_net" "a" {}\nresource "x_host" "b" { for_each = toset([x_net.a.id]) }\n`;
  const state = JSON.stringify({
    version: 4,
    serial: 1,
    lineage: 'one',
    resources: [
      {
        mode: 'managed',
        type: 'x_net',
        name: 'a',
        provider: 'provider["example/x"]',
        instances: [{ attributes: { id: 'n-1' } }],
      },
    ],
  });

  test('shows a key that a first apply does not know', async () => {
    expect(await foreseen(scratch({ 'main.tf': KEYED }))).toMatchObject([
      { resource: 'x_host.b', origin: { resource: 'x_net.a', path: ['id'] } },
    ]);
  });

  test.each([
    ['the state holds the object', { 'main.tf': KEYED, 'terraform.tfstate': state }],
    ['the object is imported', { 'main.tf': `${KEYED}import {\n to = x_net.a\n id = "n-1"\n}\n` }],
    ['the attribute may have a default', { 'main.tf': KEYED.replace('.id', '.zone') }],
    [
      'a variable may turn it off',
      { 'main.tf': `variable "on" {}\n${KEYED.replace('toset(', 'var.on ? [] : toset(')}` },
    ],
    [
      'two modules read each other without a loop',
      {
        'main.tf':
          'module "a" {\n source = "./m"\n in = module.b.fixed\n}\nmodule "b" {\n source = "./m"\n in = module.a.fixed\n}\n',
        'm/main.tf': 'variable "in" {}\nresource "x_net" "a" { name = var.in }\noutput "fixed" { value = 1 }\n',
      },
    ],
  ])('is silent where %s', async (_, files) => expect(await foreseen(scratch(files))).toEqual([]));
});

describe('advice', () => {
  const error = (file: string, line: number, name: string) =>
    `Error: Invalid count argument\n\n  on ${file} line ${line}, in resource "x_host" "${name}":\n\nThe "count" value depends on resource attributes that cannot be determined until apply.\n`;

  test('never edits a module that init has downloaded', async () => {
    const file = '.terraform/modules/m/main.tf';
    const {
      findings: [{ origin, advice }],
    } = await overviewOf({
      'main.tf': 'resource "x_net" "a" {}\nmodule "m" {\n  source = "example/m/x"\n  net = x_net.a.id\n}\n',
      '.terraform/modules/modules.json': JSON.stringify({
        Modules: [{ Key: 'm', Source: 'example/m/x', Dir: '.terraform/modules/m' }],
      }),
      [file]: 'variable "net" {}\nresource "x_host" "b" { count = var.net != "" ? 1 : 0 }\n',
      'plan.txt': error(file, 2, 'b'),
    });
    expect(origin).toEqual({ resource: 'x_net.a', attribute: 'id' });
    expect(advice.edits).toBeUndefined();
    expect(advice.workaround).toContain('main.tf:4');
    expect(advice.commands[0]).toBe('terraform apply -target=x_net.a');
  });

  test('offers no target that waits for another block that fails', async () => {
    const { findings } = await overviewOf({
      'main.tf': [
        'resource "x_net" "a" {}',
        'resource "x_host" "b" { count = length(x_net.a.id) }',
        'resource "x_net" "c" { depends_on = [x_host.b] }',
        'resource "x_host" "d" { count = length(x_net.c.id) }',
      ].join('\n'),
      'plan.txt': `${error('main.tf', 2, 'b')}\n${error('main.tf', 4, 'd')}`,
    });
    expect(findings.map(({ advice }) => advice.commands[0])).toEqual(['terraform apply -target=x_net.a', undefined]);
  });

  test('never declares the items of a set public', async () => {
    const {
      findings: [{ advice }],
    } = await overviewOf(copyOfPlan('laundry-locker-codes'));
    expect(advice.edits[0].after).toContain('for_each = { for position');
  });
});

describe('a change of keys', () => {
  const KEYED = 'resource "x_net" "a" {}\nresource "x_host" "b" { for_each = toset([x_net.a.id]) }\n';
  const ERROR = `Error: Invalid for_each argument\n\n  on main.tf line 2, in resource "x_host" "b":\n\nThe "for_each" value depends on resource attributes that cannot be determined until apply.\n`;
  const partial = (heading: string, sign: string) =>
    `Terraform planned the following actions, but then encountered a problem:\n\n  # x_net.a ${heading}\n${sign} resource "x_net" "a" {\n      ${sign === '  +' ? '+ id =' : '~ id = "n-1" ->'} (known after apply)\n    }\n\nPlan: 1 to add, 0 to change, 0 to destroy.\n\n`;

  test.each([
    ['a replacement', partial('must be replaced', '-/+'), true],
    ['a first apply', partial('will be created', '  +'), false],
  ])('without a state, is said to cost the old instances unless there are none: %s', async (_, plan, warns) => {
    const { findings } = await overviewOf({ 'main.tf': KEYED, 'plan.txt': plan + ERROR });
    expect(findings[0].advice.edits).toHaveLength(1);
    expect(findings[0].advice.workaround.includes('destroyed and created again')).toBe(warns);
  });
});

describe('one run', () => {
  const FAILED =
    'Planning failed. Terraform encountered an error while generating this plan.\n\nError: Invalid index\n\n  on main.tf line 2:\n\nNo such element.\n';
  const REFUSED =
    'Error: Cannot apply incomplete plan\n\nTerraform encountered an error when generating this plan, so it cannot be applied.\n';
  const EMPTY = JSON.stringify({
    format_version: '1.2',
    terraform_version: '1.5.7',
    planned_values: { root_module: {} },
    configuration: {},
  });

  test.each([
    ['the empty JSON that 1.5 makes of it', { 'plan.json': EMPTY }],
    ['the refusal to apply it', { 'apply.txt': REFUSED }],
  ])('is a failed plan with %s', async (_, more) => {
    const { runs, situation, files } = await overviewOf({ 'plan.txt': FAILED, ...more });
    expect([runs.length, situation.title]).toEqual([1, 'Plan failed']);
    expect(situation.errors[0].message).toContain('Invalid index');
    expect(files.find(({ path }) => path === 'plan.txt').gave).toEqual(['the output of the plan']);
  });

  test('that only shows the refusal says where the error was', async () => {
    const { situation } = await overviewOf({ 'apply.txt': REFUSED });
    expect(situation.title).toBe('The saved plan is incomplete');
    expect(situation.errors[0].headline).toContain('planning had ended in an error');
  });
});

test('a protected object is offered a move to its twin under another key, which is not said to be the same', async () => {
  const [{ headline, advice }] = (await overviewOf(copyOfPlan('tannery-renamed-keys'))).findings;
  expect(headline).toContain('its key or index went away');
  expect(advice.workaround).toContain('If that is the same object');
  expect(advice.edits[0].after).toMatch(/from = terraform_data.db\["stage"\]\s+to +=.*"staging"/);
});

test('a count that was turned off is to be turned on again', async () => {
  const [{ advice }] = (await overviewOf(copyOfPlan('greenhouse-count-off'))).findings;
  expect(advice.workaround).toContain('have the count give its index again');
});

test('a first apply is not put down to an edit', async () => {
  const change = { actions: ['create'], before: null, after: {} };
  const { situation } = await overviewOf({
    'main.tf': 'variable "n" { default = ["a"] }\nresource "x_y" "z" { for_each = toset(var.n) }\n',
    'plan.json': JSON.stringify({
      format_version: '1.2',
      planned_values: {},
      resource_changes: [{ address: 'x_y.z["a"]', type: 'x_y', change }],
    }),
  });
  expect(situation.sentences).toEqual(['The plan has 1 change (1 to create), and these files show no apply of it.']);
});
