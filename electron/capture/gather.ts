import { createReadStream, existsSync, readFileSync } from 'node:fs';
import { basename, relative, resolve, sep } from 'node:path';
import type { EvidenceFile } from '../../shared/model/evidence.ts';
import { open, type Choice, type Investigated } from '../open/open.ts';
import { readBytes, type Bytes } from '../open/read-file.ts';
import { optionalIn, type Capture } from './capture.ts';
import { addVariables } from './variables.ts';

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
export async function gather(
  { invocation, output, log, before, after, gaps }: Capture,
  key: Uint8Array,
): Promise<Investigated | null> {
  const { directory, planFile } = invocation;
  if (output.length === 0 || !existsSync(directory)) return null;
  const optional = optionalIn(gaps);
  const pathOf = (file: string) => relative(directory, resolve(directory, file)).replaceAll(sep, '/');

  const files: EvidenceFile[] = [];
  const add = (name: string, content: () => Content | Promise<Content>) =>
    optional(name, async () => {
      const path = pathOf(name);
      const { reading } = await readBytes({ path, size: 0, ...(await content()) });
      // In the order in which they came about, since times break ties.
      files.push({ ...reading, path, modified: Date.now() + files.length });
    });
  if (before?.trim()) await add('(state before)', () => ({ head: Buffer.from(before) }));
  if (planFile && existsSync(planFile)) await add(planFile, () => ({ head: readFileSync(planFile) }));
  if (log) await add('(debug log)', () => streamed(log.path, log.start));
  await add('(console)', () => ({ head: Buffer.from(output) }));
  if (after?.trim()) await add('(state after)', () => ({ head: Buffer.from(after) }));
  if (!files.some(({ pieces }) => pieces.some(({ is }) => is === 'plan' || is === 'apply'))) return null;

  const onRead: Choice['onRead'] = ({ texts, roots }) =>
    optional('some variables', () => roots.forEach((root) => addVariables(texts, root.directory, invocation)));
  async function openWith(paths: string[]): Promise<Investigated> {
    const opened = await open({ paths, captured: files }, { key, root: '', onRead });
    if (opened.is !== 'investigation') throw new Error(`${basename(directory)} holds several root modules`);
    return { ...opened, base: directory };
  }
  return (await optional('the configuration', () => openWith([directory]))) ?? openWith([]);
}
