import { joinPaths, type Files } from './files.ts';

/** Where `init` put each module, by the names of the calls that lead to it, joined with dots. */
export function readManifest(files: Files, root: string): Map<string, string> {
  const file = joinPaths(root, '.terraform/modules/modules.json');
  const text = files.texts.get(file);
  try {
    const entries: { Key: string; Dir: string; Root?: string }[] = text ? (JSON.parse(text).Modules ?? []) : [];
    return new Map(entries.map(({ Key, Dir, Root = '' }) => [callsIn(Key), joinPaths(root, Dir, Root)]));
  } catch {
    files.problems.push({ file, message: 'not a valid list of modules, so only local modules were found' });
    return new Map();
  }
}

/** 0.11 spells `a.b` as `1.a#VERSION;SOURCE|b;SOURCE`. */
function callsIn(key: string): string {
  if (!key.includes(';')) return key;
  const calls = key.replace(/^\d+\./, '').split('|');
  return calls.map((call) => call.split(/[#;]/)[0]).join('.');
}
