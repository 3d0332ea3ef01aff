import type { Command } from 'commander';
import { examples } from '../help.ts';

export function declare(program: Command): void {
  const history = program
    .command('history')
    .description('list the runs that the explorer and `run` have kept')
    .option('--json', 'print JSON')
    .addHelpText('after', examples('faultline history', 'faultline history delete .'))
    .action(async ({ json }) => (await import('../actions/history.ts')).printHistory(json));
  history
    .command('delete')
    .description('erase runs, or directories with all their runs and notes, for good')
    .argument('<what...>', 'ids from the list, or paths of directories')
    .addHelpText('after', examples('faultline history delete 3f9c2a71be04', 'faultline history delete ~/infra/prod'))
    .action(async (what) => (await import('../actions/history.ts')).deleteFromHistory(what));
}
