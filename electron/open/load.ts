import { basename, resolve, sep } from 'node:path';
import type { RootOffer } from '../../shared/api/answers.ts';
import { baseOf, isWithin } from '../../shared/config/modules/files.ts';
import { UNIT_FILE } from '../../shared/config/modules/terragrunt.ts';
import { formatByName } from '../../shared/formats/named.ts';
import { other } from '../../shared/formats/read.ts';
import type { Evidence, EvidenceFile } from '../../shared/model/evidence.ts';
import { Refusal } from '../../shared/model/limits.ts';
import { count } from '../../shared/model/words.ts';
import { unitOfPiece, type Root, type RootedEvidence } from '../../shared/trace/roots.ts';
import { createReader, isExample, type Read, type Watching } from './reader.ts';
import { locate, scan, STDIN, type Found } from './scan.ts';
import { survey } from './survey.ts';

export interface LoadOptions extends Watching {
  /** What the path `-` stands for; by default the process's own. */
  stdin?: AsyncIterable<Uint8Array | string>;
  pasted?: string;
  /** What a command has just produced. Files that earlier ones left are then not read. */
  captured?: EvidenceFile[];
  /** The paths are a copy of the user's, so nothing outside them is read. */
  uploaded?: boolean;
  /** Needed when several roots hold a run. */
  root?: string;
}

/** The paths in the evidence of what is not on disk. */
const STDIN_FILE = '(standard input)';
const PASTED_FILE = '(pasted text)';

/** Any small text may be read by `templatefile`. */
const TEMPLATES = { each: 256 * 1024, all: 32 * 1024 * 1024 };

export class RootNeeded extends Refusal {
  constructor(
    name: string,
    readonly roots: RootOffer[],
  ) {
    const names = roots.map(({ name, lacks }) => `\n  ${name || '.'}${lacks ? ` (no ${lacks})` : ''}`);
    super(`${name} holds ${count(roots.length, 'root module')}. Choose one with --root:${names.join('')}`);
  }
}

const tellsOfRun = ({ file }: Read) => file.pieces.some(({ is }) => is !== 'snippet' && is !== 'backend');
/** A unit's file reads as one that quotes configuration. */
const isNoLeftOver = ({ file }: Read) => baseOf(file.path) === UNIT_FILE || (file.pieces.length === 0 && !file.remedy);
const unitsIn = (read: Read[]) => [
  ...new Set(read.flatMap(({ file }) => file.pieces.flatMap((one) => unitOfPiece(one) ?? []))),
];

/**
 * Reads one root, or the units that one Terragrunt command ran; `offers` lists all that there are. Throws `RootNeeded`,
 * or `Refusal` for a path that is missing or an empty directory. A file that cannot be read only gets a problem.
 */
export async function loadEvidence(
  paths: string[],
  options: LoadOptions = {},
): Promise<RootedEvidence & { offers(): Promise<RootOffer[]> }> {
  const { pasted, captured } = options;
  const [disk, reader, name] = [scan(paths, options.uploaded), createReader(options), nameOf(paths)];
  const { roots, rootAt, filesFor, filesIn } = survey(disk);
  const given: Read[] = (captured ?? []).map((file) => ({ file }));
  if (paths.includes(STDIN)) given.push(await reader.stream(STDIN_FILE, options.stdin ?? process.stdin));
  if (pasted !== undefined) given.push(await reader.stream(PASTED_FILE, [pasted]));

  async function readFor(chosen: Root[]): Promise<Read[]> {
    const mayServe = ({ path, size }: Found) => !captured || size <= TEMPLATES.each || formatByName(path);
    const read = await reader.files(filesFor(chosen).map(disk.find).filter(mayServe));
    return [...(captured ? read.filter(isNoLeftOver) : read), ...given];
  }

  async function holdsRun(root: Root): Promise<boolean> {
    const found = filesIn(root)
      .filter((path) => !formatByName(path))
      .map(disk.find);
    for (const one of found.sort((a, b) => a.size - b.size))
      if ((await reader.files([one])).some(tellsOfRun)) return true;
    return false;
  }

  async function offers(): Promise<RootOffer[]> {
    const all: RootOffer[] = [];
    for (const root of roots()) {
      all.push({ name: root.name, lacks: (await holdsRun(root)) ? undefined : 'state, plan or output' });
    }
    return all;
  }

  /** Terragrunt names a unit by the way to it from where it was started. */
  function nameIn(units: string[], root: Root): string | undefined {
    const location = resolve(disk.base, root.name).replaceAll(sep, '/');
    const fits = (unit: string) =>
      location.endsWith(`/${unit.replace(/^(\.{0,2}\/)+/, '')}`) ||
      (root.name !== '' && unit.endsWith(`/${root.name}`));
    return units.find((unit) => unit === root.name) ?? units.find(fits);
  }

  async function choose(): Promise<Root[]> {
    const asked = options.root === undefined ? undefined : rootAt(options.root);
    if (asked) return [asked];
    if (options.root && roots().length === 0) throw new Refusal(`${name} holds no root module ${options.root}.`);
    if (options.root) throw new RootNeeded(name, await offers());
    if (roots().length < 2) return roots();
    const units = unitsIn(await readFor([]));
    const ran = roots().filter((root) => nameIn(units, root) !== undefined);
    if (ran.length > 0) return ran;
    const all = await offers();
    const withRuns = roots().filter((_, index) => !all[index]?.lacks);
    if (withRuns.length !== 1 || captured) throw new RootNeeded(name, all);
    return withRuns;
  }

  const chosen = await choose();
  const read = await readFor(chosen);
  const units = unitsIn(read);
  const named = chosen.map((root) => ({
    ...root,
    unit: nameIn(units, root) ?? root.unit,
    way: chosen.length > 1 ? root.name || '.' : disk.wayTo(root.name),
  }));
  const [first = { name: '', directory: '' }, ...others] = named;
  const isNear = (path: string) =>
    disk.named.includes(path) || [first, ...others].some((root) => isWithin(root.name, path));
  const { files, texts } = sift(read);
  return {
    name: first.name && others.length === 0 ? `${name}/${first.name}` : name,
    roots: [first, ...others],
    files: files
      .filter(({ path, format, problems }) => format !== 'other' || problems.length > 0 || isNear(path))
      .map((file) => ([...disk.named, STDIN_FILE, PASTED_FILE].includes(file.path) ? { ...file, given: true } : file)),
    texts,
    offers,
  };
}

function sift(read: Read[]): Pick<Evidence, 'files' | 'texts'> {
  const hasConfiguration = read.some(({ file }) => file.format === 'configuration');
  const texts = new Map<string, string>();
  let templateBytes = 0;
  const mayBeTemplate = ({ format }: EvidenceFile, { length }: string) =>
    format === 'other' && length <= TEMPLATES.each && (templateBytes += length) <= TEMPLATES.all;
  const files = read.map(({ file: found, text }) => {
    const { path, modified } = found;
    // Beside the real configuration, the blocks of a read-me would only mislead.
    const file =
      hasConfiguration && isExample(found)
        ? { ...other('a document that quotes configuration'), path, modified }
        : found;
    if (text !== undefined && (formatByName(path) || baseOf(path) === UNIT_FILE || mayBeTemplate(file, text)))
      texts.set(path, text);
    return file;
  });
  return { files, texts };
}

function nameOf(paths: string[]): string {
  const onDisk = paths.filter((path) => path !== STDIN);
  if (onDisk.length === 0) return paths.length > 0 ? 'standard input' : 'pasted text';
  return basename(onDisk.length === 1 ? resolve(...onDisk) : locate(onDisk));
}
