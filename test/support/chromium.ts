import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';

const MODULES = join(import.meta.dirname, '../../node_modules');
const CACHE = join(MODULES, '.cache/chromium');
const UNPACKED = join(CACHE, 'root');
const LAUNCHER = join(UNPACKED, 'chromium');

function installed(): string | undefined {
  const { PATH = '', PROGRAMFILES = '', 'PROGRAMFILES(X86)': PROGRAMFILES_X86 = '' } = process.env;
  const names = ['google-chrome', 'google-chrome-stable', 'chromium', 'chromium-browser', 'microsoft-edge'];
  return [
    chromium.executablePath(),
    LAUNCHER,
    ...names.flatMap((name) => PATH.split(delimiter).map((directory) => join(directory, name))),
    ...['Google Chrome', 'Chromium', 'Microsoft Edge'].map((app) => `/Applications/${app}.app/Contents/MacOS/${app}`),
    join(PROGRAMFILES, 'Google/Chrome/Application/chrome.exe'),
    join(PROGRAMFILES_X86, 'Microsoft/Edge/Application/msedge.exe'),
  ].find(existsSync);
}

const run = (command: string, ...args: string[]) => execFileSync(command, args, { stdio: ['ignore', 2, 2] });

/**
 * Unpacks Debian's Chromium, with the libraries and the font that this machine lacks, inside node_modules. That needs
 * no root, changes nothing else, and works in a slim container, where Playwright's download would not start.
 */
function unpackFromDebian(): string {
  const [work, root] = [join(CACHE, 'apt'), join(CACHE, 'apt/root')];
  for (const folder of ['lists/partial', 'archives/partial']) mkdirSync(join(work, folder), { recursive: true });
  // Container images delete the system's downloaded packages in a hook, which is none of our business.
  writeFileSync(join(work, 'apt.conf'), '#clear APT::Update::Post-Invoke;\n#clear APT::Update::Post-Invoke-Success;\n');
  const settings = [`Dir::State::lists=${work}/lists`, `Dir::Cache=${work}`, 'Debug::NoLocking=1'];
  const apt = (...args: string[]) =>
    run('apt-get', '-qq', '-c', join(work, 'apt.conf'), ...settings.flatMap((setting) => ['-o', setting]), ...args);
  apt('update');
  apt(
    'install',
    '--download-only',
    '--reinstall',
    '--no-install-recommends',
    'chromium',
    'chromium-common',
    'fonts-dejavu-core',
  );
  for (const name of readdirSync(join(work, 'archives')).filter((name) => name.endsWith('.deb'))) {
    run('dpkg-deb', '--extract', join(work, 'archives', name), root);
  }
  const fonts = `<dir prefix="relative">usr/share/fonts</dir><cachedir prefix="relative">font-cache</cachedir>`;
  writeFileSync(join(root, 'fonts.conf'), `<fontconfig>${fonts}</fontconfig>`);
  const script = [
    '#!/bin/sh',
    'root=$(dirname "$0") && triple=$(uname -m)-linux-gnu',
    'export LD_LIBRARY_PATH="$root/usr/lib/$triple:$root/lib/$triple:$root/usr/lib/$triple/pulseaudio"',
    'export FONTCONFIG_FILE="$root/fonts.conf"',
    'exec "$root/usr/lib/chromium/chromium" "$@"',
  ];
  writeFileSync(join(root, 'chromium'), script.join('\n'), { mode: 0o755 });
  renameSync(root, UNPACKED);
  rmSync(work, { recursive: true });
  return LAUNCHER;
}

function install(): string {
  const isDebian = existsSync('/etc/os-release') && /^ID=debian$/m.test(readFileSync('/etc/os-release', 'utf8'));
  console.error('No Chromium was found, so one is being fetched. Set FAULTLINE_TEST_CHROMIUM to use your own.');
  if (isDebian) return unpackFromDebian();
  run(process.execPath, join(MODULES, 'playwright-core/cli.js'), 'install', '--no-shell', 'chromium');
  return chromium.executablePath();
}

/** The path of a Chromium: the one that is asked for, one that is installed, or else one fetched now. */
export const findChromium = (): string => process.env.FAULTLINE_TEST_CHROMIUM || installed() || install();
