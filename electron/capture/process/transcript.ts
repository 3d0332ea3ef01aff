import { write } from 'node:fs';
import { Writable, type Readable } from 'node:stream';
import { finished } from 'node:stream/promises';

/** How much output is remembered, and how far a slow reader may fall behind before the command waits for it. */
const HELD_BYTES = 128 * 1024 * 1024;
const RETRY_MS = 10;

/** Never fails, since the command must be read to its end; and never blocks us, since a signal must be passed on. */
function consoleAt(fd: 1 | 2): Writable {
  function send(chunk: Buffer, done: () => void): void {
    // A Windows console takes text, not bytes.
    if (process.platform === 'win32')
      return void (fd === 1 ? process.stdout : process.stderr).write(chunk, () => done());
    write(fd, chunk, (error, written) => {
      if (error?.code === 'EAGAIN') setTimeout(send, RETRY_MS, chunk, done);
      else if (!error && written < chunk.length) send(chunk.subarray(written), done);
      else done();
    });
  }
  return new Writable({ highWaterMark: HELD_BYTES, write: (chunk, _, done) => send(chunk, done) });
}

/** What the command printed on both streams, in the order in which it arrived. */
export class Transcript {
  readonly chunks: Buffer[] = [];
  /** It was too long, so its start was let go. */
  clipped = false;
  private held = 0;
  private readonly times = new WeakMap<Buffer, number>();

  /** Resolves when the source has closed and the console has all of it. */
  copy(source: Readable, fd: 1 | 2): Promise<void> {
    const sink = consoleAt(fd);
    source.on('data', (chunk: Buffer) => this.remember(chunk)).pipe(sink, { end: false });
    source.on('error', () => {}).on('close', () => sink.end());
    return finished(sink);
  }

  /** When each chunk came, by its offset among those that are held. */
  arrivals(): { offset: number; time: number }[] {
    let end = 0;
    return this.chunks.map((chunk) => ({
      offset: (end += chunk.length) - chunk.length,
      time: this.times.get(chunk) ?? 0,
    }));
  }

  private remember(chunk: Buffer): void {
    this.times.set(chunk, Date.now());
    this.chunks.push(chunk);
    for (this.held += chunk.length; this.held > HELD_BYTES; this.clipped = true) {
      this.held -= this.chunks.shift()?.length ?? 0;
    }
  }
}
