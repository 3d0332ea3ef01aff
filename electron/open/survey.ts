// Finds the root modules and the files that each needs, reading nothing but configuration.
import { readFileSync } from 'node:fs';
import { localCalls } from '../../shared/config/load.ts';
import { baseOf, directoryOf, Files, isWithin, joinPaths } from '../../shared/config/modules/files.ts';
import { CACHE, sourceOfUnit, UNIT_FILE } from '../../shared/config/modules/terragrunt.ts';
import { formatByName } from '../../shared/formats/named.ts';
import { maxBy, memoize } from '../../shared/model/collections.ts';
import type { Root } from '../../shared/trace/roots.ts';
import { decode } from './decode.ts';
import type { Disk } from './scan.ts';

interface Survey {
  /** The units, and the directories with configuration that no other one calls. */
  roots(): Root[];
  /** Spares looking at the others. */
  rootAt(name: string): Root | undefined;
  /** What lies in these roots, in the modules that they call, and in no root at all. */
  filesFor(roots: Root[]): string[];
  /** What lies in the root itself. */
  filesIn(root: Root): string[];
}

/** What Terragrunt or `init` leaves in the one directory of a cache where Terraform ran. */
const WORKED_IN = ['.terraform', '.terraform.lock.hcl', UNIT_FILE];
const TEMPLATE = /templatefile\(\s*"\$\{path\.module\}\/([^"$]*)(\$?)/g;

const isConfiguration = (path: string) => formatByName(path) === 'configuration';

export function survey(disk: Disk): Survey {
  const holds = (directory: string, name: string) =>
    Object.values(disk.list(directory)).some((paths) => paths.includes(joinPaths(directory, name)));
  const hasConfiguration = (directory: string) => disk.list(directory).files.some(isConfiguration);
  const below = (directory: string) =>
    disk.list(directory).directories.filter((path) => ![CACHE, '.terraform'].includes(baseOf(path)));
  const allFrom = (directory: string): string[] => [directory, ...below(directory).flatMap(allFrom)];

  // A file that cannot be read gets its problem when the evidence is read.
  function textOf(path: string): string {
    const { location, size, problem } = disk.find(path);
    try {
      return problem || size === 0 ? '' : decode(readFileSync(location));
    } catch {
      return '';
    }
  }
  const moduleIn = memoize(
    (directory: string) =>
      new Files(
        new Map(
          disk
            .listModule(directory)
            .filter(isConfiguration)
            .map((path) => [path, textOf(path)]),
        ),
      ),
  );
  const callsOf = memoize((directory: string) => localCalls(moduleIn(directory), directory));

  /** A unit whose source has changed has several copies, and the latest counts. */
  function copyOf(unit: string): string | undefined {
    const copies = disk
      .list(joinPaths(unit, CACHE))
      .directories.flatMap(below)
      .flatMap(allFrom)
      .filter(hasConfiguration);
    const marksOf = (directory: string) => WORKED_IN.filter((name) => holds(directory, name)).length;
    const most = Math.max(...copies.map(marksOf));
    return maxBy(
      copies.filter((directory) => marksOf(directory) === most),
      (directory) => Math.max(...disk.list(directory).files.map((path) => disk.find(path).modified)),
    );
  }

  /** A `terragrunt.hcl` with others below it is only there to be included. */
  const isUnit = (directory: string) =>
    holds(directory, CACHE) ||
    (holds(directory, UNIT_FILE) &&
      (hasConfiguration(directory) ||
        !below(directory)
          .flatMap(allFrom)
          .some((one) => holds(one, UNIT_FILE))));
  const mayBeRoot = (directory: string) => hasConfiguration(directory) || isUnit(directory);

  const rootIn = memoize((name: string): Root => {
    if (!isUnit(name)) return { name, directory: name };
    const file = joinPaths(name, UNIT_FILE);
    const sources = holds(name, UNIT_FILE) ? sourceOfUnit(file, textOf(file)) : [];
    const source = sources.find((directory) => moduleIn(directory).texts.size > 0);
    const copy = holds(name, CACHE) ? copyOf(name) : undefined;
    return { name, directory: copy ?? source ?? name, unit: name, source };
  });

  function modulesOf(roots: Root[]): Set<string> {
    const modules = new Set(roots.flatMap(({ name, directory, source = name }) => [name, directory, source]));
    for (const directory of modules) for (const called of callsOf(directory)) modules.add(called);
    return modules;
  }

  /** Of a module outside what was opened, only what Terraform reads: its configuration and its templates. */
  function moduleFiles(directory: string): string[] {
    const { texts } = moduleIn(directory);
    const templates = [...[...texts.values()].join('\n').matchAll(TEMPLATE)].flatMap(([, start = '', computed]) => {
      const [folder, name] = [joinPaths(directory, directoryOf(start)), baseOf(start)];
      const isMeant = (path: string) => (computed ? baseOf(path).startsWith(name) : baseOf(path) === name);
      return start.includes('..') ? [] : disk.listModule(folder).filter(isMeant);
    });
    return [...texts.keys(), ...templates];
  }

  /** The files from `top` down that lie in `ours`, or in no root or module at all. */
  function walk(top: string, ours: Set<string>): string[] {
    const visit = (directory: string, wasOurs: boolean): string[] => {
      const name = baseOf(directory);
      const isDownloaded = /(^|\/)\.terraform(\/|$)/.test(directory);
      const isOurs = ours.has(directory) || (wasOurs && name !== CACHE && (isDownloaded || !mayBeRoot(directory)));
      if (!isOurs && ![...ours].some((one) => isWithin(directory, one))) return [];
      const { files, directories } = disk.list(directory);
      return [...(isOurs ? files : []), ...directories.flatMap((one) => visit(one, isOurs))];
    };
    return visit(top, true);
  }

  return {
    roots: memoize(() => {
      const all = allFrom('').filter(mayBeRoot).map(rootIn);
      if (all.length < 2) return all;
      const called = new Set(
        all.flatMap(({ name, source }) => [...callsOf(name), ...(source === name ? [] : [source])]),
      );
      const roots = all.filter(({ name, unit }) => unit !== undefined || !called.has(name));
      // Modules that call one another in a circle leave none.
      return roots.length > 0 ? roots : all;
    }),
    rootAt(name) {
      const isListed = (path: string): boolean =>
        path === '' || (isListed(directoryOf(path)) && disk.list(directoryOf(path)).directories.includes(path));
      return isListed(name) && mayBeRoot(name) ? rootIn(name) : undefined;
    },
    filesFor(roots) {
      const modules = modulesOf(roots);
      const called = [...modules].filter((directory) => !roots.some(({ name }) => name === directory));
      const isFollowedLink = (path: string) => called.some((directory) => isWithin(path, directory));
      const files = [...walk('', modules), ...disk.named, ...called.flatMap(moduleFiles)];
      return [...new Set(files)].filter((path) => !isFollowedLink(path)).sort();
    },
    filesIn: ({ name, directory }) => walk(name, new Set([name, directory])),
  };
}
