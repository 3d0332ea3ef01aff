import { readFileSync } from 'node:fs';
import { posix, resolve } from 'node:path';
import { decode } from '../open/decode.ts';
import type { Invocation } from './invocation.ts';

/** Terraform goes by the declared type. If we guess wrongly, evaluation contradicts the evidence and proves nothing. */
function assignment(name: string, value: string): string {
  const isCollection = /^\s*[[{]/.test(value);
  return `${name} = ${isCollection ? value : JSON.stringify(value).replace(/([$%])\{/g, '$1$1{')}\n`;
}

/** Adds the variables of the environment and the command line as files whose names give them Terraform's precedence. */
export function addVariables(texts: Map<string, string>, root: string, { directory, variables }: Invocation): void {
  const inRoot = (name: string) => posix.join(root, name);
  const stronger = ['terraform.tfvars', 'terraform.tfvars.json'].map((name) => texts.get(inRoot(name))).join('\n');
  for (const [key, value = ''] of Object.entries(process.env)) {
    const name = /^TF_VAR_([\w-]+)$/.exec(key)?.[1];
    if (name && !new RegExp(`^\\s*${name}\\s*=|"${name}"\\s*:`, 'm').test(stronger)) {
      texts.set(inRoot(`!${key}.auto.tfvars`), assignment(name, value));
    }
  }
  for (const [index, { name, value = '' }] of variables.entries()) {
    const path = inRoot(`~argument-${String(index).padStart(4, '0')}.auto.tfvars`);
    const equals = value.indexOf('=');
    if (name === 'var') texts.set(path, assignment(value.slice(0, equals), value.slice(equals + 1)));
    else texts.set(value.endsWith('.json') ? `${path}.json` : path, decode(readFileSync(resolve(directory, value))));
  }
}
