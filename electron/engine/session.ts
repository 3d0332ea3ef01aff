import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Opened } from '../../shared/api/answers.ts';
import type { Argument } from '../../shared/api/arguments.ts';
import type { EngineEvent } from '../../shared/api/calls.ts';
import { memoize } from '../../shared/model/collections.ts';
import { messageOf } from '../../shared/result.ts';
import { keepOn } from '../store/keep.ts';
import { exportOf } from './exporting.ts';
import { openNotebook } from './notebook.ts';
import type { Loaded } from './opening.ts';
import { openReview } from './reviewing.ts';
import { openViews } from './views.ts';
import { watchOnce } from './watch.ts';

/** The page's first questions get the engine to themselves, and its first picture the processor. */
const HEAD_START_MS = 500;

/** An open run: its answers, and the work that goes on behind them. */
export function startSession(loaded: Loaded, scratch: string, emit: (event: EngineEvent) => void) {
  const { subject, directory, from, roots, root, watched } = loaded;
  const views = openViews(subject, join(scratch, 'working.sqlite'), emit);
  const warn = (message: string) => emit({ is: 'warning', message });

  let runId = loaded.kept ?? null;
  const kept = memoize(async (): Promise<string | null> => {
    if (runId === null) await keep().catch((error) => warn(`This run is not kept. ${messageOf(error)}`));
    return runId;
  });
  const notebook = openNotebook(loaded, { kept, has: views.has, emit });

  async function keep(): Promise<void> {
    const bulk = await views.bulk();
    const { findings, notices, situation } = subject.overview;
    // Files that say nothing are no run.
    if (bulk.resources.length + findings.length + notices.length + situation.setbacks.length === 0) return;
    const analysis = { ...subject.keepable(bulk), notes: loaded.notes ?? [] };
    const { id, warnings } = await keepOn(directory, analysis, notebook.written);
    runId = id;
    warnings.forEach(warn);
    emit({ is: 'kept', id });
  }

  if (watched) watchOnce(watched, () => emit({ is: 'files-changed' }));
  // A part that cannot be filled fails the questions that need it, which is where the user hears of it.
  sleep(HEAD_START_MS, undefined)
    .then(kept)
    .then(views.fill)
    .catch(() => {});

  const live = from === 'files' || from === 'paste';
  return {
    opened: {
      is: 'opened',
      overview: subject.overview,
      from,
      live,
      roots,
      root,
      directory: directory.id,
      kept: loaded.kept,
    } satisfies Opened,
    kept,
    queries: {
      ...views.queries,
      ...openReview(loaded, warn),
      notes: notebook.notes,
      saveNote: (note: Argument<'saveNote'>) => notebook.save(note, runId),
      deleteNote: ({ id }: Argument<'deleteNote'>) => notebook.delete(id),
      export: async (options: Argument<'export'>) => exportOf(subject, await notebook.notes(), options),
    },
  };
}

export type Session = ReturnType<typeof startSession>;
