import { describe, expect, test } from 'vitest';
import { formatHop } from '../../../shared/model/ref.ts';
import { formatValue, hasSensitive, markSensitive, string, UNKNOWN } from '../../../shared/model/value.ts';
import { load, sourcesOf, trace, worldOf } from './support.ts';

const INSTANCES = {
  'a_x.p': { id: 'p', on: true, key: 'k', list: ['p0', 'p1'], tags: { k: 'v' } },
  'a_x.q': { id: 'q' },
  'a_x.new': { id: UNKNOWN, list: UNKNOWN },
  'a_x.n[0]': { id: 'n0' },
  'a_x.n[1]': { id: 'n1' },
};
const UNKNOWN_TEXT = '(known after apply)';
const UNRECORDED_TEXT = '(not in these files)';
const at = (version) => worldOf(INSTANCES, { tool: { version } });

function check(expression, value, sources, files = {}, world = worldOf(INSTANCES)) {
  const traced = trace(expression, files, world);
  expect([formatValue(traced.value), sourcesOf(traced)]).toEqual([value, sources]);
}

describe('a leaf has only its own sources', () => {
  test.each([
    ['{ a = a_x.p.id, b = a_x.q.id }.b', '"q"', ['a_x.q.id']],
    ['a_x.n[*].id[0]', `[${UNRECORDED_TEXT}, ${UNRECORDED_TEXT}]`, ['a_x.n[0].id', 'a_x.n[1].id']],
    ['a_x.n.*.id[1]', '"n1"', ['a_x.n[1].id']],
    ['element(a_x.n[*].id, 3)', '"n1"', ['a_x.n[1].id']],
    ['merge({ a = a_x.p.id }, { a = a_x.q.id }).a', '"q"', ['a_x.q.id']],
    ['lookup({ k = a_x.q.id, l = a_x.p.id }, a_x.p.key, a_x.n[0].id)', '"q"', ['a_x.q.id', '?a_x.p.key']],
    ['lookup(a_x.p.tags, "other", a_x.q.id)', '"q"', ['a_x.q.id', '?a_x.p.tags']],
    ['flatten([[a_x.p.id], [[a_x.q.id]]])[1]', '"q"', ['a_x.q.id']],
    ['concat(a_x.p.list, [a_x.q.id])[2]', '"q"', ['a_x.q.id', '?a_x.p.list']],
    ['zipmap(["a", "b"], [a_x.p.id, a_x.q.id]).a', '"p"', ['a_x.p.id']],
    ['values({ b = a_x.p.id, a = a_x.q.id })[0]', '"q"', ['a_x.q.id']],
    ['formatlist("%s!", a_x.n[*].id)[1]', '"n1!"', ['a_x.n[1].id']],
    ['sort([a_x.q.id, a_x.p.id])[0]', '"p"', ['a_x.p.id', '?a_x.q.id']],
    ['{ for k, v in { a = a_x.p, b = a_x.q } : k => v.id if v.id != "" }.b', '"q"', ['a_x.q.id']],
    ['[for v in [a_x.p.id] : 1 if v == ""]', '[]', ['?a_x.p.id']],
    ['a_x.p.on ? a_x.q.id : a_x.new.id', '"q"', ['a_x.q.id', '?a_x.p.on']],
    ['upper("${a_x.p.id}-${a_x.p.tags["k"]}")', '"P-V"', ['a_x.p.id', 'a_x.p.tags.k']],
    ['split("-", "${a_x.p.id}-${a_x.q.id}")[0]', '"p"', ['a_x.p.id', 'a_x.q.id']],
  ])('%s', (expression, value, sources) => check(expression, value, sources));
});

