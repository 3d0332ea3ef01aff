import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fromJson, parseJson } from '../../../shared/model/json.ts';
import { child, formatValue, number, object, sequence, string } from '../../../shared/model/value.ts';

const read = (text: string) => fromJson(parseJson(text));

test.each([
  ['9007199254740993', '9007199254740993'],
  ['[-12345678901234567890, 0.10000000000000000001]', '[-12345678901234567890, 0.10000000000000000001]'],
  ['{"a":1.2345678901234567891e3}', '{ a = 1234.5678901234567891 }'],
  [String.raw`["{\"n\":12345678901234567890}"]`, String.raw`["{\"n\":12345678901234567890}"]`],
  [String.raw`["\\",12345678901234567890]`, String.raw`["\\", 12345678901234567890]`],
])('%s is read exactly', (text, printed) => {
  expect(formatValue(read(text))).toBe(printed);
});

test('long numbers and strings that imitate them survive printing and parsing', () => {
  const digits = fc.bigInt(-(10n ** 30n), 10n ** 30n);
  const text = fc.array(fc.oneof(fc.constantFrom('"', '\\', ':', ',', '[', ' '), digits.map(String)));
  const items = fc.array(
    fc.oneof(
      digits,
      text.map((parts) => parts.join('')),
    ),
  );
  fc.assert(
    fc.property(items, (items) => {
      const value = sequence(items.map((item) => (typeof item === 'string' ? string(item) : number(item))));
      expect(read(formatValue(value))).toEqual(value);
    }),
    { seed: 1 },
  );
});

test('__proto__ is an ordinary key, beside a long number too', () => {
  expect(child(read('{"__proto__":{"a":12345678901234567890}}'), '__proto__')).toEqual(
    object([['a', number('12345678901234567890')]]),
  );
});

test('a long number does not make bad syntax good', () => {
  expect(() => parseJson('[012345678901234567890]')).toThrow(SyntaxError);
});
