import type { KeptDirectory } from '../../../shared/api/answers.ts';
import { Refusal } from '../../../shared/model/limits.ts';
import { count } from '../../../shared/model/words.ts';
import { directoryAt } from '../../store/directory.ts';
import { historyFile } from '../../store/history-file.ts';
import { erase, listHistory } from '../../store/history.ts';
import { printJson } from '../json/output.ts';
import type { History } from '../json/schemas.ts';

const minuteOf = (time: string) => new Date(time).toLocaleString('sv', { dateStyle: 'short', timeStyle: 'short' });

function describe({ id, name, location, notes, runs }: KeptDirectory): string {
  const lines = runs.flatMap(({ id, keptAt, run, findings, headline }) => [
    `  ${id}  ${minuteOf(keptAt)}  ${run.label} · ${count(findings, 'finding')}`,
    `${' '.repeat(id.length + 4)}${headline}`,
  ]);
  return [`${id}  ${location ?? name}${notes > 0 ? ` (${count(notes, 'note')})` : ''}`, ...lines, ''].join('\n');
}

export async function printHistory(json = false): Promise<void> {
  const directories = await listHistory();
  if (json) printJson({ schema: 1, directories } satisfies History);
  else if (directories.length === 0) console.log('Nothing is kept yet. The explorer and `faultline run` keep runs.');
  else console.log([...directories.map(describe), `Kept, masked, in ${historyFile()}`].join('\n'));
}

export async function deleteFromHistory(what: string[]): Promise<void> {
  const known = new Set((await listHistory()).flatMap(({ id, runs }) => [id, ...runs.map((run) => run.id)]));
  const ids = what.map((word) => {
    const id = known.has(word) ? word : directoryAt(word).id;
    if (!known.has(id))
      throw new Refusal(`${word} is not in the history, so nothing was erased. See \`faultline history\`.`);
    return id;
  });
  const { runs, notes } = await erase(ids);
  console.log(`Erased ${count(runs, 'run')} and ${count(notes, 'note')}.`);
}