describe('where values are missing', () => {
  test.each([
    ['a_x.new.id == "" ? a_x.p.id : a_x.q.id', UNKNOWN_TEXT, ['a_x.p.id', 'a_x.q.id', '?a_x.new.id']],
    ['(a_x.gone.on ? a_x.p : a_x.q).id', UNRECORDED_TEXT, ['a_x.p.id', 'a_x.q.id', '?a_x.gone.on']],
    ['"${a_x.gone.id}${a_x.new.id}"', UNKNOWN_TEXT, ['a_x.gone.id', 'a_x.new.id']],
    ['[a_x.gone][0].rule[2].arn', UNRECORDED_TEXT, ['a_x.gone.rule[2].arn']],
    ['a_x.gone["k"].arn', UNRECORDED_TEXT, ['a_x.gone["k"].arn']],
    ['a_x.gone[*].arn', UNRECORDED_TEXT, ['a_x.gone.arn']],
    ['[for v in a_x.new.list : "${v}${a_x.p.id}"]', UNKNOWN_TEXT, ['a_x.new.list', 'a_x.p.id']],
    ['merge(a_x.gone.tags, { a = a_x.p.id }).a', '"p"', ['a_x.p.id']],
    ['merge({ a = a_x.p.id }, a_x.gone.tags).a', UNRECORDED_TEXT, ['a_x.p.id', 'a_x.gone.tags.a']],
    ['flatten([a_x.gone.list, [a_x.p.id]])[1]', UNRECORDED_TEXT, ['a_x.gone.list', 'a_x.p.id']],
    ['try(a_x.p.omitted, "fallback")', UNRECORDED_TEXT, ['a_x.p.omitted']],
    ['try(a_x.p.list[5], a_x.q.id)', '"q"', ['a_x.q.id', '?a_x.p.list']],
    ['try(var.undeclared, local.undeclared, module.undeclared.out, 1)', UNRECORDED_TEXT, []],
    ['provider::a::f(a_x.p.id)', UNRECORDED_TEXT, ['a_x.p.id']],
  ])('%s', (expression, value, sources) => check(expression, value, sources));

  test('an unknown sibling made lookup unknown up to 0.13', () => {
    const expression = 'lookup({ a = a_x.p.id, b = a_x.new.id }, "a", "")';
    check(expression, UNKNOWN_TEXT, ['a_x.p.id', '?a_x.new.id'], {}, at('0.13.7'));
    check(expression, '"p"', ['a_x.p.id'], {}, at('1.5.7'));
  });

  test('an instance whose count is not evaluable has its index from its address', () => {
    const configuration = load({ 'main.tf': 'resource "a_x" "n" {\n count = var.n\n a = a_x.p.list[count.index]\n}' });
    const evaluator = configuration.evaluator(worldOf(INSTANCES));
    expect(evaluator.instances()).toEqual(['a_x.n[0]', 'a_x.n[1]']);
    expect(evaluator.argument('a_x.n[1]', 'a').value).toEqual(string('p1'));
  });
});

describe('modules', () => {
  const files = {
    'main.tf': `
      locals { all = module.m }
      module "m" {
        source   = "./m"
        for_each = { k = a_x.p, l = a_x.q }
        given    = { thing = each.value, count = "2", dropped = a_x.new.id }
      }`,
    'm/main.tf': `
      variable "given" {
        type = object({ thing = any, count = number, size = optional(string, 5) })
      }
      locals { thing = var.given.thing }
      output "thing" { value = local.thing }
      output "rest" { value = [var.given.count, var.given.size] }`,
  };

  test('a source lists the named values that it passed', () => {
    const spelled = ({ via, ...source }) => ({
      ...source,
      via: via.map((hop) => ({ name: formatHop(hop), place: hop.place, expression: hop.expression })),
    });
    expect(trace('local.all["k"].thing.arn', files).sources().map(spelled)).toEqual([
      {
        resource: 'a_x.p',
        path: ['arn'],
        place: { file: 'main.tf', line: 5 },
        guard: false,
        via: [
          {
            name: 'module.m["k"].var.given',
            place: { file: 'main.tf', line: 6 },
            expression: '{ thing = each.value, count = "2", dropped = a_x.new.id }',
          },
          { name: 'module.m["k"].local.thing', place: { file: 'm/main.tf', line: 5 }, expression: 'var.given.thing' },
          { name: 'module.m["k"].output.thing', place: { file: 'm/main.tf', line: 6 }, expression: 'local.thing' },
          { name: 'local.all', place: { file: 'main.tf', line: 2 }, expression: 'module.m' },
        ],
      },
    ]);
  });

  test('variables are converted and get their optional defaults', () =>
    check('module.m["l"].rest', '[2, "5"]', [], files));

  test('only what is needed is read', () => {
    const read = [];
    const world = worldOf(INSTANCES);
    const { value } = trace('{ for k, m in local.all : k => m.thing.id }.l', files, {
      ...world,
      read: (address) => (read.push(address), world.read(address)),
    });
    expect([value, read]).toEqual([string('q'), ['a_x.q']]);
  });
});

