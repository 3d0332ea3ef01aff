// Someone who applies a change, asks what went wrong, and does as they are told.
import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { diagnosisText } from '../../electron/cli/terminal/diagnosis.ts';
import { formatCommand, type Command } from '../../shared/model/command.ts';
import { scratch } from '../support/cases.ts';
import { start } from '../support/command.ts';
import { investigationOf } from '../support/diagnose.ts';
import { directoryOf } from './support.ts';
import { REQUIRE_TOY, toy, type Faults } from './toy.ts';

/** zsh is interactive, as only then does it have no comments and expand `!`. */
export const SHELLS = {
  bash: { quoting: 'posix', args: ['-c'] },
  zsh: { quoting: 'posix', args: ['-f', '-i', '-c'] },
  pwsh: { quoting: 'powershell', args: ['-NoProfile', '-Command'] },
} as const;
for (const shell of Object.keys(SHELLS)) directoryOf(shell);

export async function user(tool: string, shell: keyof typeof SHELLS, main: string, faults?: Faults) {
  const provider = await toy(faults);
  const cwd = scratch({ 'main.tf': main, 'versions.tf': REQUIRE_TOY });
  const env = { ...provider.env, TF_CLI_ARGS: '-no-color', POWERSHELL_TELEMETRY_OPTOUT: '1' };
  const write = (file: string, text: string) => writeFileSync(join(cwd, file), text);

  function launch(words: string[], input = '') {
    const running = start(words, { cwd, env });
    running.child.stdin.on('error', () => {}).end(input);
    return running;
  }
  async function attempt(words: string[], input?: string) {
    const { status, stdout, stderr } = await launch(words, input).ended;
    return { status, output: stdout + stderr };
  }
  async function succeed(words: string[], input?: string) {
    const { status, output } = await attempt(words, input);
    expect(status, `${words.join(' ')}\n${output}`).toBe(0);
    return output;
  }
  const record = async (file: string, ...args: string[]) => write(file, (await attempt([tool, ...args])).output);

  /** What is advised, and the words that the terminal has for it. */
  async function ask() {
    const { overview } = await investigationOf(cwd);
    const said = diagnosisText(overview, {}).replace(/\s+/g, ' ');
    return { ...overview.situation, findings: overview.findings, said };
  }

  return {
    ...provider,
    cwd,
    write,
    record,
    ask,
    launch: (...args: string[]) => launch([tool, ...args]),
    run: (...args: string[]) => succeed([tool, ...args]),
    setUp: () => succeed([tool, 'apply', '-auto-approve']),
    edit(from: string | RegExp, to: string) {
      const text = readFileSync(join(cwd, 'main.tf'), 'utf8');
      expect(text).toMatch(from);
      write('main.tf', text.replace(from, to));
    },
    add: (edits) => edits.forEach(({ place, after }) => appendFileSync(join(cwd, place.file), `${after}\n`)),
    /** Plans and applies, and with `replan` plans once more. */
    async apply({ replan = false } = {}) {
      await record('plan.txt', 'plan', '-out=tfplan');
      await record('apply.txt', 'apply', 'tfplan');
      if (replan) await record('replan.txt', 'plan', '-out=next');
      return ask();
    },
    /** Types each command, answers yes where it asks, and gives what the last one printed. */
    async type(commands: Command[], fillIn = (line: string) => line) {
      expect(commands).not.toEqual([]);
      const { quoting, args } = SHELLS[shell];
      let output = '';
      for (const one of commands)
        output = await succeed([shell, ...args, fillIn(formatCommand(one, quoting))], 'yes\n');
      return output;
    },
    /** Nothing is left to do. */
    isSettled: () => succeed([tool, 'plan', '-detailed-exitcode']),
  };
}

export const item = (name: string, ...lines: string[]) =>
  `resource "toy_item" "${name}" {\n${[`name = "${name}"`, ...lines].map((line) => `  ${line}\n`).join('')}}\n`;
