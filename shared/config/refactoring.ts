// The blocks that tell Terraform of an object's address, as we write them for the user to add.
import { formatKey } from '../model/address.ts';
import type { Code } from '../model/strings.ts';

export const movedBlock = (from: string, to: string): Code => `moved {\n  from = ${from}\n  to   = ${to}\n}`;

export const importBlock = (to: string, id: string, comment?: string): Code =>
  `import {\n  to = ${to}\n  id = ${formatKey(id).slice(1, -1)}${comment ? ` # ${comment}` : ''}\n}`;
