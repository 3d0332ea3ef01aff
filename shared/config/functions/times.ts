import { number } from '../../model/value.ts';
import { invalid } from '../evaluate/compute.ts';
import { asText } from '../evaluate/primitives.ts';
import { computing, textual, type Family } from './builtin.ts';

interface Time {
  /** The clock in the time's own zone, to be read as UTC. */
  clock: Date;
  /** `Z` or `+01:00`. */
  zone: string;
}

const TIMESTAMP = /^(\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d)(\.\d+)?(Z|[+-]\d\d:\d\d)$/;
const MILLISECONDS = new Map(Object.entries({ ns: 1e-6, us: 1e-3, µs: 1e-3, ms: 1, s: 1000, m: 60_000, h: 3_600_000 }));
const MONTHS = 'January February March April May June July August September October November December'.split(' ');
const DAYS = 'Sunday Monday Tuesday Wednesday Thursday Friday Saturday'.split(' ');

function parseTime(text: string): Time {
  const [, whole = '', fraction = '', zone = ''] = TIMESTAMP.exec(text) ?? invalid();
  const clock = new Date(`${whole}${fraction}Z`);
  // A date such as 30 February rolls over.
  return clock.toJSON()?.startsWith(whole) ? { clock, zone: zone.replace(/^.00:00$/, 'Z') } : invalid();
}

const instantOf = ({ clock, zone }: Time): number => Date.parse(clock.toISOString().replace('Z', zone));

function parseDuration(text: string): number {
  const [, sign, amounts = ''] = /^([+-]?)(.+)$/.exec(text) ?? invalid();
  let total = 0;
  const rest = amounts.replace(/(\d+(?:\.\d*)?|\.\d+)([a-zµ]+)/gy, (_, amount: string, unit: string) => {
    total += Number(amount) * (MILLISECONDS.get(unit) ?? invalid());
    return '';
  });
  return rest && amounts !== '0' ? invalid() : sign === '-' ? -total : total;
}

/** What each run of one letter gives: the first entry for `M`, the second for `MM`, and so on. */
function fieldsOf({ clock, zone }: Time): Record<string, (string | undefined)[]> {
  const padded = (n: number) => [String(n), String(n).padStart(2, '0')];
  const named = (name = '') => [name.slice(0, 3), name];
  const [year, hour] = [String(clock.getUTCFullYear()).padStart(4, '0'), clock.getUTCHours()];
  const offset = zone === 'Z' ? '+00:00' : zone;
  return {
    Y: [undefined, year.slice(2), undefined, year],
    M: [...padded(clock.getUTCMonth() + 1), ...named(MONTHS[clock.getUTCMonth()])],
    D: padded(clock.getUTCDate()),
    E: [undefined, undefined, ...named(DAYS[clock.getUTCDay()])],
    h: padded(hour),
    H: padded(hour % 12 || 12),
    A: [undefined, hour < 12 ? 'AM' : 'PM'],
    a: [undefined, hour < 12 ? 'am' : 'pm'],
    m: padded(clock.getUTCMinutes()),
    s: padded(clock.getUTCSeconds()),
    Z: [zone, undefined, zone === 'Z' ? 'UTC' : offset.replace(':', ''), offset.replace(':', ''), offset],
  };
}

export const TIMES: Family = {
  formatdate: textual((pattern, text) => {
    const fields = fieldsOf(parseTime(text));
    return pattern.replace(/''|'((?:[^']|'')*)'|([a-zA-Z'])\2*/g, (token, literal?: string, letter?: string) =>
      letter ? (fields[letter]?.[token.length - 1] ?? invalid()) : (literal?.replaceAll("''", "'") ?? "'"),
    );
  }),

  timeadd: textual((text, duration) => {
    const { clock, zone } = parseTime(text);
    return new Date(clock.getTime() + parseDuration(duration)).toISOString().replace(/\..*/, zone);
  }),

  timecmp: computing((first, second) =>
    number(Math.sign(instantOf(parseTime(asText(first))) - instantOf(parseTime(asText(second))))),
  ),
};
