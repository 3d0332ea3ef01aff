import { describe, expect, test } from 'vitest';
import { formatValue, string } from '../../../shared/model/value.ts';
import { load, sourcesOf, trace, worldOf } from './support.ts';

const blocksIn = (configuration) => configuration.declarations().map(({ block }) => block);
const RESOURCE = 'resource "a_x" "y" {}';

describe('files', () => {
  test('no texts make an empty configuration', () => {
    const configuration = load({});
    expect([configuration.problems, blocksIn(configuration)]).toEqual([[], []]);
    expect(configuration.evaluator(worldOf()).argument('a_x.y', 'a')).toBeUndefined();
  });

  test('.tofu hides .tf, and hidden files are not read', () => {
    expect(blocksIn(load({ 'a.tf': 'resource "a_x" "hidden" {}', 'a.tofu': RESOURCE, '.b.tf': '{' }))).toEqual([
      'a_x.y',
    ]);
  });

  test('a block without a valid name is a problem', () => {
    expect(load({ 'a.tf': 'resource "a_x" {}\nmodule "a.b" {}' }).problems.map(({ message }) => message)).toEqual([
      'line 1: this resource block has no valid name, so it was left out',
      'line 2: this module block has no valid name, so it was left out',
    ]);
  });

  test('overrides replace arguments and block types, and merge lifecycle', () => {
    const {
      arguments: all,
      ignoreChanges,
      replaceTriggeredBy,
    } = load({
      'a_override.tf': 'resource "a_x" "y" {\n a = 2\n rule {}\n lifecycle { ignore_changes = all }\n}',
      'main.tf':
        'resource "a_x" "y" {\n a = 1\n b = 1\n dynamic "rule" {}\n lifecycle { replace_triggered_by = [a_z.w[0].id] }\n}',
    }).declaration('a_x.y');
    expect([...all].map(([name, { text }]) => `${name}: ${text}`)).toEqual(['b: 1', 'a: 2', 'rule: rule {}']);
    expect([ignoreChanges, replaceTriggeredBy]).toEqual(['all', ['a_z.w']]);
  });

  test('a variable comes from the plan, else the strongest file, else its default', () => {
    const files = {
      'main.tf': [...'abcde'].map((name) => `variable "${name}" { default = "default" }`).join('\n'),
      'terraform.tfvars': 'b = "tfvars"\nc = "tfvars"\nd = "tfvars"',
      'terraform.tfvars.json': '{"c": "${json}", "d": "json"}',
      'a.auto.tfvars': 'd = "auto"\ne = "auto"',
      'other.tfvars': 'a = "unnamed"',
    };
    const { value } = trace(
      '[var.a, var.b, var.c, var.d, var.e]',
      files,
      worldOf({}, { variables: new Map([['e', string('plan')]]) }),
    );
    expect(formatValue(value)).toBe('["default", "tfvars", "${json}", "auto", "plan"]');
  });

  test('of two pasted blocks with one address the later wins', () => {
    const snippet = (line) => `${'\n'.repeat(line - 1)}resource "a_x" "y" { a = ${line} }`;
    const configuration = load({ 'paste.txt:12.tf': snippet(12), 'paste.txt:9.tf': snippet(9) });
    expect(configuration.declaration('a_x.y').place.line).toBe(12);
    expect(configuration.declaration('module.m.a_x.y')).toBeUndefined();
  });
});

describe('modules', () => {
  const calls =
    'module "local" { source = "../shared" }\nmodule "far" { source = "x/y/z" }\nmodule "gone" { source = "x/y/w" }';

  test.each([
    ['today', { Key: 'far', Dir: '.terraform/modules/0a/sub' }],
    ['0.11', { Key: '1.far#1.0.0;x/y/z', Dir: '.terraform/modules/0a', Root: 'sub' }],
  ])('are found by their paths and by the manifest of %s', (_, entry) => {
    const files = {
      'env/main.tf': calls,
      'env/.terraform/modules/modules.json': JSON.stringify({ Modules: [entry] }),
      'env/.terraform/modules/0a/sub/main.tf': RESOURCE,
      'shared/main.tf': RESOURCE,
      'other/main.tf': RESOURCE,
    };
    const configuration = load(files, 'env');
    expect(blocksIn(configuration)).toEqual(['module.local.a_x.y', 'module.far.a_x.y']);
    expect([configuration.missingModules, configuration.problems]).toEqual([['module.gone'], []]);
  });

  test('pass on their depends_on', () => {
    const configuration = load({
      'main.tf': 'module "m" {\n source = "./m"\n depends_on = [data.a_d.e, module.n]\n}',
      'm/main.tf': 'resource "a_x" "y" { depends_on = ["a_z.w"] }',
    });
    expect(configuration.declaration('module.m["k"].a_x.y').dependsOn).toEqual([
      'module.m.a_z.w',
      'data.a_d.e',
      'module.n',
    ]);
  });
});

test("0.11's ignore_changes are paths", () => {
  const ignored = (list) =>
    load({ 'main.tf': `resource "a_x" "y" {\nlifecycle { ignore_changes = ${list} }\n}` }).declaration('a_x.y')
      .ignoreChanges;
  expect(ignored('["tags.%", "rule.0.port", "tags.k8s.io/role"]')).toEqual([
    ['tags'],
    ['rule', 0, 'port'],
    ['tags', 'k8s.io/role'],
  ]);
  expect(ignored('["*"]')).toBe('all');
});

test('providers have their source, locked version and configuration', () => {
  const configuration = load({
    'main.tf': `
      terraform {
        backend "s3" {}
        required_providers { a = { source = "Owner/Cloud" } }
      }
      provider "a" { region = "default" }
      provider "a" {
        alias  = "west"
        region = b_z.w.region
      }
      module "m" {
        source    = "./m"
        providers = { a = a.west }
      }
      resource "a_x" "y" {}`,
    'm/main.tf': RESOURCE,
    '.terraform.lock.hcl': 'provider "example.com/owner/cloud" {\n version = "1.2.3"\n}',
  });
  const provider = { name: 'cloud', namespace: 'owner', host: 'example.com', version: '1.2.3' };
  expect([configuration.providers, configuration.declaration('a_x.y').provider, configuration.backend]).toEqual([
    [provider],
    provider,
    's3',
  ]);
  const evaluator = configuration.evaluator(worldOf());
  expect(formatValue(evaluator.provider('a_x.y').value)).toBe('{ region = "default" }');
  expect(sourcesOf(evaluator.provider('module.m.a_x.y'))).toEqual(['b_z.w.region']);
});

test('mayRead follows names without evaluating, and only to the outputs that are read', () => {
  const configuration = load({
    'main.tf': `
      module "m" {
        source   = "./m"
        for_each = a_k.keys.all
        given    = a_z.w[0].arn
      }
      resource "a_x" "y" { a = true ? [for each in module.m : each.read] : a_z.whole }`,
    'm/main.tf': 'variable "given" {}\noutput "read" { value = var.given }\noutput "unread" { value = a_z.w.id }',
  });
  expect(
    configuration
      .mayRead('a_x.y', 'a')
      .map(({ block, attribute }) => `${block} ${attribute}`)
      .sort(),
  ).toEqual(['a_k.keys all', 'a_z.w arn', 'a_z.whole undefined']);
});
