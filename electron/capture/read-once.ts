// Input that can be read only once is the command's alone. Nothing here opens a file.
import { lstatSync, readdirSync, readlinkSync, realpathSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, delimiter, dirname, isAbsolute, join, sep } from 'node:path';

/** Even for a plain file: on some systems all who open such a name share one position in it. */
const DESCRIPTOR = /^(\/dev\/(fd\/|std(in|out|err)$)|\/proc\/.+\/fd\/|[\\/]{2}[.?][\\/]pipe[\\/])/i;
/** Where Terraform and its backends look for settings and credentials without being told. */
const IN_HOME = ['.', '.terraform.d', '.config/opentofu', '.aws', '.azure', '.config/gcloud', '.kube'];

/** Not `resolve`, which would take `..` from a link's name instead of its target. */
export const within = (directory: string, path: string): string => (isAbsolute(path) ? path : directory + sep + path);

function isPipe(path: string): boolean {
  try {
    if (DESCRIPTOR.test(path)) return true;
    // Throws for a link that leads to itself.
    const stats = statSync(path);
    if (stats.isFIFO()) return true;
    const parent = realpathSync.native(dirname(path));
    if (DESCRIPTOR.test(join(parent, basename(path)))) return true;
    return lstatSync(path).isSymbolicLink() && isPipe(within(parent, readlinkSync(path)));
  } catch {
    return false;
  }
}

/** A pipe, a descriptor or a device such as the terminal, behind any number of links. */
export function isReadOnce(path: string): boolean {
  try {
    return isPipe(path) || (!statSync(path).isFile() && realpathSync.native(path) !== '/dev/null');
  } catch {
    return false;
  }
}

/** The path, if we may read it. */
export function rereadable(path: string): string {
  if (isReadOnce(path)) throw new Error('it can be read only once');
  return path;
}

/** The names of the pipes that lie directly in a directory. */
function pipesIn(directory: string): string[] {
  try {
    const unusual = readdirSync(directory, { withFileTypes: true }).filter(
      (one) => !one.isFile() && !one.isDirectory(),
    );
    return unusual.map(({ name }) => name).filter((name) => isPipe(join(directory, name)));
  } catch {
    return [];
  }
}

/** A pipe that another command might open, in this directory and with these arguments and settings. */
export function pipeInReach(directory: string, args: string[], env: NodeJS.ProcessEnv): string | undefined {
  const mentioned = [...args, ...Object.values(env)].flatMap((text = '') => [
    ...new Set([text, ...text.split(new RegExp(`[\\s='"${delimiter}]+`))]),
  ]);
  const near = [directory, ...IN_HOME.map((path) => join(homedir(), path))];
  return (
    near.flatMap(pipesIn)[0] ??
    mentioned.find((path) => path && [directory, process.cwd()].some((from) => isPipe(within(from, path))))
  );
}
