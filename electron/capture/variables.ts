// The variables that the command was given become files, whose names give them Terraform's precedence.
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { readType } from '../../shared/config/evaluate/types.ts';
import { baseOf, Files, joinPaths } from '../../shared/config/modules/files.ts';
import { readModule } from '../../shared/config/modules/module.ts';
import { attributeOf, type Block } from '../../shared/config/syntax/tree.ts';
import { messageOf } from '../../shared/result.ts';
import { decode } from '../open/decode.ts';
import type { Flag } from './flags.ts';
import { rereadable, within } from './read-once.ts';

export interface Given {
  /** Where Terraform worked. */
  directory: string;
  env: NodeJS.ProcessEnv;
  /** `-var` and `-var-file`, weakest first. */
  flags: Flag[];
  /** What lay there when the command started. */
  present: string[];
  /** A file that changed after this moment is not what the command read. */
  since?: number;
  /** The strongest source that we could not see: a wrapper's environment, or anything at all. */
  hidden?: 'environment' | 'everything';
}

/** Terraform reads an expression only where the declared type asks for one. */
function assignment(name: string, value: string, declared?: Block): string {
  const type = declared && attributeOf(declared.body, 'type');
  const isLiteral = !type || ['string', 'number', 'bool'].includes(readType(type.expression).is);
  return `${name} = ${isLiteral ? JSON.stringify(value).replace(/([$%])\{/g, '$1$1{') : value}\n`;
}

/** Adds them to `texts`, and returns the paths of those that were never on disk. */
export function addVariables(texts: Map<string, string>, root: string, given: Given, gaps: string[]): string[] {
  const { directory, env, flags, present, since = Infinity, hidden } = given;
  const { variables } = readModule(new Files(texts), root);
  // What we could not see may have set any variable. A function that nobody has evaluates to unrecorded.
  const unrecorded = (names = [...variables.keys()]) => names.map((name) => `${name} = unrecorded()\n`).join('');
  const neverOnDisk: string[] = [];
  function add(name: string, text: string): void {
    neverOnDisk.push(joinPaths(root, name));
    texts.set(joinPaths(root, name), text);
  }
  function addFile(name: string, file: string): void {
    texts.delete(joinPaths(root, name));
    try {
      const path = within(directory, file);
      if (statSync(rereadable(path)).mtimeMs > since) throw new Error('it changed during the run');
      texts.set(joinPaths(root, name), decode(readFileSync(path)));
    } catch (error) {
      gaps.push(`went without the variables in ${file}: ${messageOf(error)}`);
      const path = joinPaths(root, name.replace(/\.json$/, ''));
      texts.set(path, `${texts.get(path) ?? ''}\n${unrecorded()}`);
    }
  }

  const listed = new Files(new Map([...readdirSync(directory), ...present].map((name) => [name, ''])));
  for (const name of listed.variableFilesIn('')) addFile(name, name);

  // The environment is weaker than `terraform.tfvars`, and no file's name can say that.
  const files = new Files(texts);
  const stronger = files.variableFilesIn(root).filter((path) => !baseOf(path).includes('.auto.'));
  const overruled = new Set(stronger.flatMap((path) => files.parse(path).map(({ name }) => name)));
  if (hidden) add('!!unseen.auto.tfvars', unrecorded([...variables.keys()].filter((name) => !overruled.has(name))));
  for (const [name, declared] of variables) {
    const value = env[`TF_VAR_${name}`];
    if (value !== undefined && !overruled.has(name)) {
      add(`!TF_VAR_${name}.auto.tfvars`, assignment(name, value, declared));
    }
  }

  for (const [index, { name, value = '' }] of flags.entries()) {
    const path = `~argument-${String(index).padStart(4, '0')}.auto.tfvars`;
    const [variable = '', ...rest] = value.split('=');
    if (name === 'var') add(path, assignment(variable, rest.join('='), variables.get(variable)));
    else addFile(value.endsWith('.json') ? `${path}.json` : path, value);
  }
  if (hidden === 'everything') add('~unseen.auto.tfvars', unrecorded());
  return neverOnDisk;
}
