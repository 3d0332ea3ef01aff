import { readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import type { World } from '../../../shared/config/evaluator.ts';
import { loadConfiguration } from '../../../shared/config/load.ts';
import { blockOf } from '../../../shared/model/address.ts';
import { formatPath } from '../../../shared/model/path.ts';
import { bool, NULL, number, object, sequence, string, UNRECORDED, type Value } from '../../../shared/model/value.ts';

/** The configuration, variable files and templates under a directory. */
export function textsIn(directory: string): Map<string, string> {
  const files = readdirSync(directory, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && !/tfstate|tfplan|\.log$|^plan\.|^apply\./.test(entry.name))
    .map((entry) => join(entry.parentPath, entry.name));
  return new Map(files.map((file) => [relative(directory, file).replaceAll('\\', '/'), readFileSync(file, 'utf8')]));
}

/** Plain data as a value; what has a `kind` is one already. */
function lift(data): Value {
  if (data === null) return NULL;
  if (Array.isArray(data)) return sequence(data.map(lift));
  if (typeof data === 'object') return data.kind ? data : object(Object.entries(data).map(([k, v]) => [k, lift(v)]));
  return typeof data === 'string' ? string(data) : typeof data === 'number' ? number(data) : bool(data);
}

export function worldOf(instances: Record<string, unknown> = {}, more: Partial<World> = {}): World {
  return {
    tool: { name: 'terraform', version: '1.15.5' },
    workspace: 'default',
    variables: new Map(),
    read: (address) => (address in instances ? lift(instances[address]) : UNRECORDED),
    instancesOf: (block) => Object.keys(instances).filter((address) => blockOf(address) === block),
    ...more,
  };
}

export const load = (files: Record<string, string>, root = '') =>
  loadConfiguration(new Map(Object.entries(files)), root);

/** Evaluates an expression as the argument of a resource, beside some more configuration. */
export function trace(expression: string, files: string | Record<string, string> = {}, world = worldOf()) {
  const configuration = load({
    'probe.tf': `resource "x_probe" "it" {\n  value = ${expression}\n}\n`,
    ...(typeof files === 'string' ? { 'main.tf': files } : files),
  });
  const traced = configuration.evaluator(world).argument('x_probe.it', 'value');
  if (!traced) throw new Error(JSON.stringify(configuration.problems));
  return traced;
}

/** `a_x.y.id` for a part and `?a_x.y.id` for a guard. */
export const sourcesOf = (traced): string[] =>
  traced
    .sources()
    .map(({ resource, path, guard }) => `${guard ? '?' : ''}${resource}${path.length ? '.' : ''}${formatPath(path)}`);
