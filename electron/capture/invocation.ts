import { resolve } from 'node:path';
import { SELECTS_UNIT, split, wordsOf, type Flag } from './flags.ts';

/** What a command line and its environment say about where the evidence is. Neither is ever changed. */
export interface Invocation {
  /** Absent for a wrapper, which may tell Terraform anything. */
  tool?: 'terraform' | 'tofu' | 'terragrunt';
  verb?: string;
  /** The root module or the unit, as an absolute path. */
  directory: string;
  /** This and the other files are as they were typed: relative to where Terraform works, for a unit in its cache. */
  planFile?: string;
  /** What takes the place of `.terraform`. */
  dataDirectory: string;
  /** What takes the place of `.terragrunt-cache`. */
  downloadDirectory?: string;
  /** Where the environment overrules the selected one. */
  workspace?: string;
  /** `-var` and `-var-file`, weakest first. */
  variables: Flag[];
  /** The command line of `state pull`, or the files that `-state` and `-state-out` put in the backend's place. */
  state?: { pull: string[] } | { before?: string; after: string };
}

const TOOLS = ['terraform', 'tofu', 'terragrunt'] as const;
const VERB =
  /^(apply|destroy|plan|console|exec|fmt|force-unlock|get|graph|import|init|output|providers|refresh|show|state|(un)?taint|test|validate|version|workspace)$/;

export const applies = ({ verb }: Pick<Invocation, 'verb'>): boolean => verb === 'apply' || verb === 'destroy';

/** We start Terraform ourselves, so nothing comes between what we see and what it is told. */
export const isDirect = ({ tool }: Invocation): boolean => tool === 'terraform' || tool === 'tofu';

/** Each of Terragrunt's flags has a variable: `TG_WORKING_DIR`, and once `TERRAGRUNT_WORKING_DIR`. */
function flagsIn(env: NodeJS.ProcessEnv): Flag[] {
  return Object.entries(env).flatMap(([key, value]) => {
    const name = /^(?:TG|TERRAGRUNT)_(WORKING_DIR|DOWNLOAD(?:_DIR)?|ALL|GRAPH|FILTER(?:_AFFECTED)?)$/.exec(key)?.[1];
    return name && value ? [{ name: name.toLowerCase().replace('_', '-'), value }] : [];
  });
}

export function readInvocation([program = '', ...args]: string[], cwd: string, env = process.env): Invocation {
  const named = /(?:^|[\\/])([a-z]+)([-_]?v?[\d.]+)?(\.(exe|cmd|bat))?$/i.exec(program)?.[1]?.toLowerCase();
  const tool = TOOLS.find((name) => name === named);
  const typed = split(args);
  const at = typed.operands.findIndex((word) => VERB.test(word));
  const verb = typed.operands[at];
  // In the order in which Terraform puts them after the verb.
  const added = split([...wordsOf(env[`TF_CLI_ARGS_${verb}`]), ...wordsOf(env.TF_CLI_ARGS)]);
  const flags = [...(tool === 'terragrunt' ? flagsIn(env) : []), ...added.flags, ...typed.flags];
  const valueOf = (name: RegExp) => flags.findLast((flag) => name.test(flag.name))?.value;

  const download = valueOf(/^(terragrunt-)?download(-dir)?$/);

  const invocation: Invocation = {
    tool,
    verb,
    directory: resolve(cwd, valueOf(/^(terragrunt-)?working-dir$/) ?? '.', valueOf(/^chdir$/) ?? '.'),
    dataDirectory: env.TF_DATA_DIR || '.terraform',
    downloadDirectory: download && resolve(cwd, download),
    workspace: env.TF_WORKSPACE || undefined,
    variables: flags.filter(({ name }) => name === 'var' || name === 'var-file'),
  };
  if (!applies(invocation)) return { ...invocation, planFile: valueOf(/^out$/) };
  const planFile = [...added.operands, ...typed.operands.slice(at + 1)].at(-1);

  const before = valueOf(/^state$/);
  const after = valueOf(/^state-out$/) ?? before;
  if (after) return { ...invocation, planFile, state: { before, after } };

  // A program that we do not know is never run with arguments of ours, and a stack of units has no one state.
  const isStack =
    typed.operands.slice(0, at).some((word) => word === 'run-all' || word === 'stack') ||
    flags.some(({ name, value }) => /^(a|all|graph|filter(-affected)?)$/.test(name) && value !== 'false');
  if (!tool || isStack) return { ...invocation, planFile };
  const spell = (names: RegExp, dashes: string) =>
    typed.flags.filter(({ name }) => names.test(name)).map(({ name, value }) => `${dashes}${name}=${value}`);
  const pull = [program, ...spell(/^chdir$/, '-'), 'state', 'pull', ...spell(SELECTS_UNIT, '--')];
  return { ...invocation, planFile, state: { pull } };
}
