import { InvalidArgumentError, Option, type Command } from 'commander';
import { GATES, type Gate } from '../../../shared/model/review.ts';
import type { ReviewOptions } from '../actions/review.ts';
import { readsEvidence } from '../choice.ts';
import { examples } from '../help.ts';

function addGate(word: string, gates: Gate[] = []): Gate[] {
  const gate = GATES.find((one) => one === word);
  if (!gate) throw new InvalidArgumentError(`Allowed choices are ${GATES.join(', ')}.`);
  return [...gates, gate];
}

export function declare(program: Command): void {
  readsEvidence(program.command('review'))
    .description('before an apply: say why this plan changes what it does, and what it destroys')
    .addOption(
      new Option('--format <FORMAT>', 'md is for a pull request').choices(['text', 'md']).conflicts(['json', 'moved']),
    )
    .option('--fail-on <WHAT>', `exit 2 on ${GATES.join(', ')}; may be repeated`, addGate)
    .option('--all', 'list every change under its reasons')
    .addOption(new Option('--moved', 'print only the moved blocks that the plan lacks').conflicts('json'))
    .option('--json', 'print JSON')
    .addHelpText(
      'after',
      examples(
        'terraform plan -out=tfplan',
        'faultline review tfplan',
        'faultline review . --format md --fail-on data-loss > comment.md',
        'faultline review . --moved >> moved.tf',
      ),
    )
    .action(async (paths: string[], options: ReviewOptions) =>
      (await import('../actions/review.ts')).review(paths, options),
    );
}
