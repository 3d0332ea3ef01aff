// The means to describe plain data field by field. A shape copies only what it lists, and checks it on the way.
import type { IsBare } from '../../model/strings.ts';

export type Shape<T> = (data: T) => T;

/** Data that is not what its shape says, as a stranger's bundle may be. */
export class Misshapen extends Error {
  readonly path: string[] = [];
}

export function checked<T>(data: T, isSound: boolean): T {
  if (isSound) return data;
  throw new Misshapen();
}

function inside<T>(step: string | number, shape: Shape<T>, data: T): T {
  try {
    return shape(data);
  } catch (error) {
    if (error instanceof Misshapen) error.path.unshift(typeof step === 'number' ? `[${step}]` : `.${step}`);
    throw error;
  }
}

export const flag: Shape<boolean> = (data) => checked(data, typeof data === 'boolean');
export const amount: Shape<number> = (data) => checked(data, typeof data === 'number');

export const oneOf =
  <const T extends string>(words: readonly T[]): Shape<T> =>
  (data) =>
    checked(data, words.includes(data));

export const matching =
  <T extends string>(pattern: RegExp): Shape<T> =>
  (data) =>
    checked(data, typeof data === 'string' && pattern.test(data));

export const optional =
  <T>(shape: Shape<T>): Shape<T | undefined> =>
  (data) =>
    data === undefined ? data : shape(data);

export const nullable =
  <T>(shape: Shape<T>): Shape<T | null> =>
  (data) =>
    data === null ? data : shape(data);

export const each =
  <T>(shape: Shape<T>) =>
  (data: readonly T[]): T[] =>
    checked(data, Array.isArray(data)).map((item, index) => inside(index, shape, item));

type ItemOf<T> = T extends readonly (infer Item)[] ? (number extends Item ? never : Item) : T;
/** A string that does not say what it is has no shape. A path, which mixes names and positions, has its own. */
type ShapeOf<T> = [IsBare<ItemOf<T>>] extends [never] ? Shape<T> : never;
export type Fields<T> = { [Key in keyof Required<T>]: ShapeOf<T[Key]> };

/** Every field must be listed, the optional ones too. */
export function fields<T extends object>(shapes: Fields<T>): Shape<T> {
  const entries = Object.entries(shapes) as [keyof T & string, Shape<T[keyof T & string]>][];
  return (data) => {
    checked(data, typeof data === 'object' && data !== null);
    const copy = {} as T;
    for (const [key, shape] of entries) {
      const field = inside(key, shape, data[key]);
      if (field !== undefined) copy[key] = field;
    }
    return copy;
  };
}
