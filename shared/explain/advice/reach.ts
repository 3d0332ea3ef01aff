// How the user gets at a block that `init` or Terragrunt downloaded, and would overwrite.
import type { Configuration } from '../../config/configuration.ts';
import { directoryOf } from '../../config/modules/files.ts';
import { blockOf, type Address } from '../../model/address.ts';
import type { Place } from '../../model/place.ts';
import { addressed, listed, named, say, type Text } from '../../model/text.ts';
import { handleOf, isOwned, type Handle } from '../../trace/owned.ts';

const KEY = /(?:"([^"\n]+)"|(?<![\w.-])([\w-]+)) *[=:](?!=)/g;

export const at = (place?: Place): Text => (place ? say` at ${{ place }}` : say``);

const downloaded = ({ module }: Handle): Text =>
  module ? say`${addressed(module)}, which is downloaded` : say`the unit's source, which is downloaded`;

/** For what no input can change. */
export const onlyItsAuthors = (handle: Handle): Text =>
  say`inside ${downloaded(handle)} (see ${{ place: handle.place }}), so changing it takes its authors, or a copy of your own`;

/** A sentence on where to set an argument; undefined where its own line will do. */
export function reachOf(configuration: Configuration, resource: Address, argument?: string): Text | undefined {
  const handle = handleOf(configuration, resource, argument);
  if (!handle || handle.isDirect) return undefined;
  const { place, module, inputs = [] } = handle;
  if (module && inputs.length === 0) return say`That argument is ${onlyItsAuthors(handle)}.`;
  const means = module
    ? say`its ${inputs.length > 1 ? 'inputs' : 'input'} ${listed(inputs.map(named))}`
    : say`the inputs`;
  return say`The block is inside ${downloaded(handle)}, so do that through ${means}${at(place)}.`;
}

/** The `depends_on` entries that hold a block back, of those that the user owns: its own, and those of the calls above. */
export function dependsOnLines(configuration: Configuration, resource: Address): Text[] {
  const own = { module: blockOf(resource), dependsOn: configuration.declaration(resource)?.dependsOnPlace };
  return [own, ...configuration.callsTo(blockOf(resource))].flatMap(({ module, dependsOn }) =>
    isOwned(dependsOn) ? [say`${addressed(module)}${at(dependsOn)}`] : [],
  );
}

/** Whether the downloaded module around a block writes a key of a map itself, so that no input can take it away. */
export function spellsOut(configuration: Configuration, resource: Address, key: string): boolean {
  const place = configuration.declaration(resource)?.place;
  const directory = directoryOf(place?.file ?? '');
  const assignsKey = (text: string) => [...text.matchAll(KEY)].some(([, quoted, bare]) => (quoted ?? bare) === key);
  return (
    place !== undefined &&
    !isOwned(place) &&
    [...configuration.texts].some(([path, text]) => directoryOf(path) === directory && assignsKey(text))
  );
}
