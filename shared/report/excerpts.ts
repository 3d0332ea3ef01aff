import type { Configuration } from '../config/configuration.ts';
import type { Address } from '../model/address.ts';
import type { Excerpt } from '../model/analysis.ts';
import { groupBy } from '../model/collections.ts';
import { formatPlace, type Place } from '../model/place.ts';
import type { Hop } from '../model/ref.ts';
import type { Mask } from '../redact/mask.ts';

interface Range {
  file: string;
  first: number;
  last: number;
}

const VARIABLE_FILE = /\.tfvars(?:\.json)?$/;

/** The blocks of these instances and the expressions of these hops. Only the configuration is ever quoted. */
export function excerptsOf(configuration: Configuration, addresses: Address[], hops: Hop[], mask: Mask): Excerpt[] {
  const blocks = addresses.flatMap((address) => configuration.declaration(address) ?? []);
  const ranges = [
    ...blocks.map(({ place: { file, line = 1 }, lastLine }) => ({ file, first: line, last: lastLine })),
    ...hops.flatMap(({ place, expression = '' }) =>
      place?.line
        ? [{ file: place.file, first: place.line, last: place.line + expression.split('\n').length - 1 }]
        : [],
    ),
  ];
  return [...groupBy(ranges, ({ file }) => file)].flatMap(([file, inFile]) => {
    const text = configuration.texts.get(file);
    if (text === undefined || VARIABLE_FILE.test(file)) return [];
    // A secret may begin above an excerpt, so the file is masked whole.
    const lines = mask.text(text).split(/\r?\n/);
    return joined(inFile).map(({ first, last }) => ({
      file: mask.text(file),
      firstLine: first,
      text: lines.slice(first - 1, last).join('\n'),
    }));
  });
}

function joined(ranges: Range[]): Range[] {
  const result: Range[] = [];
  for (const range of ranges.toSorted((one, other) => one.first - other.first)) {
    const previous = result.at(-1);
    if (previous && range.first <= previous.last) previous.last = Math.max(previous.last, range.last);
    else result.push({ ...range });
  }
  return result;
}

/** The excerpts that hold any of these places. */
export function covering(excerpts: Excerpt[], places: (Place | undefined)[]): Excerpt[] {
  const lines = new Set(places.map((place) => place && formatPlace(place)));
  return excerpts.filter(({ file, firstLine, text }) =>
    text.split('\n').some((_, i) => lines.has(formatPlace({ file, line: firstLine + i }))),
  );
}
