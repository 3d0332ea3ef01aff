import { groupBy, memoize } from '../../model/collections.ts';
import type { Place } from '../../model/place.ts';
import { parseNative } from '../syntax/body.ts';
import { parseJsonSyntax } from '../syntax/json.ts';
import type { Body } from '../syntax/tree.ts';

const CONFIGURATION = /^[^.].*\.(?:tf|tofu)(?:\.json)?$/;

/** By its ending alone: Terraform itself passes over hidden files. */
export const isSourceFile = (path: string): boolean => /\.(?:tf|tofu)(?:\.json)?$/.test(path);

export const directoryOf = (path: string): string => path.slice(0, Math.max(0, path.lastIndexOf('/')));
export const baseOf = (path: string): string => path.slice(path.lastIndexOf('/') + 1);
export const isWithin = (directory: string, path: string): boolean =>
  directory === '' || path === directory || path.startsWith(`${directory}/`);

/** Joins and tidies relative paths. The directory that was opened is the empty path. */
export function joinPaths(...paths: string[]): string {
  const steps: string[] = [];
  for (const step of paths.join('/').split(/[/\\]/)) {
    if (step === '..' && steps.length > 0 && steps.at(-1) !== '..') steps.pop();
    else if (step !== '' && step !== '.') steps.push(step);
  }
  return steps.join('/');
}

/** How to reach `to` from the directory `from`; `.` when they are the same. */
export function relativePath(from: string, to: string): string {
  const [up = [], down = []] = [from, to].map((path) => path.split('/').filter(Boolean));
  const shared = up.findIndex((step, i) => step !== down[i]);
  const common = shared < 0 ? up.length : shared;
  return [...up.slice(common).fill('..'), ...down.slice(common)].join('/') || '.';
}

/** Finding roots, loading, masking and every reproduction read the same texts. An engine lives for one run. */
export const parseFile = memoize((file: string) =>
  memoize((text: string) => (file.endsWith('.json') ? parseJsonSyntax : parseNative)(file, text)),
);

/** The texts by directory, and the problems of those that have been parsed. */
export class Files {
  readonly problems: { file: string; message: string }[] = [];
  private readonly directories: Map<string, string[]>;

  /** `originals` has, for a copy, the file that places are to name instead. */
  constructor(
    readonly texts: ReadonlyMap<string, string>,
    private readonly originals: ReadonlyMap<string, string> = new Map(),
  ) {
    this.directories = groupBy([...texts.keys()].sort(byPosition), directoryOf);
  }

  parse(path: string): Body {
    const file = this.originals.get(path) ?? path;
    const { body, problems } = parseFile(file)(this.texts.get(path) ?? '');
    for (const message of problems) this.problems.push({ file, message });
    return body;
  }

  report({ file, line }: Place, message: string): void {
    this.problems.push({ file, message: `line ${line}: ${message}` });
  }

  /** `x.tofu` hides `x.tf`. */
  configurationIn(directory: string): string[] {
    const hidden = (path: string) =>
      /\.tf(\.json)?$/.test(path) && this.texts.has(path.replace(/\.tf(?=(\.json)?$)/, '.tofu'));
    return (this.directories.get(directory) ?? []).filter((path) => CONFIGURATION.test(baseOf(path)) && !hidden(path));
  }

  /** Those that are loaded without being named, weakest first. */
  variableFilesIn(directory: string): string[] {
    const paths = this.directories.get(directory) ?? [];
    return [/^terraform\.tfvars(\.json)?$/, /\.auto\.tfvars(\.json)?$/].flatMap((pattern) =>
      paths.filter((path) => pattern.test(baseOf(path))),
    );
  }
}

/** Name order, except that the snippets of one text (`paste.txt:9.tf`, `paste.txt:12.tf`) go by their lines. */
function byPosition(first: string, second: string): number {
  const [a = '', b = ''] = [first, second].map((path) =>
    path.replace(/(?<=:)\d+(?=\.tf$)/, (line) => line.padStart(9, '0')),
  );
  return a < b ? -1 : Number(a > b);
}
