import { watch } from 'chokidar';

/** Calls back once, when one of the files changes or anything does directly inside one of the directories. */
export function watchOnce(paths: string[], changed: () => void): void {
  const watcher = watch(paths, { ignoreInitial: true, depth: 0 });
  watcher.once('all', () => {
    void watcher.close();
    changed();
  });
  // The system has run out of watches, or a file may not be read: the user can still reload by hand.
  watcher.on('error', () => {});
}
