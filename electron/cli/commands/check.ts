import type { Command } from 'commander';
import type { CheckOptions } from '../actions/check.ts';
import { readsEvidence } from '../choice.ts';
import { examples } from '../help.ts';

export function declare(program: Command): void {
  readsEvidence(program.command('check'))
    .description(
      'say where a plan is likely to fail in its apply, or without one what cannot be planned; exits 2 if so',
    )
    .option(
      '--accept <ATTRIBUTE>',
      'a risk that you accept; without keys it covers every instance',
      (name, names: string[]) => [...names, name],
      [],
    )
    .option('--strict', 'count the possible risks too, which only their names suggest')
    .option('--configuration', 'check the configuration on disk, whatever plans and output lie beside it')
    .option('--json', 'print JSON')
    .addHelpText(
      'after',
      examples(
        'terraform plan -out=tfplan',
        'faultline check .',
        'faultline check . --configuration',
        'faultline check . --accept aws_ssm_parameter.flags.version',
      ),
    )
    .action(async (paths: string[], options: CheckOptions) =>
      (await import('../actions/check.ts')).check(paths, options),
    );
}
