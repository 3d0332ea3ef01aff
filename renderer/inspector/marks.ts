import type { Note, ResourceSummary } from '../../shared/model/analysis.ts';
import { groupBy, uniqueBy } from '../../shared/model/collections.ts';
import type { Finding } from '../../shared/model/finding.ts';
import { formatPath } from '../../shared/model/path.ts';
import { victimWord } from '../../shared/explain/wording.ts';
import type { Tone } from '../widgets/tone.ts';

export interface Mark {
  attribute: string;
  text: string;
  tone: Tone;
}

/** The parts that a resource's attributes play, by attribute. */
export function marksOf(
  { address, forcedBy }: ResourceSummary,
  findings: Finding[],
  notes: Note[],
): Map<string, Mark[]> {
  const mark = (attribute: string | null, text: string, tone: Tone) => (attribute ? [{ attribute, text, tone }] : []);
  const marks = [
    ...findings.flatMap(({ origin }) =>
      origin?.resource === address ? mark(origin.attribute, 'starts here', 'fault') : [],
    ),
    ...findings
      .filter(({ resource }) => resource === address)
      .flatMap((finding) => finding.attributes.flatMap((attribute) => mark(attribute, victimWord(finding), 'fault'))),
    ...forcedBy.flatMap((path) => mark(formatPath(path), 'forces replacement', 'replace')),
    ...notes.flatMap(({ on }, i) =>
      'resource' in on && on.resource === address ? mark(on.attribute, `note ${i + 1}`, 'accent') : [],
    ),
  ];
  return groupBy(
    uniqueBy(marks, ({ attribute, text }) => `${text} ${attribute}`),
    ({ attribute }) => attribute,
  );
}
