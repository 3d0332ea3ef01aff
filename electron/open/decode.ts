import { decodeBuffer, DecodeStream } from 'encoding-sniffer';
import { pipeline, Readable } from 'node:stream';

/** A byte-order mark still wins, such as PowerShell's for UTF-16. */
const UTF_8 = { transportLayerEncodingLabel: 'utf-8' };

export const decode = (bytes: Buffer): string => decodeBuffer(bytes, UTF_8);

/** An error of the source ends the iteration too, so the callback has nothing to do. */
export const decodeChunks = (bytes: AsyncIterable<Buffer>): AsyncIterable<string> =>
  pipeline(Readable.from(bytes, { objectMode: false }), new DecodeStream(UTF_8), () => {});
