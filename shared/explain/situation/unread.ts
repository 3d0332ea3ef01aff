// A file that could not be read may hold the very error, so its silence is no all-clear.
import type { EvidenceFile } from '../../model/evidence.ts';
import type { Situation } from '../../model/finding.ts';
import type { Run } from '../../model/run.ts';
import { listed, say } from '../../model/text.ts';

const showsOutcome = ({ outcome }: Run) => outcome !== 'not-applied' && outcome !== 'unrecorded';

/** A file of another kind counts only if the user named it, and there is nothing else to judge. */
export function unreadIn(files: readonly EvidenceFile[], run: Run): EvidenceFile[] {
  const isIdle = run.plans.length + run.applies.length === 0;
  return files.filter(
    ({ pieces, problems, remedy, format, given }) =>
      pieces.length === 0 &&
      (problems.length > 0 || (remedy && format !== 'backend-stub') || (format === 'other' && given && isIdle)),
  );
}

/** The unread files of a run of which nothing else says how it ended. */
export const inTheWay = (files: readonly EvidenceFile[], run: Run): EvidenceFile[] =>
  showsOutcome(run) ? [] : unreadIn(files, run);

export function withUnread(situation: Situation, files: readonly EvidenceFile[], run: Run): Situation {
  const unread = unreadIn(files, run).map(({ path }) => say`${{ place: { file: path } }}`);
  if (situation.tone !== 'calm' || unread.length === 0) return situation;
  const sentences = [say`${listed(unread)} could not be read, and may hold a failure.`, ...situation.sentences];
  return { ...situation, title: say`Not all could be read`, tone: 'attention', sentences };
}
