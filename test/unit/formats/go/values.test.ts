import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readCty } from '../../../../shared/formats/go/cty.ts';
import { unquote } from '../../../../shared/formats/go/string.ts';
import { Refusal } from '../../../../shared/model/limits.ts';
import { bool, markSensitive, NULL, number, object, sequence, string } from '../../../../shared/model/value.ts';
import { UNKNOWN, UNRECORDED, type Value } from '../../../../shared/model/value.ts';

const SHORT = { '\x07': 'a', '\b': 'b', '\f': 'f', '\n': 'n', '\r': 'r', '\t': 't', '\v': 'v', '"': '"', '\\': '\\' };

/** As Go's `strconv.Quote`. */
const quote = (text: string) =>
  `"${text.replace(/["\\]|[^\p{L}\p{M}\p{N}\p{P}\p{S} ]/gu, (char) => {
    const code = char.codePointAt(0) ?? 0;
    const [letter, digits] = code < 0x80 ? ['x', 2] : code < 0x10000 ? ['u', 4] : ['U', 8];
    return `\\${SHORT[char] ?? letter + code.toString(16).padStart(digits, '0')}`;
  })}"`;

function print(value: Value): string {
  if (value.sensitive) return `${print({ ...value, sensitive: false })}.Mark(marks.Sensitive)`;
  switch (value.kind) {
    case 'bool':
      return value.value ? 'cty.True' : 'cty.False';
    case 'number':
      return `cty.MustParseNumberVal("${value.value}")`;
    case 'string':
      return `cty.StringVal(${quote(value.value)})`;
    case 'sequence': {
      const name = value.type === 'set' ? 'cty.SetVal' : 'cty.ListVal';
      return value.items.length > 0
        ? `${name}([]cty.Value{${value.items.map(print).join(', ')}})`
        : `${name}Empty(cty.Bool)`;
    }
    case 'object': {
      const members = Object.entries(value.members).map(([key, member]) => `${quote(key)}:${print(member)}`);
      return members.length > 0 ? `cty.ObjectVal(map[string]cty.Value{${members.join(', ')}})` : 'cty.EmptyObjectVal';
    }
    default:
      return `cty.${value.kind === 'null' ? 'Null' : 'Unknown'}Val(cty.Object(map[string]cty.Type{"a":cty.List(cty.String)}))`;
  }
}

const text = fc.oneof(
  fc.string(),
  fc.string({ unit: 'binary' }),
  fc.constantFrom('__proto__', '"), but now ', '\ufeff'),
);
const { value } = fc.letrec<{ value: Value; bare: Value }>((tie) => ({
  value: fc.tuple(tie('bare'), fc.nat(5)).map(([bare, mark]) => (mark === 0 ? markSensitive(bare) : bare)),
  bare: fc.oneof(
    { maxDepth: 4 },
    fc.constantFrom(NULL, UNKNOWN, bool(true), bool(false)),
    text.map(string),
    fc.double({ noNaN: true, noDefaultInfinity: true }).map(number),
    fc
      .tuple(fc.array(tie('value'), { maxLength: 3 }), fc.constantFrom('list', 'set'))
      .map((parts) => sequence(...parts)),
    fc.array(fc.tuple(text, tie('value')), { maxLength: 3 }).map((entries) => object(entries)),
  ),
}));

describe('Go strings', () => {
  test('come back from their quoted form', () => {
    fc.assert(
      fc.property(text, (original) => unquote(quote(original)) === original),
      { seed: 1, numRuns: 500 },
    );
  });

  test('put escaped bytes together as UTF-8', () => {
    expect(unquote(String.raw`"caf\xc3\xa9 \xff"`)).toBe('café \ufffd');
  });
});

describe('cty values', () => {
  test('come back from their printed form, and leave what follows', () => {
    fc.assert(
      fc.property(value, (original) => {
        expect(readCty(`${print(original)}. This`)).toEqual({ value: original, rest: '. This' });
      }),
      { seed: 2, numRuns: 500 },
    );
  });

  test.each([
    ['cty.NumberIntVal(1e+06)', number(1_000_000)],
    ['cty.NumberFloatVal(-0.5)', number(-0.5)],
    ['cty.DynamicVal', UNKNOWN],
    ['cty.UnknownVal(cty.String).Refine().NotNull().StringPrefixFull("a)").NewValue()', UNKNOWN],
    ['cty.StringVal("x").Mark("sensitive")', markSensitive(string('x'))],
    ['cty.True.WithMarks(cty.NewValueMarks(marks.Ephemeral, marks.Sensitive))', markSensitive(bool(true))],
    ['cty.StringVal("x").Mark(marks.deprecation<use y, not x>)', string('x')],
    ['cty.TupleVal([]cty.Value{cty.NilVal})', sequence([NULL], 'list')],
  ])('%s', (printed, expected) => {
    expect(readCty(printed)).toEqual({ value: expected, rest: '' });
  });

  test('keep what they hold when cut off, and claim no more', () => {
    expect(readCty('cty.ObjectVal(map[string]cty.Value{"a":cty.True, "b":cty.NumberIntVal(12').value).toEqual(
      object(Object.entries({ a: bool(true), b: UNRECORDED }), UNRECORDED),
    );
    expect(readCty('cty.SetVal([]cty.Value{cty.True, cty.StringVal("ab').value).toEqual({
      ...sequence([bool(true), UNRECORDED], 'set'),
      partial: true,
    });
  });

  test('are refused when nested beyond the limit', () => {
    expect(() => readCty('cty.ListVal([]cty.Value{'.repeat(100_000))).toThrow(Refusal);
  });
});
