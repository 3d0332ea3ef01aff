import { parseAddress, type Address } from '../../model/address.ts';
import { normalAddress } from '../identity.ts';

const VERTEX = /^vertex "(.{1,2000}?)(?: \(([a-z][\w ]*)\))?"(?:: | (?=error: ))/;
const NOT_RESOURCES = new Set(['module', 'var', 'local', 'output', 'provider', 'meta', 'check']);

/** A message about one node of Terraform's graph: `vertex "aws_x.y[\"k\"] (destroy)": visit complete`. */
export function vertexOf(
  text: string,
): { address?: Address; destroys: boolean; expands: boolean; message: string } | undefined {
  const [all, quoted = '', role = ''] = VERTEX.exec(text) ?? [];
  if (!all) return undefined;
  const name = quoted.replace(/\\(["\\])/g, '$1');
  const type = parseAddress(name)?.type;
  return {
    address: type && !NOT_RESOURCES.has(type) ? normalAddress(name) : undefined,
    destroys: role.startsWith('destroy'),
    expands: role !== '' && !role.startsWith('destroy'),
    message: text.slice(all.length),
  };
}
