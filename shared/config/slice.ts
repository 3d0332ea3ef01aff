import { uniqueBy } from '../model/collections.ts';
import { UNRECORDED, type Value } from '../model/value.ts';
import type { Configuration } from './configuration.ts';
import { lazy } from './evaluate/collection.ts';
import { evaluate } from './evaluate/expression.ts';
import { ModuleInstance } from './evaluate/module-instance.ts';
import { settingFor, type Program } from './evaluate/scope.ts';
import type { World } from './evaluator.ts';
import { readProgram } from './load.ts';
import type { ModuleNode } from './modules/call-tree.ts';
import { Files, joinPaths } from './modules/files.ts';
import { Needs, type Kept } from './slice/needs.ts';
import { printJson, printNative } from './slice/print.ts';
import { prune, relocated } from './slice/prune.ts';
import { settingOf, type Expression } from './syntax/tree.ts';

export type { Kept };

export interface SourceFile {
  /** As in the configuration's texts, so the root module is in the directory `configuration.root`. */
  path: string;
  text: string;
}

interface RootVariable {
  name: string;
  sensitive: boolean;
  hasDefault: boolean;
  /** What the variable files give it. */
  assigned?: Value;
}

/** Stands for a file that is no template: it may be a private key, and all that validation needs is that it exists. */
export const EMPTY_FILE = '{}\n';
const READS_FILE = /^(?:templatefile|file(?!exists|set)\w*)$/;

const NO_EVIDENCE: World = {
  tool: {},
  workspace: 'default',
  variables: new Map(),
  read: () => UNRECORDED,
  instancesOf: () => [],
};

/** Source files with only the given blocks and all that they require. Nothing in them is masked. */
export function slice({ texts, root }: Configuration, keep: Kept[]): SourceFile[] {
  const files = new Files(texts);
  const program = readProgram(files, root);
  const needs = new Needs(program.tree, keep);
  const sources = uniqueBy(needs.nodes, ({ module }) => module).flatMap((node) => sourcesOf(node, files, needs));
  const inputs = [...needs.calls].flatMap(
    ([
      {
        name,
        arguments: [argument],
      },
      node,
    ]): SourceFile[] => {
      const named = READS_FILE.test(name) && argument ? valueIn(program, node, argument) : UNRECORDED;
      const path = named.kind === 'string' && !/^[/~]/.test(named.value) ? joinPaths(root, named.value) : '..';
      return path.startsWith('..')
        ? []
        : [{ path, text: (name === 'templatefile' ? texts.get(path) : undefined) ?? EMPTY_FILE }];
    },
  );
  return uniqueBy([...sources, ...inputs], ({ path }) => path).map(({ path, text }) => ({
    path: relocated(path),
    text,
  }));
}

/** The variables that the root module of the same slice declares. */
export function sliceVariables({ texts, root }: Configuration, keep: Kept[]): RootVariable[] {
  const program = readProgram(new Files(texts), root);
  const { tree, assigned } = program;
  const needs = new Needs(tree, keep);
  return [...tree.root.module.variables]
    .filter(([name]) => needs.has(tree.root, 'variable', name))
    .map(([name, { body }]) => {
      const expression = assigned.get(name)?.expression;
      return {
        name,
        sensitive: settingOf(body, 'sensitive') === 'true',
        hasDefault: body.some((item) => item.name === 'default'),
        assigned: expression && valueIn(program, tree.root, expression),
      };
    });
}

function sourcesOf(node: ModuleNode, files: Files, needs: Needs): SourceFile[] {
  const { directory } = node.module;
  const sources = files.configurationIn(directory).flatMap((path) => {
    const body = files.parse(path).flatMap((item) => (item.is === 'block' ? prune(item, node, needs) : []));
    const text = path.endsWith('.json') ? `${printJson(body)}\n` : printNative(body);
    // A pasted snippet's name has a colon, which Windows does not allow.
    return body.length > 0 ? [{ path: path.replace(/:(?=\d+\.tf$)/, '-'), text }] : [];
  });
  return sources.length > 0 || !node.caller ? sources : [{ path: joinPaths(directory, 'main.tf'), text: '' }];
}

/** What an expression gives without any evidence of a run. */
function valueIn(program: Program, node: ModuleNode, expression: Expression): Value {
  const setting = settingFor(program, NO_EVIDENCE);
  const instanceOf = (each: ModuleNode): ModuleInstance =>
    new ModuleInstance(each, setting, each.caller && instanceOf(each.caller.node));
  return lazy(() => evaluate(expression, instanceOf(node).scope()))().value;
}
