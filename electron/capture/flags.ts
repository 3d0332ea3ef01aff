export interface Flag {
  name: string;
  value?: string;
}

/** These may have their value in the next word. */
const TAKES_VALUE =
  /^(var(-file)?|(target|exclude)(-file)?|replace|invoke|state(-out)?|out|backup|lock-timeout|parallelism|deprecation|json-into|generate-config-out)$/;
/** Those of Terragrunt's flags that decide whose state is meant, and by what right it is read. */
export const SELECTS_UNIT =
  /^(terragrunt-)?(working-dir|config|tf-?path|source(-map)?|download-dir|iam-.*|auth-provider-cmd|feature|experiment|version-manager-file-name)$/;
/** The others that `terragrunt run --help` lists with a value. */
const TERRAGRUNT_VALUE =
  /^(terragrunt-)?(log-(level|(custom-)?format)|filter(s-file)?|graph-root|(json-)?out-dir|provider-cache-.*|report-.*|cas-clone-depth|no-tip|strict-control|(queue-)?(in|ex)clude-dir)$/;

export function split(args: string[]): { flags: Flag[]; operands: string[] } {
  const [flags, operands]: [Flag[], string[]] = [[], []];
  const words = args.values();
  for (const word of words) {
    const [, name, value] = /^--?([^=]*)(?:=(.*))?$/s.exec(word) ?? [];
    if (name === undefined) operands.push(word);
    else {
      const takesValue = [TAKES_VALUE, SELECTS_UNIT, TERRAGRUNT_VALUE].some((names) => names.test(name));
      flags.push({ name, value: value ?? (takesValue ? words.next().value : undefined) });
    }
  }
  return { flags, operands };
}

const WORD = /(?:'[^']*'|"(?:\\.|[^"\\])*"|\\.|[^\s'"\\])+/gs;
const QUOTED = /'([^']*)'|"((?:\\.|[^"\\])*)"|(\\.)/gs;

/** As Terraform reads `TF_CLI_ARGS`: with a shell's quotes and backslashes, and no expansion. */
export function wordsOf(line = ''): string[] {
  const unquote = (_: string, single?: string, double?: string, escaped = '') =>
    single ?? (double ?? escaped).replace(/\\(.)/gs, '$1');
  return (line.match(WORD) ?? []).map((word) => word.replace(QUOTED, unquote));
}
