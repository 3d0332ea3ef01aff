import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Invocation } from './invocation.ts';

/** Where Terraform itself works, and so where relative paths start: for a Terragrunt unit, in its cache. */
export async function workingDirectory({ tool, directory }: Invocation): Promise<string> {
  if (tool !== 'terragrunt' || !existsSync(join(directory, '.terragrunt-cache'))) return directory;
  const [{ survey }, { scan }] = await Promise.all([import('../open/survey.ts'), import('../open/scan.ts')]);
  return join(directory, survey(scan([directory])).rootAt('')?.directory ?? '');
}
