// Lists what the user opened, a directory at a time and only on request.
import { readdirSync, realpathSync, statSync, type Dirent, type Stats } from 'node:fs';
import { dirname, isAbsolute, relative, resolve, sep } from 'node:path';
import { directoryOf, isWithin, relativePath } from '../../shared/config/modules/files.ts';
import { formatByName } from '../../shared/formats/named.ts';
import { memoize } from '../../shared/model/collections.ts';
import { LIMITS, Refusal } from '../../shared/model/limits.ts';

export const STDIN = '-';

export interface Found {
  /** As in `Place`. */
  path: string;
  location: string;
  size: number;
  modified: number;
  /** Why it cannot be read. */
  problem?: string;
}

/** What lies directly in a directory, by path. */
interface Listing {
  files: string[];
  directories: string[];
}

export interface Disk {
  /** See `locate`. */
  base: string;
  /** The files that were opened by name. */
  named: string[];
  /** Of a directory that was not opened, only what leads to something that was. */
  list(directory: string): Listing;
  /** The files in the directory of a module that is called, be it opened or not. */
  listModule(directory: string): string[];
  find(path: string): Found;
  /** From the opened directory that holds it; undefined for that one itself. */
  wayTo(directory: string): string | undefined;
}

/** Version control, installed packages and provider binaries. */
const SKIPPED = /(^|\/)(\.git|\.hg|\.svn|node_modules|\.venv|\.terraform\/(providers|plugins)|terraform\.d\/plugins)$/;
/** What Terraform itself would load through a link. */
const isLoaded = (path: string) => formatByName(path) !== undefined || /\.(tfstate|hcl)$/.test(path);
const DOWNLOADED = /(^|\/)\.terraform\/modules\/[^/]+$/;
const OUTSIDE = 'It is a link that leads out of what was opened. To use it, open its target as well.';

/** The directory that the evidence's paths are relative to: the one opened, or the nearest that holds all of `paths`. */
export function locate(paths: string[]): string {
  const directories = paths
    .filter((path) => path !== STDIN)
    .map((path) => (statOf(path).isDirectory() ? resolve(path) : dirname(resolve(path))));
  let base = directories[0] ?? process.cwd();
  while (!directories.every((directory) => contains(base, directory)) && dirname(base) !== base) base = dirname(base);
  // These files are known by the directory that they are in.
  return base.replace(/[\\/]\.terraform([\\/]modules)?$/, '');
}

/** An upload is `confined`: what lies around it on this disk is not what lay around it on the user's. */
export function scan(paths: string[], confined = false): Disk {
  const base = locate(paths);
  const pathOf = (given: string) => relative(base, resolve(given)).replaceAll(sep, '/');
  const onDisk = paths.filter((path) => path !== STDIN);
  const given = onDisk.filter((path) => statOf(path).isDirectory());
  const [opened, reals] = [given.map(pathOf), given.map((path) => realpathSync.native(path))];
  const named = onDisk.filter((path) => !given.includes(path)).map(pathOf);
  const problems = new Map<string, string>();
  let visited = 0;

  // Not `join`, which would take `..` from a link's name instead of its target.
  const locationOf = (path: string) => `${base}${sep}${path}`;
  const realOf = memoize((path: string) => realpathSync.native(locationOf(path)));
  const isInside = (path: string) => reals.some((real) => contains(real, realOf(path)));
  const isAbove = (real: string, directory: string): boolean =>
    realOf(directory) === real || (directory !== '' && isAbove(real, directoryOf(directory)));

  function kindOf(path: string, entry: Dirent): keyof Listing | undefined {
    const stats = entry.isSymbolicLink() ? statSync(locationOf(path)) : entry;
    if (entry.isSymbolicLink()) {
      // The target's name counts too, so that `x.tf` cannot stand for a file of keys.
      const isFollowed = stats.isFile()
        ? isLoaded(path) && isLoaded(realOf(path).replaceAll(sep, '/'))
        : DOWNLOADED.test(path);
      if ((confined || !isFollowed) && !isInside(path)) {
        problems.set(path, OUTSIDE);
        return 'files';
      }
      if (stats.isDirectory() && isAbove(realOf(path), directoryOf(path))) return undefined;
    }
    return stats.isFile() ? 'files' : stats.isDirectory() ? 'directories' : undefined;
  }

  const read = memoize((directory: string): Listing => {
    const listing: Listing = { files: [], directories: [] };
    const tryTo = (path: string, work: () => void) => {
      try {
        work();
      } catch (error) {
        problems.set(path, explain(error));
        listing.files.push(path);
      }
    };
    tryTo(directory, () => {
      const entries = readdirSync(locationOf(directory), { withFileTypes: true });
      visited += entries.length;
      for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
        const path = directory ? `${directory}/${entry.name}` : entry.name;
        tryTo(path, () => {
          const kind = SKIPPED.test(path) ? undefined : kindOf(path, entry);
          if (kind) listing[kind].push(path);
        });
      }
    });
    if (visited > LIMITS.files) {
      throw new Refusal(
        `${base} holds more than the limit of ${LIMITS.files} files. Open the working directory itself.`,
      );
    }
    return listing;
  });

  const isOpened = (directory: string) => !directory.startsWith('..') && opened.some((one) => isWithin(one, directory));
  function list(directory: string): Listing {
    if (isOpened(directory)) return read(directory);
    const depth = directory ? directory.split('/').length + 1 : 1;
    const ways = [...opened, ...named.map(directoryOf)]
      .filter((path) => path !== directory && isWithin(directory, path))
      .map((path) => path.split('/').slice(0, depth).join('/'));
    return { files: named.filter((path) => directoryOf(path) === directory), directories: [...new Set(ways)] };
  }

  const holdsFiles = (directory: string): boolean =>
    list(directory).files.length > 0 || list(directory).directories.some(holdsFiles);
  const empty = given.find((path) => !holdsFiles(pathOf(path)));
  if (empty !== undefined) throw new Refusal(`${empty} holds no files.`);

  return {
    base,
    named,
    list,
    wayTo(directory) {
      const start = opened.includes(directory) ? undefined : opened.find((one) => isWithin(one, directory));
      return start === undefined ? undefined : relativePath(start, directory);
    },
    listModule(directory) {
      const files = read(directory).files.filter((path) => path !== directory);
      return confined && files.length > 0 && !isInside(directory) ? [] : files;
    },
    find(path) {
      const found = { path, location: locationOf(path), size: 0, modified: 0 };
      const problem = named.includes(path) ? undefined : problems.get(path);
      if (problem) return { ...found, problem };
      try {
        const { size, mtimeMs } = statSync(found.location);
        return { ...found, size, modified: mtimeMs };
      } catch (error) {
        return { ...found, problem: explain(error) };
      }
    },
  };
}

function contains(directory: string, path: string): boolean {
  const way = relative(directory, path);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}

function statOf(path: string): Stats {
  try {
    return statSync(path);
  } catch (error) {
    throw new Refusal(`${path}: ${explain(error)}`);
  }
}

const CAUSES: Record<string, string> = {
  ENOENT: 'There is no such file or directory.',
  ENOTDIR: 'There is no such file or directory.',
  EACCES: 'You have no permission to read it.',
  EPERM: 'You have no permission to read it.',
  ELOOP: 'It is a link that leads to itself.',
};

export function explain(error: unknown): string {
  const { code = '', message } = error as NodeJS.ErrnoException;
  return CAUSES[code] ?? `It cannot be read: ${message.replace(/\.$/, '')}.`;
}
