#!/usr/bin/env node
import { Command } from 'commander';
import manifest from '../../package.json';
import { Refusal } from '../../shared/model/limits.ts';

// Each file declares one command, and imports what is heavy only when that command runs.
const commands = import.meta.glob<(program: Command) => void>('./commands/*.ts', { eager: true, import: 'declare' });

const program = new Command('faultline').description(manifest.description).version(manifest.version);
for (const declare of Object.values(commands)) declare(program);

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof Refusal)) throw error;
  console.error(`faultline: ${error.message}`);
  process.exitCode = 1;
}
