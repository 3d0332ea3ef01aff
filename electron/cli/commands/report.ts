import { type Command, Option } from 'commander';
import type { ReportChoice } from '../actions/report.ts';
import { readsEvidence } from '../choice.ts';
import { examples } from '../help.ts';

const repeated = (value: string, earlier: string[] = []): string[] => [...earlier, value];

export function declare(program: Command): void {
  readsEvidence(program.command('report'))
    .description('write a bug report that is safe to post, with stand-ins for your values; nothing is sent anywhere')
    .addOption(
      new Option('--format <FORMAT>', "by default --out's extension, or else md").choices(['md', 'html', 'zip', 'svg']),
    )
    .option('--out <FILE>', 'where to write it; by default standard output')
    .option('--finding <N>', 'only this finding, counted from 1; may be repeated', repeated)
    .option('--real-values', 'for your own team: no stand-ins, and only recognised secrets masked')
    .option('--keep <TEXT>', 'leave the words of this value as they are; may be repeated', repeated)
    .option('--mask <TEXT>', 'mask this text too, even in a name; may be repeated', repeated)
    .option('--force', 'overwrite FILE if it exists')
    .addHelpText(
      'after',
      examples(
        'faultline report . > ../issue.md',
        'faultline report . --real-values --format zip --out ../incident.zip',
        'faultline report incident.zip --out report.html --mask example-corp',
      ),
    )
    .action(async (paths: string[], choice: ReportChoice) =>
      (await import('../actions/report.ts')).report(paths, choice),
    );
}
