import { existsSync } from 'node:fs';
import { Command } from 'commander';
import { description, version } from '../../package.json';
import { Refusal } from '../../shared/model/limits.ts';
import { messageOf } from '../../shared/result.ts';
import { examples } from './help.ts';

// Each file declares one command, and imports what is heavy only when that command runs.
const commands = import.meta.glob<(program: Command) => void>('./commands/*.ts', { eager: true, import: 'declare' });

const program = new Command('faultline')
  .description(description)
  .version(version)
  .usage('[command] [options] [PATH...]')
  .enablePositionalOptions()
  .configureOutput({
    outputError: (text, write) =>
      write(text.replace(/^error:/, 'faultline:').replace('unknown command', 'no such command, file or directory:')),
  })
  .showHelpAfterError('Add --help for usage and examples.')
  .addHelpText(
    'after',
    examples(
      'faultline diagnose .               # why did the apply here fail?',
      'faultline .                        # the same, in the explorer',
      'faultline run -- terraform apply   # keep the evidence of the next one',
    ),
  );
for (const declare of Object.values(commands)) declare(program);

/** A bare word that names nothing on disk is left to the parser, which suggests the command that was meant. */
function withDefaultCommand(args: string[]): string[] {
  const [first = ''] = args;
  const asksProgram = ['help', '-h', '--help', '-V', '--version'].includes(first);
  const isCommand = program.commands.some((command) => command.name() === first);
  const isStrayWord = /^[a-z]+$/i.test(first) && !existsSync(first);
  return asksProgram || isCommand || isStrayWord ? args : ['open', ...args];
}

function fail(error: unknown): void {
  const message = messageOf(error);
  if (process.env.FAULTLINE_DEBUG) console.error(error);
  // An error of the system, such as a full disk, is no more our fault than bad input is.
  else if (error instanceof Refusal || Object.hasOwn(Object(error), 'syscall')) console.error(`faultline: ${message}`);
  else console.error(`faultline: a bug in Faultline: ${message}\nSet FAULTLINE_DEBUG=1 to see where.`);
  process.exitCode = 1;
}

process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') fail(error);
});
process.stderr.on('error', () => {});
process.on('uncaughtException', (error) => {
  fail(error);
  process.exit();
});

program.parseAsync(withDefaultCommand(process.argv.slice(2)), { from: 'user' }).catch(fail);
