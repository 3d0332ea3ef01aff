// What `init` and `workspace select` have left in `.terraform`, or wherever `TF_DATA_DIR` puts it.
import { existsSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { asObject, asString } from '../../shared/formats/loose.ts';
import type { Invocation } from './invocation.ts';
import { rereadable } from './read-once.ts';

export type Site = Pick<Invocation, 'directory' | 'dataDirectory' | 'workspace'>;

export function dataFile({ directory, dataDirectory }: Site, name: string): string | undefined {
  const path = resolve(directory, dataDirectory, name);
  return existsSync(path) ? readFileSync(rereadable(path), 'utf8') : undefined;
}

export const workspaceAt = (site: Site): string =>
  site.workspace ?? (dataFile(site, 'environment')?.trim() || 'default');

/** Its type. Absent where the configuration names none. */
export function backendAt(site: Site): string | undefined {
  const stub = asObject(JSON.parse(dataFile(site, 'terraform.tfstate') || '{}'));
  return asString(asObject(stub.backend ?? stub.state_store).type);
}
