import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync, mkdirSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative } from 'node:path';
import { onTestFinished } from 'vitest';

const root = join(import.meta.dirname, '../cases');

/** Real recorded runs, each with its truth; see docs/accuracy.md. */
export const CASES = readdirSync(root).map((name) => ({
  name,
  workdir: join(root, name, 'workdir'),
  ...JSON.parse(readFileSync(join(root, name, 'expected.json'), 'utf8')),
}));

export const workdirOf = (name) => join(root, name, 'workdir');

/** A recorded Terragrunt `run --all` in which two units made from one source fail at one address. */
export const TWO_UNITS = join(import.meta.dirname, '../trees/two-failed-units');

/** A directory that holds the given files until the test ends. */
export function scratch(files: Record<string, string | Uint8Array> = {}) {
  const dir = mkdtempSync(join(tmpdir(), 'faultline-test-'));
  onTestFinished(() => rmSync(dir, { recursive: true, force: true }));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(dir, path)), { recursive: true });
    writeFileSync(join(dir, path), content);
  }
  return dir;
}

/** A copy of the files of a case that `keep` accepts. */
export function copyOf(name, keep: (path: string) => boolean = () => true) {
  const [from, to] = [workdirOf(name), scratch()];
  const filter = (path) => statSync(path).isDirectory() || keep(relative(from, path).replaceAll('\\', '/'));
  cpSync(from, to, { recursive: true, preserveTimestamps: true, filter });
  return to;
}

/** A copy of a failed run, with the states as a good retry leaves them. */
export function retried() {
  const dir = copyOf('api-config-rollout');
  const [state, backup] = [join(dir, 'terraform.tfstate'), join(dir, 'terraform.tfstate.backup')];
  const [left, old] = [state, backup].map((path) => JSON.parse(readFileSync(path, 'utf8')));
  const restart = old.resources.find(({ name }) => name === 'restart');
  restart.instances[0].attributes.triggers.settings = '2';
  const resources = [...left.resources.filter(({ name }) => name !== 'restart'), restart];
  cpSync(state, backup);
  writeFileSync(state, JSON.stringify({ ...left, serial: left.serial + 2, resources }));
  return dir;
}
