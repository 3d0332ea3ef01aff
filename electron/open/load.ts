import { createReadStream, readFileSync, type ReadStream } from 'node:fs';
import { basename, resolve } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { formatByName } from '../../shared/formats/named.ts';
import { other } from '../../shared/formats/read.ts';
import type { Evidence, Reading } from '../../shared/model/evidence.ts';
import { readBytes, type Bytes } from './read-file.ts';
import { explain, locate, scan, STDIN, type Found } from './scan.ts';

export { locate };

export interface Loading {
  /** The file being read. */
  file: string;
  /** In bytes, of all files. */
  done: number;
  total: number;
}

export interface LoadOptions {
  /** What the path `-` stands for; by default the process's own. */
  stdin?: AsyncIterable<Uint8Array | string>;
  pasted?: string;
  onProgress?: (progress: Loading) => void;
  signal?: AbortSignal;
}

/** The paths in the evidence of what is not on disk. */
export const STDIN_FILE = '(standard input)';
export const PASTED_FILE = '(pasted text)';

const MB = 1024 * 1024;
/** Up to this size a file is read at once, which lets its readers look at it twice. */
const SMALL = 4 * MB;
/** Any small text may be read by `templatefile`. */
const TEMPLATES = { each: MB / 4, all: 32 * MB };

/** Throws `Refusal` for a path that is missing or an empty directory. A file that cannot be read only gets a problem. */
export async function loadEvidence(paths: string[], options: LoadOptions = {}): Promise<Evidence> {
  const { pasted, onProgress, signal } = options;
  const found = scan(paths);
  const evidence: Evidence = { name: nameOf(paths), files: [], texts: new Map() };
  const total = found.reduce((sum, { size }) => sum + size, 0);
  const hasConfiguration = found.some(({ path }) => formatByName(path) === 'configuration');
  let [done, templateBytes] = [0, 0];

  async function* watched(file: string, chunks: AsyncIterable<Uint8Array | string>): AsyncGenerator<Buffer> {
    let read = 0;
    for await (const chunk of chunks) {
      signal?.throwIfAborted();
      onProgress?.({ file, done: Math.min(total, done + (read += chunk.length)), total });
      yield Buffer.isBuffer(chunk) ? chunk : Buffer.from(chunk);
    }
  }

  const mayBeTemplate = ({ format }: Reading, { length }: string) =>
    format === 'other' && length <= TEMPLATES.each && (templateBytes += length) <= TEMPLATES.all;

  async function add({ path, modified, size, problem }: Omit<Found, 'location'>, open: () => Promise<Bytes>) {
    signal?.throwIfAborted();
    onProgress?.({ file: path, done, total });
    const fail = (problem: string) => {
      evidence.files.push({ ...other(), format: formatByName(path) ?? 'other', problems: [problem], path, modified });
    };
    if (problem) return fail(problem);
    try {
      const { reading: read, text } = await readBytes(await open());
      const reading = hasConfiguration && isExample(read) ? other('a document that quotes configuration') : read;
      evidence.files.push({ ...reading, path, modified });
      if (text !== undefined && (formatByName(path) || mayBeTemplate(reading, text))) evidence.texts.set(path, text);
    } catch (error) {
      signal?.throwIfAborted();
      fail(explain(error));
    }
    done += size;
  }

  for (const file of found) {
    const { path, location, size } = file;
    let stream: ReadStream | undefined;
    await add(file, async () => {
      const readAtOnce = () => readFileSync(location);
      // A pipe, as from `<(terraform state pull)`, has no size.
      if (size > 0 && size <= SMALL) return { path, size, head: readAtOnce() };
      stream = createReadStream(location, { highWaterMark: MB / 8 });
      return { ...(await bytesOf(path, size, watched(path, stream))), readAtOnce };
    });
    stream?.destroy();
    // Lets a request to cancel arrive.
    if (signal) await setImmediate();
  }
  const now = { modified: Date.now(), size: 0 };
  if (paths.includes(STDIN)) {
    await add({ ...now, path: STDIN_FILE }, () =>
      bytesOf(STDIN_FILE, 0, watched(STDIN_FILE, options.stdin ?? process.stdin)),
    );
  }
  if (pasted !== undefined)
    await add({ ...now, path: PASTED_FILE }, async () => ({ path: PASTED_FILE, size: 0, head: Buffer.from(pasted) }));
  return evidence;
}

/** Such as a read-me. Beside the real configuration its blocks would only mislead. */
const isExample = ({ format, pieces }: Reading): boolean =>
  format === 'console' && pieces.length > 0 && pieces.every(({ is }) => is === 'snippet');

async function bytesOf(path: string, size: number, chunks: AsyncGenerator<Buffer>): Promise<Bytes> {
  const head: Buffer[] = [];
  // Of a file that is known to be large, one chunk tells the format.
  for (let length = 0; length <= (size > SMALL ? 0 : SMALL);) {
    const { done, value } = await chunks.next();
    if (done) return { path, size, head: Buffer.concat(head) };
    length += value.length;
    head.push(value);
  }
  return { path, size, head: Buffer.concat(head), rest: chunks };
}

function nameOf(paths: string[]): string {
  const onDisk = paths.filter((path) => path !== STDIN);
  if (onDisk.length === 0) return paths.length > 0 ? 'standard input' : 'pasted text';
  return basename(onDisk.length === 1 ? resolve(...onDisk) : locate(onDisk));
}
