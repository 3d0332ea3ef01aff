import { randomUUID } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { mkdir, readdir, utimes } from 'node:fs/promises';
import { dirname, join, sep } from 'node:path';
import type { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { LIMITS, Refusal } from '../../shared/model/limits.ts';
import { remove, scratchDirectory } from '../engine/scratch.ts';

interface UploadedFile {
  path: string;
  modified: number;
  bytes: number;
}

/** Files on their way from a browser into private temporary directories. */
export class Uploads {
  readonly #open = new Map<string, { directory: string; files: number; bytes: number }>();

  begin(): string {
    const id = randomUUID();
    this.#open.set(id, { directory: scratchDirectory(), files: 0, bytes: 0 });
    return id;
  }

  async add(id: string, { path, modified, bytes }: UploadedFile, body: Readable): Promise<void> {
    const upload = this.#find(id);
    if (!path.split('/').every(isName)) throw new Refusal(`${path} is not a path inside the upload.`);
    if (!(bytes >= 0) || !Number.isFinite(modified)) throw new Refusal(`${path} came without its size or its time.`);
    if (++upload.files > LIMITS.files) throw new Refusal(`The upload is past the limit of ${LIMITS.files} files.`);
    if ((upload.bytes += bytes) > LIMITS.logBytes) {
      throw new Refusal(`The upload is past the limit of ${LIMITS.logBytes / 2 ** 30} GB.`);
    }
    const file = join(upload.directory, path);
    await mkdir(dirname(file), { recursive: true });
    await pipeline(body, createWriteStream(file, { flags: 'wx', mode: 0o600 }));
    await utimes(file, new Date(modified), new Date(modified));
  }

  /** The paths of what the user chose. */
  async finish(id: string): Promise<string[]> {
    const { directory } = this.#find(id);
    this.#open.delete(id);
    const names = await readdir(directory);
    if (names.length === 0) throw new Refusal('The browser could not read any of the files.');
    return names.map((name) => join(directory, name));
  }

  abandon(id: string): void {
    const upload = this.#open.get(id);
    if (upload) remove(upload.directory);
    this.#open.delete(id);
  }

  #find(id: string) {
    const upload = this.#open.get(id);
    if (!upload) throw new Refusal('That upload is over.');
    return upload;
  }
}

const isName = (step: string) => !/^\.{0,2}$/.test(step) && !step.includes(sep) && !step.includes('\0');
