import type { Configuration } from '../config/configuration.ts';
import { findRoots, loadConfiguration } from '../config/load.ts';
import { baseOf, directoryOf, joinPaths } from '../config/modules/files.ts';
import { sortIntoRuns } from '../runs/sort.ts';
import { maxBy, memoize } from '../model/collections.ts';
import type { Evidence, EvidenceFile } from '../model/evidence.ts';
import { Refusal } from '../model/limits.ts';
import type { Plan } from '../model/plan.ts';
import { sceneOf, type Scene } from './scene.ts';

const within = (root: string, path: string) => root === '' || path.startsWith(`${root}/`);
const isSource = (path: string) => /\.(tf|tofu)(\.json)?$/.test(path);
const tellsOfRun = ({ pieces }: EvidenceFile) => pieces.some(({ is }) => is !== 'snippet' && is !== 'backend');

/** Each root module with its files. A file belongs to the nearest root above it, or to all if there is none. */
function filesByRoot(evidence: Evidence): Map<string, EvidenceFile[]> {
  const roots = findRoots(evidence.texts);
  const ownerOf = memoize((directory: string) =>
    maxBy(
      roots.filter((root) => within(root, `${directory}/`)),
      (root) => root.length,
    ),
  );
  const belongs = (root: string, { path }: EvidenceFile) => (ownerOf(directoryOf(path)) ?? root) === root;
  const all = roots.map((root) => [root, evidence.files.filter((file) => belongs(root, file))] as const);
  const withRuns = all.filter(([root, files]) => files.some((file) => tellsOfRun(file) && within(root, file.path)));
  return new Map(withRuns.length > 0 ? withRuns : all.length > 0 ? all : [['', evidence.files]]);
}

/** The root modules to choose from: those with a state, plan or log of their own, or else all. */
export const rootsOf = (evidence: Evidence): string[] => [...filesByRoot(evidence).keys()];

/** Blocks pasted in prose become a file of their own, in which every line keeps its number. */
function pastedTexts(files: readonly EvidenceFile[], root: string): [string, string][] {
  return files.flatMap(({ path, pieces }): [string, string][] => {
    const lines: string[] = [];
    for (const piece of pieces) {
      if (piece.is !== 'snippet') continue;
      while (lines.length < (piece.place.line ?? 1) - 1) lines.push('');
      for (const line of piece.text.split('\n')) lines.push(line);
    }
    return lines.length > 0 ? [[joinPaths(root, `${baseOf(path)}.tf`), lines.join('\n')]] : [];
  });
}

/** What a binary plan kept wins over the files on disk, which may have been edited since. */
function textsFor(evidence: Evidence, root: string, plan: Plan | undefined): Map<string, string> {
  const kept = [...(plan?.texts?.() ?? [])].map(([path, text]) => [joinPaths(root, path), text] as const);
  const replaced = new Set(kept.filter(([path]) => isSource(path)).map(([path]) => directoryOf(path)));
  const texts = new Map([
    ...[...evidence.texts].filter(([path]) => !isSource(path) || !replaced.has(directoryOf(path))),
    ...kept,
  ]);
  return [...texts.keys()].some(isSource) ? texts : new Map([...texts, ...pastedTexts(evidence.files, root)]);
}

/** The runs of one root module, oldest first, each with its configuration. */
export function scenesOf(evidence: Evidence, chosen?: string): Scene[] {
  const roots = filesByRoot(evidence);
  const root = chosen ?? (roots.size === 1 ? [...roots.keys()][0] : undefined);
  const files = root === undefined ? undefined : roots.get(root);
  if (root === undefined || !files) {
    const names = [...roots.keys()].map((name) => `\n  ${name || '.'}`).join('');
    throw new Refusal(`${evidence.name} holds ${roots.size} root modules. Choose one of them:${names}`);
  }
  const workspace = evidence.texts.get(joinPaths(root, '.terraform/environment'))?.trim() || 'default';
  const configurationFor = memoize((plan: Plan | undefined): Configuration =>
    loadConfiguration(textsFor(evidence, root, plan), root),
  );
  return sortIntoRuns(files, workspace).map((run) =>
    sceneOf(run, configurationFor(run.plans.find(({ texts }) => texts))),
  );
}
