import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { networkInterfaces } from 'node:os';
import { delimiter, join } from 'node:path';
import { scratch } from '../support/cases.ts';

export const TOOLS = ['terraform', 'tofu'] as const;

if (Object.keys(networkInterfaces()).join() !== 'lo') {
  throw new Error('Live tests run with loopback as their only network: start them with `npm run test:live`.');
}

export function directoryOf(program: string): string {
  const found = process.env.PATH?.split(delimiter).find((directory) => existsSync(join(directory, program)));
  if (!found) throw new Error(`Live tests need ${program} on the PATH; docs/contributing.md says how to get it.`);
  return found;
}
for (const program of [...TOOLS, 'terragrunt']) directoryOf(program);

/** Runs a real tool to its end, whatever its exit status. */
export function attempt(tool: string, cwd: string, args: string[], env: NodeJS.ProcessEnv = {}) {
  const { status, stdout, stderr, error } = spawnSync(tool, args, {
    cwd,
    env: { ...process.env, ...env },
    encoding: 'utf8',
  });
  if (error) throw error;
  return { status, stdout, output: stdout + stderr };
}

/** The standard output of a command that has to succeed. */
export function succeed(...command: Parameters<typeof attempt>): string {
  const { status, stdout, output } = attempt(...command);
  if (status !== 0) throw new Error(`${command[0]} ${command[2].join(' ')} failed:\n${output}`);
  return stdout;
}

/**
 * Initialises with the providers of conda-forge's terraform-provider-* packages, which lie beside Terraform. They are
 * filed under Terraform's registry, so OpenTofu finds them only by a source address that spells out the host.
 */
export function init(tool: string, cwd: string): void {
  const plugins = join(directoryOf('terraform'), '../plugins');
  const mirrors = existsSync(plugins) ? [plugins, mirrorOfOlder(plugins)] : [];
  succeed(tool, cwd, ['init', '-input=false', ...mirrors.map((mirror) => `-plugin-dir=${mirror}`)]);
}

/** Older packages put their provider right beside Terraform, where no release since 0.13 looks. */
function mirrorOfOlder(plugins: string): string {
  const [bin, mirror, [host]] = [directoryOf('terraform'), scratch(), readdirSync(plugins)];
  for (const file of readdirSync(bin)) {
    const [, name, version] = /^terraform-provider-(\w+)_v([\d.]+)_x\d$/.exec(file) ?? [];
    if (!name) continue;
    const directory = join(mirror, host, 'hashicorp', name, version, `linux_${process.arch.replace('x64', 'amd64')}`);
    mkdirSync(directory, { recursive: true });
    symlinkSync(join(bin, file), join(directory, file));
  }
  return mirror;
}
