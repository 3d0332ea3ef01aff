import { blockOf } from '../model/address.ts';
import { memoize } from '../model/collections.ts';
import type { Configuration } from './configuration.ts';
import { verticesOf } from './dependencies.ts';
import { createEvaluator } from './evaluate/create-evaluator.ts';
import type { Program } from './evaluate/scope.ts';
import { createMayRead } from './may-read.ts';
import { localSource, locate, readCallTree, type CallTree } from './modules/call-tree.ts';
import { callsTo } from './modules/calls.ts';
import { declarationOf } from './modules/declaration.ts';
import { Files } from './modules/files.ts';
import { readModule } from './modules/module.ts';
import { providerBlock, providersOf, readLockFile, requestedProvider } from './modules/providers.ts';
import { assignmentsOf, inputsOf, originalsOf, type Unit } from './modules/terragrunt.ts';
import { asAttribute, attributeOf } from './syntax/tree.ts';

/** Reads the root module in the directory `root` of `texts`, and all that it calls. */
export function loadConfiguration(given: ReadonlyMap<string, string>, root: string, unit?: Unit): Configuration {
  const originals = unit ? originalsOf(given, root, unit) : new Map<string, string>();
  // The copy is what Terraform read, and the original may have been edited since.
  const texts = new Map([...given, ...[...originals].map(([copy, path]) => [path, given.get(copy) ?? ''] as const)]);
  const files = new Files(texts, originals);
  const program = readProgram(files, root, unit);
  const { tree } = program;
  const locked = readLockFile(files, root);
  const declaration = memoize((block: string) => {
    const found = locate(tree, block);
    return found && declarationOf(block, found.node, found.resource, locked);
  });
  const adopters = memoize(() =>
    [...tree.nodes.values()].flatMap(({ prefix, module }) =>
      module.adoptions.map(({ body }) => prefix + attributeOf(body, 'to')?.text.replace(/\[.*?\]|"/g, '')),
    ),
  );

  return {
    root,
    texts,
    problems: files.problems,
    missingModules: tree.missing,
    providers: providersOf(tree, locked),
    backend: backendOf(tree),
    unitInputs: unit && inputsOf(files, unit)?.place,
    callsTo: (block, argument) => callsTo(tree, block, argument),
    providerSetting(block, name) {
      const found = locate(tree, block);
      const provider = found && providerBlock(found.node, requestedProvider(found.resource));
      return provider?.block.body.find((item) => item.name === name)?.place;
    },
    declarations: memoize(() =>
      [...tree.nodes.values()].flatMap(({ prefix, module }) =>
        [...module.resources].flatMap(([name, block]) =>
          block.name === 'ephemeral' ? [] : (declaration(prefix + name) ?? []),
        ),
      ),
    ),
    declaration: (instance) => declaration(blockOf(instance)),
    mayRead: createMayRead(tree),
    mayAdopt: (block) => adopters().some((to) => `${block}.`.startsWith(`${to}.`)),
    vertices: memoize(() => verticesOf(tree)),
    evaluator: (world) => createEvaluator(program, world),
  };
}

/** A unit's inputs come from the environment, so every variable file wins over them. */
export function readProgram(files: Files, root: string, unit?: Unit): Program {
  const tree = readCallTree(files, root);
  const inputs = unit ? assignmentsOf(files, unit, [...tree.root.module.variables.keys()]) : [];
  const assignments = files.variableFilesIn(root).flatMap((file) => files.parse(file).map(asAttribute));
  return {
    tree,
    texts: files.texts,
    assigned: new Map([...inputs, ...assignments].map((item) => [item.name, item])),
    templates: new Map(),
  };
}

function backendOf({ root }: CallTree): string | undefined {
  const last = root.module.settings.findLast(({ name }) => name === 'backend' || name === 'cloud');
  return last?.is === 'block' ? (last.labels[0] ?? last.name) : undefined;
}

/** The directories that the module in `directory` calls by a `./` or `../` source. */
export function localCalls(files: Files, directory: string): string[] {
  // Only a file that holds the word can call a module, and the others need no parsing.
  if (!files.configurationIn(directory).some((path) => files.texts.get(path)?.includes('module'))) return [];
  const module = readModule(files, directory);
  return [...module.calls.values()].flatMap((call) => localSource(module, call) ?? []).filter((to) => to !== directory);
}
