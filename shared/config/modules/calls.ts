import { mentionsIn } from '../syntax/mentions.ts';
import { attributeOf, type Item } from '../syntax/tree.ts';
import type { Call } from '../configuration.ts';
import { lineage, locate, type CallTree, type ModuleNode } from './call-tree.ts';
import { argumentsOf } from './declaration.ts';
import { targetOf } from './targets.ts';

/** The variables that some items read, directly or through locals and data sources. */
function variablesIn(node: ModuleNode, items: Item[]): Set<string> {
  const [reached, variables] = [new Set(items), new Set<string>()];
  for (const item of reached) {
    for (const target of mentionsIn([item]).references.map((mention) => targetOf(node, mention))) {
      const local = target?.is === 'local' ? node.module.locals.get(target.name) : undefined;
      if (local) reached.add(local);
      const data = target?.is === 'resource' ? node.module.resources.get(target.name) : undefined;
      if (data?.name === 'data') for (const inner of data.body) reached.add(inner);
      if (target?.is === 'variable') variables.add(target.name);
    }
  }
  return variables;
}

/** See `Configuration.callsTo`. */
export function callsTo(tree: CallTree, block: string, argument = ''): Call[] {
  const found = locate(tree, block);
  const start =
    found?.node ?? tree.nodes.get(`${block}.`) ?? tree.nodes.get(/^(module\.[^.]+\.)*/.exec(block)?.[0] ?? '');
  let items: Item[] = (found && argumentsOf(found.resource).get(argument)) ?? [];
  if (found && (argument === 'count' || argument === 'for_each'))
    items = found.resource.body.filter(({ name }) => name === argument);
  return (start ? lineage(start) : []).flatMap((node) => {
    if (!node.caller) return [];
    const variables = variablesIn(node, items);
    items = node.caller.call.body.filter(({ name }) => variables.has(name));
    return {
      module: node.prefix.slice(0, -1),
      place: node.caller.call.place,
      inputs: items.map(({ name, place }) => ({ name, place })),
      variables: [...variables],
      dependsOn: attributeOf(node.caller.call.body, 'depends_on')?.place,
    };
  });
}
