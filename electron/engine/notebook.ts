import { randomUUID } from 'node:crypto';
import type { Argument, EngineEvent } from '../../shared/api.ts';
import type { Note } from '../../shared/model/analysis.ts';
import { messageOf } from '../../shared/result.ts';
import { deleteNote, readNotes, saveNote } from '../store/notes.ts';
import type { Loaded } from './opening.ts';

interface Surroundings {
  /** The run's id in the history, once it is there. */
  kept(): Promise<string | null>;
  has(address: string): Promise<boolean>;
  emit(event: EngineEvent): void;
}

/** The notes of the open run. While the history cannot be used, they live here alone. */
export function openNotebook({ subject, shelf, notes: bundled = [] }: Loaded, { kept, has, emit }: Surroundings) {
  let last = bundled;

  /** A directory's notes outlive its runs; those on something that this run lacks stay with the runs that have it. */
  async function notes(): Promise<Note[]> {
    if (bundled.length > 0) await kept();
    last = await readNotes(shelf).catch(() => last);
    const isHere = await Promise.all(
      last.map(({ on }) =>
        'finding' in on ? subject.overview.findings.some(({ id }) => id === on.finding) : has(on.resource),
      ),
    );
    return last.filter((_, index) => isHere[index]);
  }

  async function change(write: Promise<void>, result: Note[]): Promise<Note[]> {
    await write.catch((error) => {
      last = result;
      emit({ is: 'warning', message: `Notes last only while this run is open. ${messageOf(error)}` });
    });
    return notes();
  }

  return {
    notes,
    async saveNote({ id = randomUUID(), on, text }: Argument<'saveNote'>) {
      const note = { id, on, text: subject.maskText(text) };
      const write = saveNote(shelf, await kept(), note);
      return change(write, [...new Map([...last, note].map((note) => [note.id, note])).values()]);
    },
    deleteNote: ({ id }: Argument<'deleteNote'>) =>
      change(
        deleteNote(shelf, id),
        last.filter((note) => note.id !== id),
      ),
  };
}
