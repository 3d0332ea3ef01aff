import type { Command } from 'commander';
import { readsEvidence, type Choice } from '../choice.ts';
import { examples } from '../help.ts';

export function declare(program: Command): void {
  readsEvidence(program.command('inspect'))
    .description('show what was read, the resources in it, and what is missing')
    .option('--json', 'print JSON')
    .addHelpText('after', examples('faultline inspect .', 'faultline inspect tfplan --json'))
    .action(async (paths: string[], choice: Choice) => (await import('../actions/inspect.ts')).inspect(paths, choice));
}
