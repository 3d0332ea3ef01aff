import type { Memory } from '../../shared/diagnose/memory.ts';
import { uniqueBy } from '../../shared/model/collections.ts';
import { formatRef } from '../../shared/model/ref.ts';
import { directoryAt } from './directory.ts';
import { historyFile, readHistory } from './history-file.ts';
import { parseLessons, repeatedIn } from './lessons.ts';
import { existsSync } from 'node:fs';

/** What the kept runs of a directory showed. It leaves nothing on disk, and a history that cannot be used is empty. */
export const recall = (directory: string): Promise<Memory> => recallById(directoryAt(directory).id);

export async function recallById(id: string): Promise<Memory> {
  const rows = existsSync(historyFile())
    ? await readHistory((db) => db.all<{ lessons: string }>('SELECT lessons FROM runs WHERE directory = ?', id)).catch(
        () => [],
      )
    : [];
  const runs = rows.map(({ lessons }) => parseLessons(lessons));
  return {
    surprises: uniqueBy(
      runs.flatMap(({ surprises }) => surprises),
      formatRef,
    ),
    recurring: uniqueBy([...runs.flatMap(({ perpetual }) => perpetual), ...repeatedIn(runs)], formatRef),
  };
}
