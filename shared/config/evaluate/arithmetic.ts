import Big from 'big.js';
import { number, type Num } from '../../model/value.ts';
import { invalid, unsupported } from './compute.ts';

/** Terraform calculates with binary floats of this precision, and prints the shortest decimal that identifies one. */
const BITS = 512;
const MOST_DIGITS = 160;

type Ratio = readonly [numerator: bigint, denominator: bigint];
type Arithmetic = '+' | '-' | '*' | '/' | '%';

const magnitude = (n: bigint): bigint => (n < 0n ? -n : n);
const bitLength = (n: bigint): number => magnitude(n).toString(2).length;

/** The nearest float, with ties to even. */
function rounded([n, d]: Ratio): Ratio {
  const scaled = (shift: number): Ratio =>
    shift < 0 ? [magnitude(n), d << BigInt(-shift)] : [magnitude(n) << BigInt(shift), d];
  let shift = BITS - bitLength(n) + bitLength(d);
  if (bitLength(scaled(shift)[0] / scaled(shift)[1]) > BITS) shift--;
  const [top, bottom] = scaled(shift);
  const [floor, twiceRest] = [top / bottom, (top % bottom) * 2n];
  const mantissa =
    (twiceRest > bottom || (twiceRest === bottom && floor % 2n === 1n) ? floor + 1n : floor) * (n < 0n ? -1n : 1n);
  return shift < 0 ? [mantissa << BigInt(-shift), 1n] : [mantissa, 1n << BigInt(shift)];
}

function floatOf(decimal: string): Ratio {
  const [whole = '', fraction = ''] = decimal.split('.');
  return rounded([BigInt(whole + fraction), 10n ** BigInt(fraction.length)]);
}

function expanded([n, d]: Ratio): Big {
  const places = d.toString().length + MOST_DIGITS;
  return new Big(`${(n * 10n ** BigInt(places)) / d}e-${places}`);
}

/** The number that Terraform holds for a decimal. It decides which way 2.675 is rounded. */
export const asStored = (decimal: string): Big => expanded(floatOf(decimal));

function decimalOf([n, d]: Ratio): Num {
  const exact = expanded([n, d]);
  let [tooFew, enough] = [0, MOST_DIGITS];
  while (enough - tooFew > 1) {
    const digits = (tooFew + enough) >> 1;
    const [top, bottom] = floatOf(exact.prec(digits).toFixed());
    if (top * d === n * bottom) enough = digits;
    else tooFew = digits;
  }
  return number(exact.prec(enough).toString());
}

function exactly(operator: Arithmetic, [a, b]: Ratio, [c, d]: Ratio): Ratio {
  switch (operator) {
    case '+':
      return [a * d + c * b, b * d];
    case '-':
      return [a * d - c * b, b * d];
    case '*':
      return [a * c, b * d];
    case '/':
      // Terraform has infinities, and values have not.
      if (c === 0n) return a === 0n ? invalid() : unsupported();
      return c < 0n ? [-a * d, -b * c] : [a * d, b * c];
    case '%': {
      if (c === 0n) return [a, b];
      const [e, f] = rounded(exactly('/', [a, b], [c, d]));
      return exactly('-', [a, b], rounded([(e / f) * c, d]));
    }
  }
}

const SMALL_INTEGER = /^-?\d{1,40}$/;

export function calculate(operator: Arithmetic, left: string, right: string): Num {
  if (SMALL_INTEGER.test(left) && SMALL_INTEGER.test(right)) {
    const [a, b] = [BigInt(left), BigInt(right)];
    const [n, d] = operator === '%' && b !== 0n ? [a % b, 1n] : exactly(operator, [a, 1n], [b, 1n]);
    if (n % d === 0n) return number(n / d);
  }
  if ([left, right].some((decimal) => decimal.includes('e') || decimal.length > BITS)) unsupported();
  return decimalOf(rounded(exactly(operator, floatOf(left), floatOf(right))));
}
