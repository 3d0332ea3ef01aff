// Reads as little of a file as its format needs: its first bytes, all of it, or a chunk at a time.
import { formatByName, isDownloaded } from '../../shared/formats/named.ts';
import { isDocument, isZip, other, readBinary, readText, readZip } from '../../shared/formats/read.ts';
import { describeText } from '../../shared/formats/seems.ts';
import { TextReader } from '../../shared/formats/text.ts';
import type { Reading } from '../../shared/model/evidence.ts';
import { formatBytes, LIMITS, Refusal } from '../../shared/model/limits.ts';
import { decode, decodeChunks } from './decode.ts';

export interface Bytes {
  path: string;
  /** The file's first chunk, or all of a small one. */
  head: Buffer;
  /** Zero where it is not known. */
  size: number;
  /** Absent where the head is everything. */
  rest?: AsyncIterable<Buffer>;
  /** For a file on disk, which need not be pieced together from chunks. */
  readAtOnce?(): Buffer;
}

const SNIFFED = 16 * 1024;

/** `text` is there for a file that was read whole as text. */
export async function readBytes(source: Bytes): Promise<{ reading: Reading; text?: string }> {
  const { path, head, rest } = source;
  const start = decode(head.subarray(0, SNIFFED));
  const binary = readBinary(head, start);
  const format = formatByName(path);
  if (format) {
    if (binary) throw new Refusal(`it seems to be ${binary.seems ?? 'a saved plan'}`);
    return { reading: { format, pieces: [], problems: [] }, text: decode(await whole(source)) };
  }
  if (isDownloaded(path)) {
    return { reading: other('a file of a downloaded module'), text: binary || rest ? undefined : decode(head) };
  }
  if (isZip(head)) return { reading: readZip(await whole(source), path) };
  if (binary) return { reading: binary };
  if (!rest || isDocument(start)) {
    const text = decode(await whole(source));
    return { reading: readText(text, path), text };
  }
  const reader = new TextReader(path);
  for await (const chunk of decodeChunks(chunksOf(source, LIMITS.logBytes))) reader.push(chunk);
  return { reading: reader.finish() ?? other(describeText(start)) };
}

async function whole(source: Bytes): Promise<Buffer> {
  if (!source.rest) return source.head;
  if (source.readAtOnce && source.size > 0 && source.size <= LIMITS.fileBytes) return source.readAtOnce();
  const chunks = [];
  for await (const chunk of chunksOf(source, LIMITS.fileBytes)) chunks.push(chunk);
  return Buffer.concat(chunks);
}

async function* chunksOf({ head, rest, size }: Bytes, limit: number): AsyncIterable<Buffer> {
  const check = (bytes: number) => {
    if (bytes > limit) throw new Refusal(`it is larger than the limit of ${formatBytes(limit)}`);
  };
  check(size);
  let read = head.length;
  yield head;
  for await (const chunk of rest ?? []) {
    check((read += chunk.length));
    yield chunk;
  }
}
