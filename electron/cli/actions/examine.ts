import { randomBytes } from 'node:crypto';
import { formatCommand } from '../../../shared/model/command.ts';
import type { Evidence, EvidenceFile } from '../../../shared/model/evidence.ts';
import { Refusal } from '../../../shared/model/limits.ts';
import { formatText } from '../../../shared/model/text.ts';
import { open, type Bundled, type Choice, type Investigated } from '../../open/open.ts';
import { withProgress } from '../terminal/progress.ts';

const MOST_REASONS = 5;

const isUsable = ({ format, pieces, problems, remedy }: EvidenceFile): boolean =>
  pieces.length > 0 || (format !== 'other' && problems.length === 0 && !remedy);

export function reasonFor({ path, problems, remedy, seems }: EvidenceFile): string {
  const reason =
    problems[0] ??
    (remedy
      ? [formatText(remedy.what), ...remedy.commands.map((one) => formatCommand(one))].join('\n    ')
      : `it seems to be ${seems ?? 'something else'}`);
  return `\n  ${path}: ${reason}`;
}

/** Refuses when not one file can be used, and says why for each. */
function refuseUseless({ files }: Evidence): void {
  if (files.some(isUsable)) return;
  const telling = files.toSorted((a, b) => Number(a.format === 'other') - Number(b.format === 'other'));
  const more = files.length > MOST_REASONS ? `\n  and ${files.length - MOST_REASONS} more files` : '';
  throw new Refusal(
    `found no configuration, state, plan, output or log to read${telling.slice(0, MOST_REASONS).map(reasonFor).join('')}${more}`,
  );
}

/**
 * Where several roots hold a run, it refuses, or else takes the `first`. The key is random, since these commands keep
 * nothing that a later placeholder would have to match.
 */
export async function examine(
  paths: string[],
  { first, ...choice }: Pick<Choice, 'root' | 'run' | 'prefer' | 'also'> & { first?: boolean },
): Promise<Investigated | Bundled> {
  const opened = await withProgress((onProgress) =>
    open({ paths }, { ...choice, key: randomBytes(32), onProgress, onRead: refuseUseless }),
  );
  if (opened.is !== 'root-choice') return opened;
  const offered = opened.roots.find(({ lacks }) => !lacks) ?? opened.roots[0];
  if (!first || !offered || choice.root !== undefined) throw opened.refusal;
  return examine(paths, { ...choice, root: offered.name });
}
