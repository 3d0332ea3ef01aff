import { parseAddress } from '../../model/address.ts';
import type { CycleNode } from '../../model/failure.ts';
import { parseProvider } from '../../model/tool.ts';
import { readAddress } from '../console/addresses.ts';
import { STRING_PATTERN } from '../go/string.ts';

/** Keys and roles hold commas and spaces of their own. */
const NODE = new RegExp(String.raw`((?:${STRING_PATTERN}|[^\s,"(])+)((?: \([^()]*\))*)`, 'g');
const IN_MODULE = new RegExp(String.raw`^(?:root\.)?((?:module\.[^.[]+(?:\[(?:\d+|${STRING_PATTERN})\])?\.)*)(.*)`);

function nodeOf(name: string, role: string): CycleNode {
  const [, prefix = '', own = ''] = IN_MODULE.exec(name) ?? [];
  const module = parseAddress(`${prefix}a.b`)?.module ?? [];
  const [, is, rest = ''] = /^(local|var|output|module)\.([^.[]+)/.exec(own) ?? [];
  if (is === 'local' || is === 'var' || is === 'output' || is === 'module') return { is, module, name: rest };
  if (/^provider[.[]/.test(own)) {
    const alias = /(?:\]|^provider\.[^.]+)(\.[\w-]+)$/.exec(own)?.[1] ?? '';
    return { is: 'provider', module, name: parseProvider(own).name + alias };
  }
  const address = own.startsWith('meta.') ? undefined : readAddress(prefix + own);
  if (!address) return { is: 'other', text: name + role };
  return { is: 'resource', address, destroys: role.includes('destroy'), deposed: role.includes('deposed') };
}

/** Reads what follows `Cycle:`, on one line or with a line for each node. */
export const readCycle = (list: string): CycleNode[] =>
  [...list.replace(/\s+/g, ' ').matchAll(NODE)]
    .filter(([, name = '']) => /[.[]/.test(name))
    .map(([, name = '', role = '']) => nodeOf(name, role));
