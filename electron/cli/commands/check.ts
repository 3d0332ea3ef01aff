import type { Command } from 'commander';
import { readsEvidence, type Choice } from '../choice.ts';
import { examples } from '../help.ts';

export function declare(program: Command): void {
  readsEvidence(program.command('check'))
    .description('before an apply: say where this plan is likely to fail; exits 2 with risks')
    .option(
      '--accept <ATTRIBUTE>',
      'a risk that you accept; without keys it covers every instance',
      (name, names: string[]) => [...names, name],
      [],
    )
    .option('--json', 'print JSON')
    .addHelpText(
      'after',
      examples(
        'terraform plan -out=tfplan && faultline check .',
        'faultline check . --accept aws_ssm_parameter.flags.version',
      ),
    )
    .action(async (paths: string[], choice: Choice & { accept: string[] }) =>
      (await import('../check.ts')).check(paths, choice),
    );
}
