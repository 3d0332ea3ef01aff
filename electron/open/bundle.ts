import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Analysis } from '../../shared/model/analysis.ts';
import type { Evidence } from '../../shared/model/evidence.ts';
import { Refusal } from '../../shared/model/limits.ts';
import { readBundle } from '../../shared/report/bundle.ts';
import { locate, STDIN } from './scan.ts';

/** The analysis in a bundle that was opened by itself. One that lies beside the evidence does not hide it. */
export async function loneBundle(paths: string[], { files }: Evidence): Promise<Analysis | undefined> {
  const [first, ...others] = files.filter(({ format }) => format !== 'other');
  if (first?.format !== 'bundle' || others.some(({ format }) => format !== 'bundle')) return undefined;
  if (others.length > 0) throw new Refusal('These are several bundles: open one at a time.');
  if (paths.includes(STDIN)) throw new Refusal('A bundle cannot be read from standard input: give its path.');
  try {
    return readBundle(await readFile(join(locate(paths), first.path)));
  } catch (error) {
    throw error instanceof Refusal ? new Refusal(`${first.path}: ${error.message}`) : error;
  }
}
