import { expect, test } from 'vitest';
import { hasUnrecorded } from '../../../shared/model/value.ts';
import { load, trace, worldOf } from './support.ts';

const DEEP = 100_000;

test.each([
  ['brackets', 'main.tf', `locals { a = ${'['.repeat(DEEP)} }`],
  ['parentheses', 'main.tf', `locals { a = ${'('.repeat(DEEP)} }`],
  ['objects', 'terraform.tfvars', `a = ${'{ a = '.repeat(DEEP)}`],
  ['blocks', 'main.tf', 'a { '.repeat(DEEP)],
  ['strings', 'main.tf', `locals { a = ${'"${'.repeat(DEEP)} }`],
  ['directives', 'main.tf', `locals { a = { (b) = "${'%{ if a }'.repeat(1000)}" } }`],
  ['negations', 'main.tf', `locals { a = ${'!'.repeat(DEEP)}a }`],
  ['conditionals', 'main.tf', `locals { a = ${'a ? a : '.repeat(DEEP)}a }`],
  ['splats', 'main.tf', `locals { a = a${'[*]'.repeat(DEEP)} }`],
  ['JSON', 'main.tf.json', `{"locals": {"a": ${'['.repeat(DEEP)}`],
])('%s nested too deeply are a problem', (_, file, text) => {
  expect(load({ [file]: text }).problems[0].message).toContain('limit of 200 levels');
});

test('a file of errors is given up with a message', () => {
  const { problems } = load({ 'main.tf': 'locals {\n a = <<E\n'.repeat(1000) });
  expect(problems.at(-1).message).toContain('limit of 50 errors');
});

test('a module that calls itself is a problem', () => {
  const { problems } = load({
    'main.tf': 'module "a" { source = "./a" }',
    'a/main.tf': 'module "b" { source = "../" }',
  });
  expect(problems).toEqual([{ file: 'a/main.tf', message: 'line 1: module "b" calls itself' }]);
});

const chain = (length, first, next) =>
  `locals {\nl0 = ${first}\n${Array.from({ length }, (_, i) => `l${i + 1} = ${next.replaceAll('@', `local.l${i}`)}\n`).join('')}}`;

test.each([
  ['a circle of locals', 'local.a', 'locals {\n a = local.b\n b = "${local.a}x"\n}'],
  ['a list inside itself', 'flatten(local.a)', 'locals { a = [local.a, local.a] }'],
  ['an object inside itself', 'local.a', 'locals { a = { b = local.a } }'],
  ['a count of itself', 'a_x.y[*].id', 'resource "a_x" "y" { count = length(a_x.y) }'],
  ['a huge count', 'a_x.y[*].id', 'resource "a_x" "y" { count = 1e12 }'],
  ['a template inside itself', 'templatefile("t", {})', { t: '${templatefile("t", {})}${templatefile("t", {})}' }],
  ['a long chain of locals', 'local.l20000', chain(20_000, '1', '@ + 1')],
  ['a long sum', `1${' + 1'.repeat(DEEP)}`, ''],
  ['doubling strings', 'local.l60', chain(60, '"ab"', '"${@}${@}"')],
  ['doubling lists', 'jsonencode(local.l60)', chain(60, '[1]', '[@, @]')],
  ['doubling concat', 'local.l60', chain(60, '[1]', 'concat(@, @)')],
  ['doubling candidates', 'local.l60.a.b', chain(60, 'a_x.y', 'var.u ? @ : @')],
  ['doubling guards', 'local.l60', chain(60, '[a_x.y.id]', '[for v in @ : v if v != @[0]]')],
  ['squaring numbers', 'local.l60', chain(60, '99', '@ * @')],
  ['a huge exponent', '1e999999999 + 1', ''],
  ['a huge range', 'range(1e15)', ''],
  ['nested loops', '[for a in range(999) : [for b in range(999) : [for c in range(999) : c]]]', ''],
  ['a huge range in loops', '[for a in range(999) : [for b in range(999) : range(1e9)]]', ''],
  ['a huge product', 'setproduct(range(999), range(999), range(999))', ''],
  ['a huge width', 'format("%999999999d", 1)', ''],
  ['a huge indent', 'indent(999999999, "a\\nb")', ''],
  ['a huge replacement', 'replace(format("%99999s", ""), " ", format("%99999s", ""))', ''],
  ['a slow pattern', `regex("^(a+)+$", "${'a'.repeat(5000)}!")`, ''],
  [
    'YAML aliases',
    `yamldecode("a0: &a0 [1]\\n${Array.from({ length: 40 }, (_, i) => `a${i + 1}: &a${i + 1} [*a${i}, *a${i}]\\n`).join('')}")`,
    '',
  ],
])('%s ends as unrecorded', (_, expression, files) => {
  const traced = trace(expression, files, worldOf());
  expect(hasUnrecorded(traced.value)).toBe(true);
  expect(traced.sources().length).toBeLessThan(3);
});
