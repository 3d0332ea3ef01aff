import { uniqueBy } from './collections.ts';
import { commandLine, quote, type Shell } from './shell.ts';
import { formatText, say, type Piece, type Text } from './text.ts';
import { commandOf, isOlder, type Tool } from './tool.ts';

export const DEEDS = ['keep', 'plan', 'apply', 'import', 'untaint', 'push', 'unlock', 'fetch', 'other'] as const;

/** Something to type. Decisions read `does`; the words are quoted last, for the user's shell. */
export interface Command {
  does: (typeof DEEDS)[number];
  words: Text[];
}

/** command('plan', say`terraform plan -target=${addressed(origin)}`). Only our own spaces end a word. */
export function command(does: Command['does'], line: Text): Command {
  const words: Piece[][] = [[]];
  for (const piece of line) {
    const [first, ...rest] = 'own' in piece ? piece.own.split(' ').map((own) => (own ? [{ own }] : [])) : [[piece]];
    words.at(-1)?.push(...(first ?? []));
    words.push(...rest);
  }
  return { does, words: words.filter((word) => word.length > 0) };
}

const isRedirection = ([piece, ...rest]: Text) => piece && 'own' in piece && piece.own === '>' && rest.length === 0;

export const formatCommand = ({ words }: Command, shell?: Shell): string =>
  commandLine(
    words.map((word) => (isRedirection(word) ? '>' : quote(formatText(word), shell))),
    shell,
  );

export const distinctCommands = (commands: Command[]): Command[] => uniqueBy(commands, (one) => formatCommand(one));

/** The subcommands that Terragrunt hands on without `run --`: see its internal/cli/commands/shortcuts.go. */
const SHORTCUT = /^(apply|destroy|force-unlock|import|init|output|plan|refresh|show|state|test|validate)( |$)/;

/** What to type for a subcommand of the tool that made the run, in the directory where it ran. */
export function invocation(tool: Tool, line: Text): Text {
  const place = tool.directory === undefined ? undefined : { place: { file: tool.directory } };
  if (!tool.terragrunt)
    return say`${commandOf(tool)} ${place && !isOlder(tool.version, '0.14') ? say`-chdir=${place} ` : ''}${line}`;
  if (place) return say`terragrunt run --working-dir ${place} -- ${line}`;
  return say`terragrunt ${SHORTCUT.test(formatText(line)) ? '' : 'run -- '}${line}`;
}

export const terraform = (tool: Tool, does: Command['does'], line: Text): Command =>
  command(does, invocation(tool, line));
