import { createHash } from 'node:crypto';
import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { maxBy } from '../../shared/model/collections.ts';
import type { Invocation } from './invocation.ts';

const foldersIn = (directory: string): string[] =>
  readdirSync(directory, { withFileTypes: true }).flatMap((entry) =>
    entry.isDirectory() ? join(directory, entry.name) : [],
  );

/** Under a hash of the unit's path lies a folder for each source that it has had, with a copy of the unit's file. */
function cacheIn(downloads: string, unit: string): string {
  const sources = foldersIn(join(downloads, createHash('sha1').update(unit).digest('base64url')));
  const copyIn = (source: string) => {
    const folders = [source];
    for (const folder of folders) {
      if (existsSync(join(folder, 'terragrunt.hcl'))) return folder;
      folders.push(...foldersIn(folder));
    }
    return [];
  };
  const latest = maxBy(sources.flatMap(copyIn), (folder) => statSync(folder).mtimeMs);
  if (!latest) throw new Error(`${downloads} holds no copy of this unit`);
  return latest;
}

/** Where Terraform itself works, and so where relative paths start: for a Terragrunt unit, in its cache. */
export async function workingDirectory({ tool, directory, downloadDirectory }: Invocation): Promise<string> {
  if (tool !== 'terragrunt') return directory;
  if (downloadDirectory) return cacheIn(downloadDirectory, directory);
  if (!existsSync(join(directory, '.terragrunt-cache'))) return directory;
  const [{ survey }, { scan }] = await Promise.all([import('../open/survey.ts'), import('../open/scan.ts')]);
  return join(directory, survey(scan([directory])).rootAt('')?.directory ?? '');
}
