// Finds the files of what the user opened.
import { readdirSync, realpathSync, statSync, type Stats } from 'node:fs';
import { dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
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

/** Version control, installed packages and provider binaries. */
const SKIPPED = /(^|\/)(\.git|\.hg|\.svn|node_modules|\.venv|\.terraform\/(providers|plugins)|terraform\.d\/plugins)$/;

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

export function scan(paths: string[]): Found[] {
  const base = locate(paths);
  const opened = paths.filter((path) => path !== STDIN);
  const roots = opened.filter((path) => statOf(path).isDirectory()).map((path) => realpathSync.native(path));
  const found = new Map<string, Found>();
  let visited = 0;

  const pathOf = (location: string) => relative(base, location).replaceAll(sep, '/');
  function add(location: string, stats?: Stats, problem?: string): void {
    const path = pathOf(location);
    found.set(path, { path, location, size: stats?.size ?? 0, modified: stats?.mtimeMs ?? 0, problem });
  }

  /** `above` holds the real paths of the directories on the way here, so a link to one of them is a loop. */
  function visit(location: string, above: string[]): void {
    if (++visited > LIMITS.files)
      throw new Refusal(
        `${base} holds more than the limit of ${LIMITS.files} files. Open the working directory itself.`,
      );
    try {
      const [real, stats] = [realpathSync.native(location), statSync(location)];
      if (!roots.some((root) => contains(root, real))) return add(location, undefined, OUTSIDE);
      if (stats.isFile()) add(location, stats);
      if (!stats.isDirectory() || above.includes(real)) return;
      for (const name of readdirSync(location).sort()) {
        if (!SKIPPED.test(pathOf(join(location, name)))) visit(join(location, name), [...above, real]);
      }
    } catch (error) {
      if (error instanceof Refusal) throw error;
      add(location, undefined, explain(error));
    }
  }

  for (const path of opened) {
    const [stats, before] = [statOf(path), visited];
    if (!stats.isDirectory()) add(resolve(path), stats);
    else visit(resolve(path), []);
    if (visited > before && ![...found.values()].some(({ location }) => contains(resolve(path), location))) {
      throw new Refusal(`${path} holds no files.`);
    }
  }
  return [...found.values()];
}

const OUTSIDE = 'It is a link that leads out of what was opened. To use it, open its target as well.';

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
