import { localSource, type ModuleNode } from '../modules/call-tree.ts';
import { addressIn, listed } from '../modules/declaration.ts';
import { relativePath } from '../modules/files.ts';
import { providerName, resourceName } from '../modules/module.ts';
import type { Attribute, Block, Body, Item } from '../syntax/tree.ts';
import { withoutAsides, type Needs } from './needs.ts';

/** Installed modules move out of `.terraform`, so that the slice needs nothing downloaded. */
export const relocated = (path: string): string => path.replace(/(^|\/)\.terraform\/modules(?=\/)/, '$1installed');

const SETTINGS = new Set(['required_version', 'experiments']);

/** What remains of a top-level block of a module's file. */
export function prune(block: Block, node: ModuleNode, needs: Needs): Body {
  const name = block.labels.join('.');
  const keeping = (wanted: boolean, body = block.body): Body =>
    wanted
      ? [{ ...block, body: body.flatMap((item) => (item.name === 'depends_on' ? ordering(item, node, needs) : item)) }]
      : [];
  const unlessEmpty = (container: Block, body: Body): Body => (body.length > 0 ? [{ ...container, body }] : []);

  switch (block.name) {
    case 'resource':
    case 'data':
    case 'ephemeral': {
      const resource = node.module.resources.get(resourceName(block));
      return keeping(
        needs.has(node, 'resource', resourceName(block)),
        withoutAsides(block.body).filter((item) => needs.keepsArgument(resource, item)),
      );
    }
    case 'variable':
    case 'output':
      return keeping(
        needs.has(node, block.name, name),
        withoutAsides(block.body).filter((item) => item.name !== 'description'),
      );
    case 'provider':
      return keeping(needs.has(node, 'provider', providerName(block)));
    case 'module': {
      const child = node.children.get(name);
      const inputs = block.body.filter((item) => needs.keepsInput(child, item));
      return keeping(
        needs.has(node, 'call', name),
        child ? inputs.flatMap((item) => callingLocally(item, child)) : inputs,
      );
    }
    case 'locals':
      return unlessEmpty(
        block,
        block.body.filter((item) => needs.has(node, 'local', item.name)),
      );
    case 'terraform': {
      const required = (item: Item): Body =>
        item.is === 'block' && item.name === 'required_providers'
          ? unlessEmpty(
              item,
              item.body.filter((entry) => needs.has(node, 'provider', entry.name)),
            )
          : [];
      return unlessEmpty(
        block,
        block.body.flatMap((item) => (SETTINGS.has(item.name) ? item : required(item))),
      );
    }
    default:
      return [];
  }
}

/** A `depends_on` without the blocks that are gone. */
function ordering(item: Item, node: ModuleNode, needs: Needs): Attribute[] {
  const remaining = listed([item], item.name).flatMap((entry) => {
    const address = addressIn(entry);
    if (
      !address ||
      !(needs.has(node, 'resource', address) || needs.has(node, 'call', address.replace(/^module\./, '')))
    )
      return [];
    return entry.is === 'literal' ? JSON.stringify(address) : address;
  });
  return item.is === 'attribute' && remaining.length > 0 ? [{ ...item, text: `[${remaining.join(', ')}]` }] : [];
}

function callingLocally(item: Item, { caller, module }: ModuleNode): Body {
  if (!caller || localSource(caller.node.module, caller.call) === module.directory) return [item];
  if (item.name !== 'source') return item.name === 'version' ? [] : [item];
  const path = relativePath(relocated(caller.node.module.directory), relocated(module.directory));
  return [{ ...item, text: JSON.stringify(path.startsWith('../') ? path : `./${path}`) }];
}
