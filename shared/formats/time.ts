import type { Time } from '../model/strings.ts';

const STAMP = /(\d{4})[-/](\d\d)[-/](\d\d)(?:[T ]|UTC)(\d\d:\d\d:\d\d(?:\.\d+)?)(?:(Z)| ?([+-]\d\d):?(\d\d))?/;

/** The first date with a time of day in a text. It has a zone only if the text gives one. */
export function timeIn(text: string): Time | undefined {
  const [, year, month, day, clock, utc = '', hours, minutes] = STAMP.exec(text) ?? [];
  return clock && `${year}-${month}-${day}T${clock}${hours ? `${hours}:${minutes}` : utc}`;
}

export function secondsBetween(start?: Time, end?: Time): number | undefined {
  const seconds = (Date.parse(end ?? '') - Date.parse(start ?? '')) / 1000;
  return seconds >= 0 ? seconds : undefined;
}
