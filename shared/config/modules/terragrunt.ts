import { UNRECORDED } from '../../model/value.ts';
import { mentionsIn } from '../syntax/mentions.ts';
import { attributeOf, blocksOf, entriesOf, type Attribute, type Block } from '../syntax/tree.ts';
import { directoryOf, isWithin, joinPaths, parseFile, relativePath, type Files } from './files.ts';

/** The directory of a unit, and the one on this disk that its `source` names. */
export interface Unit {
  name: string;
  source?: string;
}

export const UNIT_FILE = 'terragrunt.hcl';
export const CACHE = '.terragrunt-cache';

const NOT_EVALUATED = { is: 'literal', value: UNRECORDED } as const;

/** How far above a unit the top of its repository is sought. */
const LEVELS = 8;

/**
 * The directories that a unit's `source` may name, the nearest first; none for one that is downloaded.
 * A source that starts with a call such as `get_repo_root()` starts at the unit or somewhere above it.
 */
export function sourceOfUnit(file: string, text: string): string[] {
  const [block] = blocksOf(parseFile(file)(text).body, 'terraform');
  const written = attributeOf(block?.body ?? [], 'source')?.text;
  const [, call, path] = /^"(\$\{[^}]*\})?((?:\.\.?)?\/[^"$]*|\.\.?)"/.exec(written ?? '') ?? [];
  if (path === undefined || (!call && path.startsWith('/'))) return [];
  return Array.from({ length: call ? LEVELS : 1 }, (_, up) => joinPaths(directoryOf(file), '../'.repeat(up), path));
}

/** For each file that Terragrunt copied to the cache directory `root`, the user's own. The unit's win over the source's. */
export function originalsOf(texts: ReadonlyMap<string, string>, root: string, unit: Unit): Map<string, string> {
  const cache = joinPaths(unit.name, CACHE);
  const copies = [...texts.keys()].filter((path) => isWithin(cache, path) && !path.includes('/.terraform/'));
  return new Map(
    copies.flatMap((copy) => {
      const places = [unit.name, unit.source ?? unit.name].map((from) => joinPaths(from, relativePath(root, copy)));
      const original = places.find((path) => texts.has(path));
      return original === undefined ? [] : [[copy, original] as const];
    }),
  );
}

/** Its problems are not ours to tell: Terragrunt's language is not quite Terraform's. */
export function inputsOf({ texts }: Files, { name }: Unit): Attribute | undefined {
  const file = joinPaths(name, UNIT_FILE);
  const { body } = parseFile(file)(texts.get(file) ?? '');
  const place = blocksOf(body, 'terraform')[0]?.place;
  return (
    attributeOf(body, 'inputs') ??
    (place && { is: 'attribute', name: 'inputs', expression: NOT_EVALUATED, place, text: '' })
  );
}

/** Only what is written out is known. References and calls are Terragrunt's own, and mean something else in a module. */
const assignmentsIn = (inputs: Attribute): Attribute[] =>
  [...entriesOf(inputs.expression)].flatMap(([name, expression]) => {
    const { references, calls } = mentionsIn([{ ...inputs, expression }]);
    const isWrittenOut = references.length + calls.length === 0;
    return name === undefined
      ? []
      : { ...inputs, name, text: '', expression: isWrittenOut ? expression : NOT_EVALUATED };
  });

/** The file that an `include` names, if it is at hand. */
function includedBy({ texts }: Files, { name }: Unit, include: Block): string | undefined {
  const written = attributeOf(include.body, 'path')?.text ?? '';
  const [isSought, sought = UNIT_FILE] = /^find_in_parent_folders\((?:"([^"$]+)")?\)$/.exec(written) ?? [];
  const paths = isSought
    ? Array.from({ length: LEVELS }, (_, up) => joinPaths(name, '../'.repeat(up + 1), sought))
    : [joinPaths(name, /^"([^"$]+)"$/.exec(written)?.[1] ?? '')];
  return paths.find((path) => texts.has(path));
}

/** Whether a file may set a variable: by name, or by inputs or an environment that are not written out. */
const maySet = (text: string, variable: string): boolean =>
  /\benv_vars\b|^\s*inputs\s*=\s*[^\s{]/m.test(text) || (/^\s*inputs\b/m.test(text) && text.includes(variable));

/** What a unit gives its `variables`. One that it may set in a way that we do not follow has no default to trust. */
export function assignmentsOf(files: Files, unit: Unit, variables: string[]): Attribute[] {
  const file = joinPaths(unit.name, UNIT_FILE);
  const text = files.texts.get(file) ?? '';
  const inputs = inputsOf(files, unit);
  const includes = blocksOf(parseFile(file)(text).body, 'include');
  const included = includes.map((include) => files.texts.get(includedBy(files, unit, include) ?? ''));
  const place = inputs?.place ?? includes[0]?.place ?? { file };
  const unrecorded = (name: string): Attribute => ({
    is: 'attribute',
    name,
    expression: NOT_EVALUATED,
    place,
    text: '',
  });
  if (/\benv_vars\b/.test(text)) return variables.map(unrecorded);
  const isInDoubt = (name: string) =>
    maySet(text, name) || included.some((one) => one === undefined || maySet(one, name));
  return [...variables.filter(isInDoubt).map(unrecorded), ...(inputs ? assignmentsIn(inputs) : [])];
}
