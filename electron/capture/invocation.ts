import { resolve } from 'node:path';

/** What a command line says about where its evidence is. The line itself is never changed. */
export interface Invocation {
  /** The root module, as an absolute path. */
  directory: string;
  planFile?: string;
  /** `-var` and `-var-file`, in order. */
  variables: Flag[];
  /** The command line of `state pull`, or the files that `-state` and `-state-out` put in the backend's place. */
  state?: { pull: string[] } | { before?: string; after: string };
}

export interface Flag {
  name: string;
  value?: string;
}

/** These may have their value in the next word. */
const TAKES_VALUE =
  /^(var(-file)?|(target|exclude)(-file)?|replace|invoke|state(-out)?|out|backup|lock-timeout|parallelism|deprecation|json-into)$/;
/** Those of Terragrunt's flags that decide whose state is meant. */
const SELECTS_UNIT = /^(terragrunt-)?(working-dir|config|tf-?path|source|download-dir|iam-(assume-)?role)$/;
/** Terragrunt's own commands, which the verb follows. */
const BEFORE_VERB = ['run', 'run-all', 'stack'];

function split(args: string[]): { flags: Flag[]; operands: string[] } {
  const [flags, operands]: [Flag[], string[]] = [[], []];
  const words = args.values();
  for (const word of words) {
    const [, name, value] = /^--?([^=]*)(?:=(.*))?$/s.exec(word) ?? [];
    if (name === undefined) operands.push(word);
    else if (TAKES_VALUE.test(name) || SELECTS_UNIT.test(name))
      flags.push({ name, value: value ?? words.next().value });
    else flags.push({ name, value });
  }
  return { flags, operands };
}

export function readInvocation([program = '', ...args]: string[], cwd: string): Invocation {
  const tool = /(?:^|[\\/])(terraform|tofu|terragrunt)([-_]?v?[\d.]+)?(\.exe)?$/i.exec(program)?.[1]?.toLowerCase();
  const { flags, operands } = split(args);
  const valueOf = (name: RegExp) => flags.findLast((flag) => name.test(flag.name))?.value;
  const directory = resolve(cwd, valueOf(/^(chdir|(terragrunt-)?working-dir)$/) ?? '.');
  const pathOf = (file?: string) => file && resolve(directory, file);
  const spell = (chosen: Flag[], dashes = '-') => chosen.map(({ name, value }) => `${dashes}${name}=${value}`);

  const [verb = '', operand] = operands.filter((word) => !BEFORE_VERB.includes(word));
  const variables = flags.filter(({ name }) => name === 'var' || name === 'var-file');
  const invocation = { directory, variables };
  if (verb !== 'apply' && verb !== 'destroy') return { ...invocation, planFile: pathOf(valueOf(/^out$/)) };
  const planFile = pathOf(operand);

  const before = pathOf(valueOf(/^state$/));
  const after = pathOf(valueOf(/^state-out$/)) ?? before;
  if (after) return { ...invocation, planFile, state: { before, after } };

  // A program that we do not know is never run with arguments of ours, and a stack of units has no one state.
  const isStack =
    operands.some((word) => word === 'run-all' || word === 'stack') ||
    flags.some(({ name }) => /^(a|all|graph|filter)$/.test(name));
  if (!tool || isStack) return { ...invocation, planFile };
  const chdir = spell(flags.filter(({ name }) => name === 'chdir'));
  const unit = spell(
    flags.filter(({ name }) => SELECTS_UNIT.test(name)),
    '--',
  );
  // OpenTofu's backend and encryption blocks may read variables.
  const pull = [program, ...chdir, 'state', 'pull', ...unit, ...(tool === 'tofu' ? spell(variables) : [])];
  return { ...invocation, planFile, state: { pull } };
}
