// With `TF_DATA_DIR`, downloaded modules lie elsewhere. They are put where the rest of the program looks for them.
import { relative, resolve } from 'node:path';
import { joinPaths } from '../../shared/config/modules/files.ts';
import { loadEvidence } from '../open/load.ts';
import { dataFile, type Site } from './data-directory.ts';

export async function addMovedModules(texts: Map<string, string>, root: string, site: Site): Promise<void> {
  const [moved, usual] = [resolve(site.directory, site.dataDirectory), resolve(site.directory, '.terraform')];
  if (moved === usual) return;
  const stale = joinPaths(root, '.terraform/modules');
  for (const path of texts.keys()) if (path.startsWith(`${stale}/`)) texts.delete(path);

  const modules: { Key: string; Dir: string }[] =
    JSON.parse(dataFile(site, 'modules/modules.json') ?? '{}').Modules ?? [];
  const read = new Set<string>();
  for (const module of modules) {
    const location = resolve(site.directory, module.Dir);
    const inside = relative(moved, location);
    if (inside.startsWith('..')) continue;
    module.Dir = joinPaths('.terraform', inside);
    if (read.has(location)) continue;
    read.add(location);
    const downloaded = await loadEvidence([location], { root: '', captured: [] });
    for (const [path, text] of downloaded.texts) texts.set(joinPaths(root, module.Dir, path), text);
  }
  texts.set(`${stale}/modules.json`, JSON.stringify({ Modules: modules }));
}
