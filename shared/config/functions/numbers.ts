import Big from 'big.js';
import { number, sequence, type Value } from '../../model/value.ts';
import { calculate } from '../evaluate/arithmetic.ts';
import { invalid, unsupported } from '../evaluate/compute.ts';
import { asDecimal, asInteger, asItems, asText } from '../evaluate/primitives.ts';
import { computing, type Family } from './builtin.ts';

/** Terraform's own limit. */
const LONGEST_RANGE = 1024;
const MOST_DIGITS = 1000;

const big = (value: Value): Big => new Big(asDecimal(value));
const exact = (value: Big): Value => number(value.toString());
const double = (value: Value): number => Number(asDecimal(value));
const fromDouble = (value: number): Value => (Number.isFinite(value) ? number(value) : unsupported());

const rounding = (sign: number) =>
  computing((value) => exact(big(value).round(0, big(value).s === sign ? Big.roundUp : Big.roundDown)));

const extreme = (sign: number) =>
  computing((first, ...others) =>
    exact(others.map(big).reduce((best, next) => (next.cmp(best) === sign ? next : best), big(first))),
  );

function range(first: Value, ...others: Value[]): Value {
  const [start = '0', limit = '0', given] = (others.length > 0 ? [first, ...others] : [number(0), first]).map(
    asDecimal,
  );
  const end = new Big(limit);
  const direction = end.cmp(start);
  const step = given ?? (direction < 0 ? '-1' : '1');
  if (step === '0' || direction * new Big(step).s < 0) invalid();
  if (
    big(calculate('-', limit, start))
      .abs()
      .gt(new Big(step).abs().times(LONGEST_RANGE))
  )
    invalid();
  const items: Value[] = [];
  for (let next = number(start); direction !== 0 && end.cmp(next.value) === direction;) {
    items.push(next);
    next = calculate('+', next.value, step);
  }
  return sequence(items, 'list');
}

function parseInteger(text: Value, radix: Value): Value {
  const base = asInteger(radix);
  const [, sign, digits] = (text.kind === 'string' && /^([+-]?)([\da-zA-Z]+)$/.exec(asText(text))) || invalid();
  if (!digits || base < 2 || base > 62) return invalid();
  if (digits.length > MOST_DIGITS) unsupported();
  const total = [...digits].reduce((sum, digit) => {
    const worth = parseInt(digit, 36) + (base > 36 && /[A-Z]/.test(digit) ? 26 : 0);
    return worth < base ? sum * BigInt(base) + BigInt(worth) : invalid();
  }, 0n);
  return number(sign === '-' ? -total : total);
}

export const NUMBERS: Family = {
  abs: computing((value) => exact(big(value).abs())),
  ceil: rounding(1),
  floor: rounding(-1),
  max: extreme(1),
  min: extreme(-1),
  signum: computing((value) => number(Math.sign(asInteger(value)))),
  log: computing((value, base) => fromDouble(Math.log(double(value)) / Math.log(double(base)))),
  pow: computing((base, exponent) => fromDouble(double(base) ** double(exponent))),
  parseint: computing(parseInteger),
  range: computing(range),
  sum: computing((list) => {
    const terms = asItems(list).map(asDecimal);
    return terms.length > 0 ? number(terms.reduce((total, term) => calculate('+', total, term).value)) : invalid();
  }),
};
