import Big from 'big.js';

// Servers store an amount or a moment, and print it in a spelling of their own.

const SECONDS: Record<string, string> = {
  ns: '1e-9',
  us: '1e-6',
  µs: '1e-6',
  ms: '1e-3',
  s: '1',
  m: '60',
  min: '60',
  h: '3600',
  d: '86400',
  w: '604800',
};
const SPAN = /(\d{1,20}(?:\.\d{1,9})?) ?(ns|us|µs|ms|s|min|m|h|d|w)/g;

/** As Go, Vault and PostgreSQL write them: `1h30m`, `1.5h`, `90min`. */
function seconds(text: string): string | undefined {
  if (text.length > 60 || !/^\d/.test(text) || text.replace(SPAN, '') !== '') return undefined;
  const spans = [...text.matchAll(SPAN)].map(([, amount = '', unit = '']) => Big(amount).times(SECONDS[unit] ?? 1));
  return spans.reduce((sum, span) => sum.plus(span)).toFixed();
}

const QUANTITY = /^(\d{1,20}(?:\.\d{1,9})?|\.\d{1,9})(m|[kMGTP]|[KMGTP]i)$/;

/** As Kubernetes writes them: `500m`, `1024Mi`. */
function quantity(text: string): string | undefined {
  const [, amount, unit] = QUANTITY.exec(text) ?? [];
  if (!amount || !unit) return undefined;
  const power = unit === 'm' ? -1 : 'KMGTP'.indexOf(unit.charAt(0).toUpperCase()) + 1;
  return Big(amount)
    .times(Big(unit.endsWith('i') ? 1024 : 1000).pow(power))
    .toFixed();
}

const MOMENT = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d{1,3}0*)?)?) ?(?:Z|UTC|([+-]\d\d)(?::?(\d\d))?)?)?$/;

const MONTHS = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');
const WORDED = /^(?:([a-z]{3,9})[ -](\d\d?)|(\d\d?)[ -]([a-z]{3,9})),?[ -](\d{4})/i;

/** `March 31, 2027` and `31-Mar-2027`, which PostgreSQL takes, with the date in figures. */
const inFigures = (text: string): string =>
  text.replace(WORDED, (_, month, day, dayFirst, monthSecond, year) => {
    const number = MONTHS.indexOf((month ?? monthSecond).slice(0, 3).toLowerCase()) + 1;
    return [year, number, day ?? dayFirst].map((part) => String(part).padStart(2, '0')).join('-');
  });

/** One without a zone is taken for UTC, as servers mostly run in it. */
function moment(text: string): string | undefined {
  const [, day, time = '00:00', hours = '+00', minutes = '00'] = MOMENT.exec(inFigures(text)) ?? [];
  const instant = day ? Date.parse(`${day}T${time}${hours}:${minutes}`) : NaN;
  return Number.isNaN(instant) ? undefined : `at ${instant}`;
}

/** The range of a single address is that address. */
const host = (text: string): string | undefined => /^(\d+(?:\.\d+){3})\/32$/.exec(text)?.[1];

/** `30m` is half an hour or 0.03 cores, so a value is read in one of two ways. */
export const MEASURES = ['time', 'quantity'] as const;
export type Measure = (typeof MEASURES)[number];

/** One spelling for an amount, a moment or a host; undefined for any other text. */
export const measured = (text: string, measure: Measure): string | undefined =>
  (measure === 'time' ? (seconds(text) ?? quantity(text)) : (quantity(text) ?? seconds(text))) ??
  moment(text) ??
  host(text);
