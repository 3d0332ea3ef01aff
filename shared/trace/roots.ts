import { loadConfiguration } from '../config/load.ts';
import { directoryOf, isSourceFile, isWithin, joinPaths } from '../config/modules/files.ts';
import { maxBy, memoize } from '../model/collections.ts';
import type { Evidence, EvidenceFile, Piece } from '../model/evidence.ts';
import type { Plan } from '../model/plan.ts';
import type { Tool } from '../model/tool.ts';
import { sortIntoRuns } from '../runs/sort.ts';
import { pastedTexts } from './pasted.ts';
import { sceneOf, type Scene } from './scene.ts';

/** A root module, or a Terragrunt unit with its cache. */
export interface Root {
  /** The directory that the user knows it by; empty for the one that was opened. */
  name: string;
  /** The directory of its configuration. For a unit that is the copy in its cache, or else its source. */
  directory: string;
  /** For a unit: what Terragrunt's output calls it. */
  unit?: string;
  /** For a unit: the directory on this disk that its `source` names. */
  source?: string;
  /** How a command gets there from the directory that the user named; absent for that directory itself. */
  way?: string;
}

export interface RootedEvidence extends Evidence {
  /** One, or all the units that one command ran. */
  roots: [Root, ...Root[]];
}

const isForTofu = (path: string) => /\.tofu(\.json)?$/.test(path);

export const unitOfPiece = (piece: Piece): string | undefined =>
  (piece.is === 'plan' || piece.is === 'apply') && piece.tool?.terragrunt ? piece.unit : undefined;

/** A file belongs to the nearest root above it. Of the others, a unit gets what it printed itself. */
function filesOf({ roots, files }: RootedEvidence, root: Root): EvidenceFile[] {
  const ownerOf = memoize((directory: string) =>
    maxBy(
      roots.filter(({ name }) => isWithin(name, directory)),
      ({ name }) => name.length,
    ),
  );
  const isOwn = (piece: Piece) => !root.unit || (unitOfPiece(piece) ?? root.unit) === root.unit;
  return files
    .filter(({ path }) => (ownerOf(directoryOf(path)) ?? root) === root)
    .map((file) => (file.pieces.every(isOwn) ? file : { ...file, pieces: file.pieces.filter(isOwn) }));
}

/** What a binary plan kept wins over the files on disk, which may have been edited since. */
function textsFor(evidence: Evidence, root: string, plan: Plan | undefined): Map<string, string> {
  const kept = [...(plan?.texts?.() ?? [])].map(([path, text]) => [joinPaths(root, path), text] as const);
  const replaced = new Set(kept.filter(([path]) => isSourceFile(path)).map(([path]) => directoryOf(path)));
  const texts = new Map([
    ...[...evidence.texts].filter(([path]) => !isSourceFile(path) || !replaced.has(directoryOf(path))),
    ...kept,
  ]);
  return [...texts.keys()].some(isSourceFile) ? texts : new Map([...texts, ...pastedTexts(evidence.files, root)]);
}

/** Terraform does not read the files that are OpenTofu's alone, which lets one module serve both. */
function readBy(tool: Tool['name'], texts: Map<string, string>): Map<string, string> {
  const others = tool === 'terraform' ? [...texts].filter(([path]) => !isForTofu(path)) : [];
  return others.some(([path]) => isSourceFile(path)) ? new Map(others) : texts;
}

function scenesIn(evidence: RootedEvidence, root: Root): Scene[] {
  const { directory } = root;
  const workspace = evidence.texts.get(joinPaths(directory, '.terraform/environment'))?.trim() || 'default';
  const configurationFor = memoize((plan: Plan | undefined) =>
    memoize((tool: Tool['name']) =>
      loadConfiguration(
        readBy(tool, textsFor(evidence, directory, plan)),
        directory,
        root.unit === undefined ? undefined : root,
      ),
    ),
  );
  return sortIntoRuns(filesOf(evidence, root), workspace).map((run) => {
    // Without the unit on disk, its output still says where it is.
    const way = root.unit === undefined && run.tool.terragrunt ? (run.unit ?? root.way) : root.way;
    const tool = { ...run.tool, directory: way };
    return sceneOf({ ...run, tool }, configurationFor(run.plans.find(({ texts }) => texts))(tool.name));
  });
}

/** The runs of each root, oldest first, each with its configuration. */
export function scenesOf(evidence: RootedEvidence): Scene[] {
  const scenes = evidence.roots.flatMap((root) => scenesIn(evidence, root));
  for (const [index, { run }] of scenes.entries()) run.id = String(index + 1);
  return scenes;
}
