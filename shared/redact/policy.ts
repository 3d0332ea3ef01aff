import type { Address } from '../model/address.ts';
import type { Contrast } from '../model/finding.ts';
import type { Path } from '../model/path.ts';
import type { Code, File, Foreign, Id, Name } from '../model/strings.ts';
import type { Value } from '../model/value.ts';

/** Where a value stands: in an instance, or under the name of an output or a variable. */
export interface Position {
  resource?: Address | null;
  path: Path;
}

/** What one audience gets to see of each kind of the user's text. Our own words never pass through it. */
export interface Policy {
  name(name: Name): Name;
  /** Of an instance or a module instance, and the like. */
  key(key: Foreign): Foreign;
  /** With a resource, it starts at an attribute of that. */
  path(path: Path, resource?: Address | null): Path;
  file(file: File): File;
  /** Without a file, it is an expression or a few lines. */
  code(code: Code, file?: File): Code;
  foreign(text: Foreign): Foreign;
  note(text: string): string;
  id(id: Id): Id;
  value(value: Value, at: Position): Value;
  /** The last word on two values that were disclosed one by one. */
  contrast?(disclosed: Contrast, original: Contrast): Contrast;
}

const same = <T>(data: T): T => data;

export const AS_IT_IS: Policy = {
  name: same,
  key: same,
  path: same,
  file: same,
  code: same,
  foreign: same,
  note: same,
  id: same,
  value: same,
};