describe('dynamic blocks', () => {
  const evaluator = (collection) =>
    load({
      'main.tf': `resource "a_x" "y" {
        rule { id = "static" }
        dynamic "rule" {
          for_each = ${collection}
          iterator = it
          content {
            id = it.value
            dynamic "inner" {
              for_each = [it.key]
              content { n = inner.value }
            }
          }
        }
      }`,
    }).evaluator(worldOf(INSTANCES));

  test('join the static ones, guarded by their for_each', () => {
    const rule = evaluator('a_x.p.list').argument('a_x.y', 'rule');
    expect(formatValue(rule.at(2).value)).toBe('{ id = "p1", inner = [{ n = 1 }] }');
    expect(sourcesOf(rule.at(2).at('id'))).toEqual(['a_x.p.list[1]', '?a_x.p.list']);
    expect(
      evaluator('a_x.p.list')
        .dynamicBlocks('a_x.y', 'rule')
        .map(({ value }) => formatValue(value)),
    ).toEqual(['["p0", "p1"]', '[0]', '[1]']);
  });

  test('are unknown when their for_each is', () => {
    const rule = evaluator('a_x.new.list').argument('a_x.y', 'rule');
    expect([rule.value, sourcesOf(rule)]).toEqual([UNKNOWN, ['a_x.new.list']]);
  });
});

describe('the outside', () => {
  test.each([
    ['filemd5(a_x.p.id)', UNRECORDED_TEXT, 'filemd5', ['"p"']],
    ['formatdate("YYYY", timestamp())', UNKNOWN_TEXT, 'timestamp', []],
    ['"${path.cwd}/a"', UNRECORDED_TEXT, 'path.cwd', []],
    ['issensitive(a_x.p.id) ? 1 : 2', '2', 'issensitive', ['"p"']],
    ['templatefile("absent.tftpl", {})', UNRECORDED_TEXT, 'templatefile', ['"absent.tftpl"', '{}']],
  ])('%s records its use', (expression, value, name, values) => {
    const traced = trace(expression, { p: 'on disk today' }, worldOf(INSTANCES));
    const uses = traced.impurities().map((use) => [use.name, use.arguments.map(({ value }) => formatValue(value))]);
    expect([formatValue(traced.value), uses]).toEqual([value, [[name, values]]]);
  });

  test('a template has the sources of the variables that it reads', () => {
    const expression = 'templatefile("${path.module}/t.tftpl", { used = a_x.p.id, unused = a_x.q.id })';
    check(expression, '"id=p\\n"', ['a_x.p.id'], { 't.tftpl': 'id=${used}\n' });
  });
});

test('sensitive marks follow evaluation', () => {
  const files = 'variable "secret" {\n default = { a = "s" }\n sensitive = true\n}';
  const world = worldOf({ 'a_x.p': { id: 'p', token: markSensitive(string('t')) } });
  const marked = (expression) => hasSensitive(trace(expression, files, world).value);
  expect(
    ['sha256(var.secret.a)', 'md5(jsonencode(a_x.p))', '"${a_x.p.token}${a_x.gone.id}"'].filter(marked),
  ).toHaveLength(3);
  expect(marked('a_x.p.id')).toBe(false);
});

describe('0.11', () => {
  test.each([
    ['["${a_x.n.*.id}", "z"]', '["n0", "n1", "z"]', ['a_x.n[0].id', 'a_x.n[1].id']],
    ['"${a_x.one.0.id}${a_x.one.id}"', UNRECORDED_TEXT, ['a_x.one.id']],
    ['"${element([a_x.p.id, a_x.new.id], 0)}"', UNKNOWN_TEXT, ['a_x.p.id', '?a_x.new.id']],
    ['"${"7" / 2} ${var.on} ${var.on == true}"', '"3 1 false"', []],
  ])('%s', (expression, value, sources) => {
    const files = 'variable "on" { default = true }\nresource "a_x" "one" { count = "${var.on}" }';
    check(expression, value, sources, files, at('0.11.14'));
  });

  test('stores only strings', () => {
    const files = 'locals { m = { a = 1, b = true, c = "${1 == 1}" } }';
    const json = '[{"a":"1","b":"1","c":"true"},{"a":"4"}]';
    check('"${jsonencode(list(local.m, map("a", 4)))}"', JSON.stringify(json), [], files, at('0.11.14'));
  });

  test('a path may take a block for a map', () => {
    const evaluator = load({ 'main.tf': 'resource "a_x" "y" {\n tags { Name = "${a_x.p.id}" }\n}' }).evaluator(
      at('0.11.14'),
    );
    expect(evaluator.argument('a_x.y', 'tags').at('Name').value).toEqual(string('p'));
  });
});
