import { randomBytes, randomUUID } from 'node:crypto';
import { existsSync, linkSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Refusal } from '../../shared/model/limits.ts';
import { dataDirectory, makeDataDirectory } from './home.ts';

export const KEY_BYTES = 32;

/** Keys this installation's placeholders, so that its runs compare. It is made on first use. */
export function installationKey(): Uint8Array {
  const file = join(dataDirectory(), 'key');
  if (!existsSync(file)) create(file);
  const key = readFileSync(file);
  if (key.length !== KEY_BYTES) throw new Refusal(`${file} is damaged. Delete it, and a new key is made.`);
  return key;
}

/** Linking is atomic and never replaces, so two first uses at once end up with one whole key. */
function create(file: string): void {
  makeDataDirectory();
  const draft = `${file}-${randomUUID()}`;
  try {
    writeFileSync(draft, randomBytes(KEY_BYTES), { mode: 0o600, flush: true });
    linkSync(draft, file);
  } catch (error) {
    if (!existsSync(file)) throw error;
  } finally {
    rmSync(draft, { force: true });
  }
}
