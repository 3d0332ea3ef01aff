import type { Command } from 'commander';
import { readsEvidence, type Choice } from '../choice.ts';
import { examples } from '../help.ts';

export function declare(program: Command): void {
  readsEvidence(program.command('diagnose'))
    .description('say what went wrong, where it starts and what to do now; exits 2 with findings')
    .option('--json', 'print JSON')
    .addHelpText(
      'after',
      examples(
        'faultline diagnose .',
        'faultline diagnose . job.log after.tfstate',
        'terraform apply 2>&1 | faultline diagnose . -',
      ),
    )
    .action(async (paths: string[], choice: Choice) =>
      (await import('../actions/diagnose.ts')).diagnose(paths, choice),
    );
}
