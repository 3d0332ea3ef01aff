import { createReadStream, existsSync, readFileSync } from 'node:fs';
import { basename, join, relative, resolve, sep } from 'node:path';
import { formatByName } from '../../shared/formats/named.ts';
import type { Evidence, EvidenceFile } from '../../shared/model/evidence.ts';
import { loadEvidence, locate } from '../open/load.ts';
import { readBytes, type Bytes } from '../open/read-file.ts';
import { optionalIn, type Capture } from './capture.ts';
import { addVariables } from './variables.ts';

export interface Gathered {
  evidence: Evidence;
  /** The directory that the evidence's paths start from, and the root module in it. */
  base: string;
  root: string;
}

/** Such as `../../modules/network`, which Terraform read too. */
function modulesOutside(directory: string): string[] {
  const manifest = join(directory, '.terraform/modules/modules.json');
  if (!existsSync(manifest)) return [];
  const { Modules }: { Modules?: { Dir: string }[] } = JSON.parse(readFileSync(manifest, 'utf8'));
  const outside = (Modules ?? []).filter(({ Dir }) => Dir.startsWith('..')).map(({ Dir }) => resolve(directory, Dir));
  return [...new Set(outside)].filter((path) => existsSync(path));
}

type Content = Pick<Bytes, 'head' | 'rest'>;

async function streamed(file: string, start: number): Promise<Content> {
  const rest = createReadStream(file, { start, highWaterMark: 1024 * 1024 })[Symbol.asyncIterator]();
  const { value: head = Buffer.alloc(0) } = await rest.next();
  return { head, rest };
}

/**
 * What this very command produced, with the configuration. Files that earlier runs left are not its evidence.
 * Null for a command that neither planned nor applied.
 */
export async function gather({ invocation, output, log, before, after, gaps }: Capture): Promise<Gathered | null> {
  const { directory, planFile } = invocation;
  if (output.length === 0 || !existsSync(directory)) return null;
  const optional = optionalIn(gaps);
  const paths = [directory, ...((await optional('modules', () => modulesOutside(directory))) ?? [])];
  const base = locate(paths);
  const pathOf = (file: string) => relative(base, resolve(directory, file)).replaceAll(sep, '/');

  const files: EvidenceFile[] = [];
  const add = (name: string, open: () => Content | Promise<Content>) =>
    optional(name, async () => {
      const path = pathOf(name);
      const { reading } = await readBytes({ path, size: 0, ...(await open()) });
      // In the order in which they came about, since times break ties.
      files.push({ ...reading, path, modified: Date.now() + files.length });
    });
  if (before?.trim()) await add('(state before)', () => ({ head: Buffer.from(before) }));
  if (planFile && existsSync(planFile)) await add(planFile, () => ({ head: readFileSync(planFile) }));
  if (log) await add('(debug log)', () => streamed(log.path, log.start));
  await add('(console)', () => ({ head: Buffer.from(output) }));
  if (after?.trim()) await add('(state after)', () => ({ head: Buffer.from(after) }));
  if (!files.some(({ pieces }) => pieces.some(({ is }) => is === 'plan' || is === 'apply'))) return null;

  const onDisk = await optional('the configuration', () => loadEvidence(paths));
  const evidence: Evidence = {
    name: basename(directory),
    files: [...(onDisk?.files ?? []).filter(({ path }) => formatByName(path)), ...files],
    texts: onDisk?.texts ?? new Map(),
  };
  const root = pathOf('.');
  await optional('some variables', () => addVariables(evidence.texts, root, invocation));
  return { evidence, base, root };
}
