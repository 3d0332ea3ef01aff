import { expect, test } from 'vitest';
import { formatValue, number, object, sequence, string } from '../../../shared/model/value.ts';
import { printedIn } from '../../../shared/redact/printed.ts';

const OUTPUT = `
  ~ name = "north gate" -> "south\\nquay"
  ~ tags = { "team" = "harbour-lantern" }
    port = 8080
│ Error: the value was "one
│ two", but now "three".`;

test.each(['north gate', 'south\nquay', 'harbour-lantern', 'one two', 'masked-0123abcd', ''])(
  '%j was printed',
  (text) => {
    expect(printedIn(OUTPUT).value(string(text), { path: [] })).toEqual(string(text));
  },
);

test.each(['gate north', 'north gate 2', 'harbour', '80', 'masked-0123abcd more'])('%j was not', (text) => {
  const policy = printedIn(OUTPUT);
  expect(policy.value(string(text), { path: [] })).toEqual(string('(not printed 1)'));
  for (const kind of ['key', 'foreign', 'file', 'note']) expect(policy[kind](text)).toBe('(not printed 1)');
});

test('an instance keeps the names of its attributes, and shows which of its hidden values are equal', () => {
  const tags = object([
    ['team', string('a')],
    ['customer', string('b')],
  ]);
  const instance = object([
    ['labels', tags],
    ['ports', sequence([number(8080), number(5432), string('a')])],
  ]);
  const policy = printedIn(OUTPUT);
  expect(formatValue(policy.value(instance, { resource: 'a.b', path: [] })).replaceAll('not printed ', '')).toBe(
    '{ labels = { team = "(1)", "(2)" = "(3)" }, ports = [8080, "(4)", "(1)"] }',
  );
  expect(policy.path(['labels', 'customer', 0])).toEqual(['labels', '(not printed 2)', 0]);
});

test.each([
  ['lookup(var.zones, local.key)[0].id', true],
  ['lifecycle {\n  ignore_changes = [tags]\n}', true],
  ['"${f("inner")}"', false],
  ['var.a ? 5432 : 0', false],
  ['<<EOT\nwords\nEOT', false],
  ['var.a # words', false],
])('the code %j is shown: %s', (code, isShown) => {
  expect(printedIn(OUTPUT).code(code)).toBe(isShown ? code : '(not printed 1)');
});
