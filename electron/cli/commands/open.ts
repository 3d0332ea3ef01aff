import { InvalidArgumentError, type Command } from 'commander';
import { examples } from '../help.ts';

function parsePort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65_535) throw new InvalidArgumentError('Give a number up to 65535.');
  return Number(text);
}

export function declare(program: Command): void {
  program
    .command('open')
    .description('explore a run in a window (the default command)')
    .argument('[paths...]', 'directories or files, or - for standard input')
    .option('--web', 'use the browser, even where the desktop window is available')
    .option('--no-launch', 'serve on loopback and only print the address')
    .option('--port <number>', 'serve on this loopback port (default: any free one)', parsePort)
    .option('--example', 'open the bundled failed run')
    .addHelpText(
      'after',
      examples('faultline .', 'faultline open --example', 'faultline open . --no-launch --port 8400'),
    )
    .action(async (paths, options) => {
      const { openExplorer } = await import('../../web/launch.ts');
      await openExplorer(paths, options);
    });
}
