// The narrowest entries of ignore_changes that silence a change, so that the user's other edits still count.
import type { Contrast } from '../../model/finding.ts';
import type { Path } from '../../model/path.ts';
import { distinctTexts, listed, say, type Text } from '../../model/text.ts';
import { string } from '../../model/value.ts';
import { differences } from '../../values/differences.ts';

/** Without a schema, only a name tells a map, whose keys can be listed, from a set or an object. */
const MAP = /^(?:tags|labels|annotations|(?:binary_)?data|subkeys|triggers|keepers)$/;
const MOST_ENTRIES = 3;

/** Kubernetes resources have one `metadata` block, in a list. */
const argumentIn = (path: Path): Path => path.slice(0, path[0] === 'metadata' && path[1] === 0 ? 3 : 1);

/** Terraform passes over a map's key that is written with a dot. */
function entryOf(path: Path): Text {
  const argument = argumentIn(path);
  const key = MAP.test(String(argument.at(-1))) ? path[argument.length] : undefined;
  return typeof key === 'string' ? say`${{ path: argument }}[${{ value: string(key) }}]` : say`${{ path: argument }}`;
}

/** Undefined where the values do not narrow it. */
export function entriesToIgnore(values: readonly Contrast[]): Text | undefined {
  const paths = values.flatMap(({ path, from, to }) =>
    differences(from.value, to.value, undefined, path).map((part) => part.path),
  );
  const entries = distinctTexts(paths.map(entryOf));
  const isNarrower = paths.every((path) => path.length > (path[1] === 0 ? 2 : 1));
  return entries.length > 0 && entries.length <= MOST_ENTRIES && isNarrower ? listed(entries) : undefined;
}
