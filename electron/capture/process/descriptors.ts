// Node closes every descriptor above 2 for its children, and does not remember which of them it was given.
import { constants, existsSync, lstatSync, readdirSync, readlinkSync } from 'node:fs';

/** Linux alone can tell them from Node's own: what it polls with, and the pipes by which it wakes itself. */
function listInherited(): number[] {
  const open = readdirSync('/proc/self/fd').flatMap((name) => {
    const link = `/proc/self/fd/${name}`;
    const mode = lstatSync(link, { throwIfNoEntry: false })?.mode;
    return mode ? [{ fd: Number(name), target: readlinkSync(link), writes: Boolean(mode & constants.S_IWUSR) }] : [];
  });
  const firstOwn = Math.min(...open.filter(({ target }) => target === 'anon_inode:[eventpoll]').map(({ fd }) => fd));
  const later = open.filter(({ fd }) => fd >= firstOwn);
  const own = later.filter(
    ({ target, writes }) =>
      target.startsWith('anon_inode:') ||
      (target.startsWith('pipe:') && later.some((end) => end.target === target && end.writes !== writes)),
  );
  return open.filter((one) => one.fd > 2 && !own.includes(one)).map(({ fd }) => fd);
}

function inheritedAtStart(): number[] {
  try {
    return listInherited();
  } catch {
    return [];
  }
}

/** Taken as the program loads, before it opens a stream or a file of its own. */
export const INHERITED = inheritedAtStart();

/** The entries of `stdio` from 3 on, which give the child each of these descriptors. */
export function descriptorsFrom3(sources: Map<number, number>): (number | 'ignore')[] {
  return Array.from({ length: Math.max(2, ...sources.keys()) - 2 }, (_, index) => sources.get(index + 3) ?? 'ignore');
}

/** Where we cannot list them, those that the command line or the environment names. */
export function descriptorsFor(command: string[]): number[] {
  if (process.platform === 'linux') return INHERITED;
  const named = [...command, ...Object.values(process.env)].join(' ').matchAll(/\/dev\/fd\/(\d+)/g);
  return [...named].filter(([path]) => existsSync(path)).map(([, fd]) => Number(fd));
}
