import { createReadStream, readFileSync, type ReadStream } from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import { formatByName } from '../../shared/formats/named.ts';
import { other } from '../../shared/formats/read.ts';
import type { EvidenceFile, Reading } from '../../shared/model/evidence.ts';
import { readBytes, type Bytes } from './read-file.ts';
import { explain, type Found } from './scan.ts';

export interface Loading {
  /** The file being read. */
  file: string;
  /** In bytes, of all files. */
  done: number;
  total: number;
}

export interface Watching {
  onProgress?: (progress: Loading) => void;
  signal?: AbortSignal;
}

/** `text` is there for a file that was read whole as text. */
export interface Read {
  file: EvidenceFile;
  text?: string;
}

type Chunks = AsyncIterable<Uint8Array | string> | Iterable<string>;

export interface Reader {
  files(found: Found[]): Promise<Read[]>;
  /** For what is not on disk. */
  stream(path: string, chunks: Chunks): Promise<Read>;
}

const MB = 1024 * 1024;
/** Up to this size a file is read at once, which lets its readers look at it twice. */
const SMALL = 4 * MB;

/** Reads each file once, however often it is asked for. One that cannot be read only gets a problem. */
export function createReader({ onProgress, signal }: Watching): Reader {
  const known = new Map<string, Read>();
  let [done, total] = [0, 0];

  async function* watched(file: string, chunks: Chunks): AsyncGenerator<Buffer> {
    let read = 0;
    for await (const chunk of chunks) {
      signal?.throwIfAborted();
      onProgress?.({ file, done: Math.min(total, done + (read += chunk.length)), total });
      yield Buffer.isBuffer(chunk) ? chunk : Buffer.from(chunk);
    }
  }

  async function read(
    { path, modified, problem }: Omit<Found, 'location' | 'size'>,
    open: () => Promise<Bytes>,
  ): Promise<Read> {
    signal?.throwIfAborted();
    onProgress?.({ file: path, done, total });
    const fail = (problem: string): Read => ({
      file: { ...other(), format: formatByName(path) ?? 'other', problems: [problem], path, modified },
    });
    if (problem) return fail(problem);
    try {
      const { reading, text } = await readBytes(await open());
      // The text of a large plan or state would only fill the memory.
      return {
        file: { ...reading, path, modified },
        text: reading.pieces.length === 0 || isExample(reading) ? text : undefined,
      };
    } catch (error) {
      signal?.throwIfAborted();
      return fail(explain(error));
    }
  }

  async function readFile(found: Found): Promise<Read> {
    const { path, location, size } = found;
    let stream: ReadStream | undefined;
    const result = await read(found, async () => {
      const readAtOnce = () => readFileSync(location);
      // A pipe, as from `<(terraform state pull)`, has no size.
      if (size > 0 && size <= SMALL) return { path, size, head: readAtOnce() };
      stream = createReadStream(location, { highWaterMark: MB / 8 });
      return { ...(await bytesOf(path, size, watched(path, stream))), readAtOnce };
    });
    stream?.destroy();
    done += size;
    // Lets a request to cancel arrive.
    if (signal) await setImmediate();
    return result;
  }

  return {
    async files(found) {
      const unread = found.filter(({ path }) => !known.has(path));
      for (const { size } of unread) total += size;
      for (const one of unread) known.set(one.path, await readFile(one));
      return found.flatMap(({ path }) => known.get(path) ?? []);
    },
    stream: (path, chunks) => read({ path, modified: Date.now() }, () => bytesOf(path, 0, watched(path, chunks))),
  };
}

/** Such as a read-me, which only quotes configuration. */
export const isExample = ({ format, pieces }: Reading): boolean =>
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
