import { randomUUID } from 'node:crypto';
import type { Argument } from '../../shared/api/arguments.ts';
import type { EngineEvent } from '../../shared/api/calls.ts';
import type { Note } from '../../shared/model/analysis.ts';
import { messageOf } from '../../shared/result.ts';
import { deleteNote, readNotes, saveNote } from '../store/notes.ts';
import type { Loaded } from './opening.ts';

interface Surroundings {
  /** Resolves to the run's id in the history, or to null if it cannot be kept. */
  kept(): Promise<string | null>;
  has(address: string): Promise<boolean>;
  emit(event: EngineEvent): void;
}

/** The notes of the open run. Once the history has failed to take one, they live here alone. */
export function openNotebook({ subject, directory, notes: bundled = [] }: Loaded, { kept, has, emit }: Surroundings) {
  let all = bundled;
  let isStored = true;
  const written = new Set<string>();

  /** A directory's notes outlive its runs; those on something that this run lacks stay with the runs that have it. */
  async function notes(): Promise<Note[]> {
    if (bundled.length > 0 && (await kept()) === null) isStored = false;
    if (isStored) all = await readNotes(directory).catch(() => all);
    const isHere = ({ on }: Note) =>
      'finding' in on
        ? [...subject.overview.findings, ...(subject.review()?.reasons ?? [])].some(({ id }) => id === on.finding)
        : has(on.resource);
    return (await Promise.all(all.map(async (note) => ((await isHere(note)) ? [note] : [])))).flat();
  }

  async function change(write: Promise<void>, edit: () => Note[]): Promise<Note[]> {
    await write.catch((error) => {
      isStored = false;
      emit({ is: 'warning', message: `Notes last only while this run is open. ${messageOf(error)}` });
    });
    all = edit();
    return notes();
  }

  return {
    /** The ids of the notes that were saved here. */
    written,
    notes,
    /** It does not wait for a large run to be kept; `run` is null until then. */
    save({ id = randomUUID(), on, text }: Argument<'saveNote'>, run: string | null) {
      const note = { id, on, text: subject.maskText(text) };
      written.add(id);
      const edit = () => [...new Map([...all, note].map((note) => [note.id, note])).values()];
      return change(saveNote(directory, run, note), edit);
    },
    delete: (id: string) => change(deleteNote(directory, id), () => all.filter((note) => note.id !== id)),
  };
}
