import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { LinuxPackager, Packager } from 'electron-builder';

const PROJECT = join(import.meta.dirname, '../../..');

/** What stands for the runtime: the marker that precedes its fuses, their version and count, and their defaults. */
const RUNTIME = 'dL7pKGdnNz796PbbjQWNKmHXBZaB9tsX\x01\x08' + '10110001';

/** Runs the real electron-builder on the real configuration, and returns the directory of the unpacked app. */
export function pack(directory: string): string {
  const runtime = join(directory, 'runtime');
  mkdirSync(join(runtime, 'resources'), { recursive: true });
  writeFileSync(join(runtime, 'electron'), RUNTIME);
  const settings = [`-c.electronDist=${runtime}`, `-c.directories.output=${directory}`];
  execFileSync(process.execPath, ['node_modules/electron-builder/cli.js', '--linux', '--dir', ...settings], {
    cwd: PROJECT,
    env: { ...process.env, NO_UPDATE_NOTIFIER: '1' },
  });
  return join(directory, process.arch === 'x64' ? 'linux-unpacked' : `linux-${process.arch}-unpacked`);
}

/** The AppImage's menu entry, as electron-builder writes it. The image itself takes tools that it would download. */
export async function appImageEntry(): Promise<string> {
  const packager = new Packager({ projectDir: PROJECT });
  await packager.validateConfig();
  let target;
  new LinuxPackager(packager).createTargets(['appimage'], (_, create) => void (target = create(PROJECT)));
  return target.desktopEntry.value;
}
