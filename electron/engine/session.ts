import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Argument, EngineEvent, Opened } from '../../shared/api.ts';
import { memoize } from '../../shared/model/collections.ts';
import { messageOf } from '../../shared/result.ts';
import { keepOn } from '../store/keep.ts';
import { exportOf } from './exporting.ts';
import { openNotebook } from './notebook.ts';
import type { Loaded } from './opening.ts';
import { openViews } from './views.ts';
import { watchOnce } from './watch.ts';

/** The page's first questions get the engine to themselves. */
const HEAD_START_MS = 200;

/** An open run: its answers, and the work that goes on behind them. */
export function startSession(loaded: Loaded, scratch: string, emit: (event: EngineEvent) => void) {
  const { subject, shelf, from, roots, root, watched } = loaded;
  const views = openViews(subject, join(scratch, 'working.sqlite'), emit);

  const kept = memoize(async (): Promise<string | null> => {
    if (loaded.kept) return loaded.kept;
    try {
      const analysis = { ...subject.keepable(await views.bulk()), notes: loaded.notes ?? [] };
      const { id, warnings } = await keepOn(shelf, analysis);
      for (const message of warnings) emit({ is: 'warning', message });
      emit({ is: 'kept', id });
      return id;
    } catch (error) {
      emit({ is: 'warning', message: `This run is not kept. ${messageOf(error)}` });
      return null;
    }
  });

  if (watched) watchOnce(watched, () => emit({ is: 'files-changed' }));
  // A part that cannot be filled fails the questions that need it, which is where the user hears of it.
  void Promise.allSettled([
    sleep(HEAD_START_MS)
      .then(() => kept())
      .then(views.fill),
  ]);

  const notebook = openNotebook(loaded, { kept, has: views.has, emit });
  const live = from === 'files' || from === 'paste';
  return {
    opened: { is: 'opened', overview: subject.overview, from, live, roots, root, directory: shelf.id } satisfies Opened,
    kept,
    queries: {
      ...views.queries,
      ...notebook,
      export: async (options: Argument<'export'>) => exportOf(subject, await notebook.notes(), options),
    },
  };
}

export type Session = ReturnType<typeof startSession>;
