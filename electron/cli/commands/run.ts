import type { Command } from 'commander';
// It has to see the descriptors before the program opens any.
import '../../capture/process/descriptors.ts';
import { examples } from '../help.ts';

export function declare(program: Command): void {
  program
    .command('run')
    .description('run an apply, keep its evidence, and explain a failure')
    .usage('[options] -- <command...>')
    .argument('<command...>', 'a terraform, tofu or terragrunt command, which runs exactly as typed')
    .option('--report <file>', 'write a report with stand-ins: Markdown, unless it ends in .html, .zip or .svg')
    .option('--real-values', 'write that report for your own team, with only recognised secrets masked')
    .option('--keep <dir>', 'keep the console output and the debug log there, unmasked')
    .passThroughOptions()
    .addHelpText(
      'after',
      examples(
        'faultline run -- terraform apply',
        'faultline run --report incident.zip -- tofu -chdir=prod apply tfplan',
      ),
    )
    .action(async (command, options) => {
      const { run } = await import('../../capture/run.ts');
      process.exitCode = await run(command, options);
    });
}
