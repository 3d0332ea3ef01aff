import { STOP_WORDS, victimRole } from '../../shared/explain/story.ts';
import type { Note, ResourceSummary } from '../../shared/model/analysis.ts';
import { groupBy, uniqueBy } from '../../shared/model/collections.ts';
import type { Finding } from '../../shared/model/finding.ts';
import { formatPath, type Path } from '../../shared/model/path.ts';
import type { Tone } from '../widgets/tone.ts';

export interface Mark {
  path: Path;
  text: string;
  tone: Tone;
}

/** The parts that a resource's attributes play, by attribute. */
export function marksOf(
  { address, forcedBy }: ResourceSummary,
  findings: Finding[],
  notes: Note[],
): Map<string, Mark[]> {
  const mark = (path: Path, text: string, tone: Tone) => (path.length > 0 ? [{ path, text, tone }] : []);
  const marks = [
    ...findings.flatMap(({ origin }) =>
      origin?.resource === address ? mark(origin.path, 'starts here', 'fault') : [],
    ),
    ...findings
      .filter(({ resource }) => resource === address)
      .flatMap((finding) =>
        finding.attributes.flatMap((attribute) => mark(attribute, STOP_WORDS[victimRole(finding)], 'fault')),
      ),
    ...forcedBy.flatMap((path) => mark(path, 'forces replacement', 'replace')),
    ...notes.flatMap(({ on }, i) =>
      'resource' in on && on.resource === address ? mark(on.path, `note ${i + 1}`, 'accent') : [],
    ),
  ];
  return groupBy(
    uniqueBy(marks, ({ path, text }) => `${text} ${formatPath(path)}`),
    ({ path }) => formatPath(path),
  );
}
