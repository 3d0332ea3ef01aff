// Advice points at a line that the user can change: `init` and Terragrunt overwrite what they have downloaded.
import type { Configuration } from '../config/configuration.ts';
import { blockOf, type Address } from '../model/address.ts';
import type { Place } from '../model/place.ts';

export const isOwned = (place?: Place): place is Place =>
  place !== undefined && !/(^|\/)(\.terraform\/modules|\.terragrunt-cache)\//.test(place.file);

/** Where the user has a say in a block. */
export interface Handle {
  place: Place;
  /** Where the block itself is not theirs: the module that they call. Absent for the source of a Terragrunt unit. */
  module?: Address;
  /** The input of that call which feeds the argument, where one stands out. */
  input?: string;
  /** All that the call passes to the argument, or else all that it could pass. */
  inputs?: string[];
  /** Whether they can edit the block itself, as for a `lifecycle`. */
  isDirect: boolean;
}

/**
 * The line that the user owns for an instance, a block or a module call, or for one of its arguments (`count` and
 * `for_each` too): that very line, or else the nearest module call that leads to it, or else the unit's inputs.
 */
export function handleOf(configuration: Configuration, address: Address, argument?: string): Handle | undefined {
  const declaration = configuration.declaration(address);
  const written = declaration?.arguments.get(argument ?? '')?.place ?? declaration?.place;
  if (isOwned(written)) return { place: written, isDirect: true };

  const call = configuration.callsTo(blockOf(address), argument).find(({ place }) => isOwned(place));
  if (!call) return configuration.unitInputs && { place: configuration.unitInputs, isDirect: false };
  const { module, inputs, variables } = call;
  const input = inputs.length === 1 ? inputs[0] : inputs.find(({ name }) => name === argument);
  const names = input ? [input.name] : inputs.length > 0 ? inputs.map(({ name }) => name) : variables;
  return {
    place: input?.place ?? call.place,
    module,
    input: input?.name,
    inputs: names,
    isDirect: module === blockOf(address),
  };
}

/** The first of some places, such as those on a value's way, that the user owns; failing that, see `handleOf`. */
export const ownedLine = (
  configuration: Configuration,
  places: readonly (Place | undefined)[],
  address: Address,
  argument?: string,
): Place | undefined => places.find(isOwned) ?? handleOf(configuration, address, argument)?.place;
