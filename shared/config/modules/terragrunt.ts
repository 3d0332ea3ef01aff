import { blocksOf } from '../syntax/tree.ts';
import { directoryOf, joinPaths, parseFile } from './files.ts';

export const UNIT_FILE = 'terragrunt.hcl';

/** How far above a unit the top of its repository is sought. */
const LEVELS = 8;

/**
 * The directories that a unit's `source` may name, the nearest first; none for one that is downloaded.
 * A source that starts with a call such as `get_repo_root()` starts at the unit or somewhere above it.
 */
export function sourceOfUnit(file: string, text: string): string[] {
  const [block] = blocksOf(parseFile(file)(text).body, 'terraform');
  const line = block?.body.find(({ name }) => name === 'source')?.place.line;
  const written = line ? text.split('\n')[line - 1] : undefined;
  const [, call, path] = /source\s*=\s*"(\$\{[^}]*\})?((?:\.\.?)?\/[^"$]*|\.\.?)"/.exec(written ?? '') ?? [];
  if (path === undefined || (!call && path.startsWith('/'))) return [];
  return Array.from({ length: call ? LEVELS : 1 }, (_, up) => joinPaths(directoryOf(file), '../'.repeat(up), path));
}
