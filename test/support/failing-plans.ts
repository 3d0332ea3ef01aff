import { cpSync, existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { expect } from 'vitest';
import { scratch } from './cases.ts';

const root = join(import.meta.dirname, '../plans');

/** Real plans that failed, each with its truth. `follow` lists the parts of the advice that the live tests carry out. */
export const FAILING_PLANS = readdirSync(root).map((name) => ({
  name,
  ...JSON.parse(readFileSync(join(root, name, 'expected.json'), 'utf8')),
}));

export function copyOfPlan(name: string, keep: (path: string) => boolean = () => true) {
  const [from, to] = [join(root, name, 'workdir'), scratch()];
  const filter = (path) => statSync(path).isDirectory() || keep(relative(from, path).replaceAll('\\', '/'));
  cpSync(from, to, { recursive: true, filter });
  return to;
}

/** Makes the edits of `--json` as a reader would: at their lines, which have to be as shown. */
export function applyEdits(dir: string, edits: { file: string; line?: number; before: string; after: string }[]) {
  for (const { file, line, before, after } of edits.toSorted((a, b) => b.line - a.line)) {
    const path = join(dir, file);
    const lines = existsSync(path) ? readFileSync(path, 'utf8').split('\n') : [''];
    const [old, fresh] = [before, after].map((code) => (code ? code.split('\n') : []));
    expect(lines.splice(line - 1, old.length, ...fresh)).toEqual(old);
    writeFileSync(path, lines.join('\n'));
  }
}
