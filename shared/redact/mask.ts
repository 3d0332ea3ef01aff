import type { Address } from '../model/address.ts';
import type { Masked } from '../model/analysis.ts';
import type { Path } from '../model/path.ts';
import type { Value } from '../model/value.ts';
import type { Discloser } from './disclose.ts';
import type { Policy } from './policy.ts';

export interface MaskOptions {
  /** Keys the placeholders, so that they cannot be guessed: the installation's key, or a random one. */
  key: Uint8Array;
  /** The user's home directory. */
  home?: string;
  /** Further strings to mask everywhere. */
  also?: string[];
  /** Placeholders that the user called false alarms. */
  except?: string[];
}

/** Equal secrets get equal placeholders, and every masked value comes back marked sensitive. */
export interface Mask extends Discloser {
  policy: Policy;
  /** Keeps the number of lines, so that places stay true. */
  text(text: string): string;
  /** A value at a path of an instance, or under a variable's name. */
  value(path: Path, value: Value, resource?: Address): Value;

  /** What has been replaced so far. */
  masked(): Masked[];
  /** Those, and the secrets that nothing has shown yet. */
  recognised(): Masked[];
}
