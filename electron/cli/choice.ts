import type { Command } from 'commander';

export interface Choice {
  root?: string;
  run?: string;
  json?: boolean;
}

/** The arguments of a command that reads evidence and prints an answer. */
export const readsEvidence = (command: Command): Command =>
  command
    .argument('<PATH...>', 'directories, files, or - for standard input')
    .option('--root <DIR>', 'the root module, where there are several', (root) =>
      root.replaceAll('\\', '/').replace(/^\.(\/|$)|\/$/g, ''),
    )
    .option('--run <N>', 'the run, where there are several; `inspect` numbers them');
