import Big from 'big.js';
import { string, type Value } from '../../model/value.ts';
import { asStored } from '../evaluate/arithmetic.ts';
import { elementsOf, isOpaque, lazySequence } from '../evaluate/collection.ts';
import { invalid, unsupported } from '../evaluate/compute.ts';
import { asBigInt, asBool, asDecimal, asText } from '../evaluate/primitives.ts';
import { computing, type Builtin, type Family } from './builtin.ts';
import { toJson } from './encodings.ts';
import { listed } from './lists.ts';
import { allowLength, graphemes } from './strings.ts';

const VERB = /%([-+ #0]*)([1-9]\d*)?(?:\.(\d*))?(?:\[(\d+)\])?(.?)/gs;
const RADIX: Record<string, number> = { d: 10, b: 2, o: 8, x: 16, X: 16 };
const RADIX_PREFIX: Record<string, string> = { b: '0b', o: '0', x: '0x', X: '0X' };
const MOST_PLACES = 1000;

function format(pattern: Value, ...values: Value[]): Value {
  let [next, used, length] = [0, 0, 0];
  const text = asText(pattern).replace(
    VERB,
    (_, flags: string, width = '0', places?: string, position?: string, verb = '') => {
      if (verb === '%') return '%';
      if (position) next = Number(position) - 1;
      const value = values[next++] ?? invalid();
      used = Math.max(used, next);
      allowLength((length += Number(width)));
      const spelled = spell(value, verb, flags, places === undefined ? undefined : Number(places));
      allowLength((length += spelled.length));
      return pad(spelled, flags, Number(width), !'sqvt'.includes(verb));
    },
  );
  return used < values.length ? invalid() : string(text);
}

function pad(text: string, flags: string, width: number, numeric: boolean): string {
  const missing = width > 0 ? Math.max(0, width - graphemes(text).length) : 0;
  const zeros = flags.includes('0');
  if (flags.includes('-')) return text + (zeros && !numeric ? '0' : ' ').repeat(missing);
  return zeros
    ? text.replace(numeric ? /^[-+ ]?/ : /^/, (sign) => sign + '0'.repeat(missing))
    : ' '.repeat(missing) + text;
}

function spell(value: Value, verb: string, flags: string, places?: number): string {
  if (verb === 'v') {
    if (flags.includes('#') || (value.kind !== 'string' && value.kind !== 'number')) return toJson(value);
    return value.kind === 'number' ? spellNumber(value, 'g', '') : value.value;
  }
  if (verb === 't') return String(asBool(value));
  if (verb !== 's' && verb !== 'q') return spellNumber(value, verb, flags, places);
  const text = places ? graphemes(asText(value)).slice(0, places).join('') : asText(value);
  return verb === 'q' ? toJson(string(text)) : text;
}

function spellNumber(value: Value, verb: string, flags: string, places?: number): string {
  const decimal = asDecimal(value);
  if (decimal.includes('e') || Math.max(decimal.length, places ?? 0) > MOST_PLACES) unsupported();
  const sign = decimal.startsWith('-') ? '-' : flags.includes('+') ? '+' : flags.includes(' ') ? ' ' : '';
  const radix = RADIX[verb];
  const digits = radix
    ? asBigInt(value)
        .toString(radix)
        .replace('-', '')
        .padStart(places ?? 0, '0')
    : spellFraction(decimal.replace('-', ''), verb.toLowerCase(), places);
  return (
    sign +
    (flags.includes('#') ? (RADIX_PREFIX[verb] ?? '') : '') +
    (/[A-Z]/.test(verb) ? digits.toUpperCase() : digits)
  );
}

function spellFraction(decimal: string, verb: string, places?: number): string {
  const size = verb === 'g' && places === undefined ? new Big(decimal) : asStored(decimal);
  const scientific = (text: string) => text.replace(/e([+-])(\d)$/, 'e$10$2');
  if (verb === 'f') return size.toFixed(places ?? 6, Big.roundHalfEven);
  if (verb === 'e') return scientific(size.toExponential(places ?? 6, Big.roundHalfEven));
  if (verb !== 'g') invalid();
  const short = places === undefined ? size : size.prec(places || 1, Big.roundHalfEven);
  return short.e < -4 || short.e >= ((places ?? 6) || 1) ? scientific(short.toExponential()) : short.toFixed();
}

/** Each line comes from its own elements only. */
const formatList: Builtin = (terms, site) => {
  const lists = terms.filter((term) => term.head.kind === 'sequence' || isOpaque(term));
  // An unknown argument beside a list is taken for one value, which makes each line unknown.
  const known = lists.filter((list) => !isOpaque(list));
  return listed(known.length > 0 ? known : lists, () => {
    const columns = new Map(known.map((list) => [list, elementsOf(list)]));
    const [length = 1, other] = new Set([...columns.values()].map((column) => column.length));
    if (other !== undefined) invalid();
    const line = (i: number) =>
      computing(format)(
        terms.map((term) => columns.get(term)?.[i]?.[1]() ?? term),
        site,
      );
    return lazySequence(
      Array.from({ length }, (_, i) => () => line(i)),
      'list',
    );
  });
};

export const FORMATS: Family = { format: computing(format), formatlist: formatList };
