import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { formatValue } from '../../../shared/model/value.ts';
import { workdirOf } from '../../support/cases.ts';
import { load, sourcesOf, textsIn, worldOf } from './support.ts';

const LEGACY = worldOf({}, { tool: { version: '0.11.14' } });

function valuesOf(files, world = worldOf()) {
  const configuration = load(files);
  expect(configuration.problems).toEqual([]);
  const evaluator = configuration.evaluator(world);
  const names = [...configuration.declaration('a_x.y').arguments.keys()];
  return Object.fromEntries(names.map((name) => [name, formatValue(evaluator.argument('a_x.y', name).value)]));
}

describe('native syntax', () => {
  test('keeps the place and text of each argument', () => {
    const text = '# one\nresource "a_x" "y" {\n  a = [\n    1,\n  ] // two\n  b { c = 1 }\n  /* three */ b {}\n}\n';
    const { place, lastLine, arguments: all } = load({ 'main.tf': text }).declaration('a_x.y[3]');
    expect([place, lastLine]).toEqual([{ file: 'main.tf', line: 2 }, 8]);
    expect(Object.fromEntries(all)).toEqual({
      a: { place: { file: 'main.tf', line: 3 }, text: '[\n    1,\n  ]' },
      b: { place: { file: 'main.tf', line: 6 }, text: 'b { c = 1 }\nb {}' },
    });
  });

  test('reads a byte-order mark, CRLF and names in any script', () => {
    const text =
      '\ufefflocals {\r\n  größe-1 = 2 # c\r\n}\r\nresource a_x y {\r\n  a = local.größe-1\r\n  b = <<E\r\nx\r\nE\r\n}\r\n';
    expect(valuesOf({ 'main.tf': text })).toEqual({ a: '2', b: '"x\\r\\n"' });
  });

  test('reads what only 0.11 allows', () => {
    const text = String.raw`
      variable "m" { type = "map" default { a.b = "dotted", "c d" = "quoted" } }
      resource "a_x" "y"
      {
        "quoted" = 0x10, other = "%{literal} $${'$'}{kept}"
        member = "${'$'}{lookup(var.m, "a.b")} ${'$'}{upper(\"x\")} ${'$'}{"two
lines"}"
        heredoc = <<END
textEND
      }`;
    expect(valuesOf({ 'main.tf': text }, LEGACY)).toEqual({
      quoted: '16',
      other: '"%{literal} ${kept}"',
      member: '"dotted X two\\nlines"',
      heredoc: '"text"',
    });
  });

  test.each([
    ['a = 1 +', 'line 4: expected an expression'],
    ['a = "open', 'line 3: this string is never closed'],
    ['a = <<E', 'line 3: this heredoc is never closed'],
    ['a = [1 2]', 'line 3: expected "," or "]"'],
    ['/* open', 'line 3: this comment is never closed'],
    ['b {', 'line 6: expected "}" before the end of the file'],
    ['...', 'line 3: expected an argument or a block'],
  ])('loses one block to %s', (line, message) => {
    const configuration = load({
      'main.tf': `resource "a_x" "first" {}\nresource "a_x" "bad" {\n  ${line}\n}\nresource "a_x" "last" {}\n`,
    });
    expect(configuration.declarations().map(({ block }) => block)).toEqual(['a_x.first', 'a_x.last']);
    expect(configuration.problems).toEqual([
      { file: 'main.tf', message: `${message}, so what starts on line 2 was left out` },
    ]);
  });
});

describe('JSON syntax', () => {
  const json = {
    variable: { v: { type: 'list(string)', default: ['${literal}', 1] } },
    resource: [
      {
        a_x: {
          y: {
            '//': 'a comment',
            plain: '${var.v}',
            rule: { id: '${a_z.w.id}' },
            outer: { dynamic: { inner: { for_each: [1, 2], iterator: 'it', content: { n: '${it.value}' } } } },
            depends_on: ['a_z.w'],
            lifecycle: { ignore_changes: ['rule[0].id'] },
          },
        },
      },
    ],
  };
  const files = { 'main.tf.json': JSON.stringify(json, null, 2) };

  test('gives what native syntax would', () => {
    expect(valuesOf(files)).toEqual({
      plain: '["${literal}", "1"]',
      rule: '{ id = (not in these files) }',
      outer: '[{ inner = [{ n = 1 }, { n = 2 }] }]',
    });
    expect(load(files).declaration('a_x.y')).toMatchObject({
      dependsOn: ['a_z.w'],
      ignoreChanges: [['rule', 0, 'id']],
    });
  });

  test('lets a path take an object for a block', () => {
    const leaf = load(files).evaluator(worldOf()).argument('a_x.y', 'rule').at(0).at('id');
    expect(sourcesOf(leaf)).toEqual(['a_z.w.id']);
    expect(leaf.sources()[0].place).toEqual({ file: 'main.tf.json', line: 18 });
  });

  test('names the line of an error, and reads the other files', () => {
    const configuration = load({ 'a.tf.json': '{\n"locals": {,}}', 'b.tf': 'resource "a_x" "y" {}' });
    expect(configuration.problems).toEqual([
      { file: 'a.tf.json', message: 'line 2: not valid JSON: expected a string' },
    ]);
    expect(configuration.declarations()).toHaveLength(1);
  });
});

test('damaged configuration is read and evaluated without an exception', () => {
  const texts = textsIn(workdirOf('acme-004'));
  const paths = [...texts.keys()].filter((path) => /\.tf(vars)?$/.test(path));
  const token = fc.constantFrom(
    ...'{}[]()"\\\n.,*?:=#',
    '${',
    '%{',
    '<<E\n',
    '/*',
    'for ',
    '...',
    'null',
    '~',
    '0',
    '',
  );
  const edit = fc.tuple(fc.constantFrom(...paths), fc.nat(), fc.nat(12), token);
  const property = fc.property(fc.array(edit, { minLength: 1, maxLength: 8 }), (edits) => {
    const files = Object.fromEntries(texts);
    for (const [path, position, length, inserted] of edits) {
      const at = position % (files[path].length + 1);
      files[path] = files[path].slice(0, at) + inserted + files[path].slice(at + length);
    }
    const configuration = load(files);
    const evaluator = configuration.evaluator(worldOf());
    for (const address of evaluator.instances()) {
      for (const name of configuration.declaration(address)?.arguments.keys() ?? []) {
        expect(evaluator.argument(address, name).sources()).toBeInstanceOf(Array);
      }
    }
  });
  fc.assert(property, { seed: 7, numRuns: 40 });
});
