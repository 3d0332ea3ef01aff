import type { Place } from '../../model/place.ts';
import { sequence, string, type Value } from '../../model/value.ts';
import { compute, invalid } from '../evaluate/compute.ts';
import { asText } from '../evaluate/primitives.ts';
import type { Scope } from '../evaluate/scope.ts';
import type { Term } from '../evaluate/term.ts';

export interface CallSite {
  name: string;
  place: Place;
  scope: Scope;
}

/** A function of the language. It may throw `Invalid` and `Unsupported`. */
export type Builtin = (terms: Term[], site: CallSite) => Term;
export type Family = Record<string, Builtin>;

/** Calls `run` unless there are fewer arguments than it has parameters without defaults. */
const applied = <T, R>(run: (...list: T[]) => R, list: T[]): R => (list.length < run.length ? invalid() : run(...list));

/** A function whose result comes from all of its arguments, and that needs them wholly known. */
export const computing =
  (run: (...values: Value[]) => Value): Builtin =>
  (terms) =>
    compute(terms, (values) => applied(run, values));

/** A computing function from strings to a string. */
export const textual = (run: (...texts: string[]) => string): Builtin =>
  computing((...values) => string(applied(run, values.map(asText))));

/** A function that moves its arguments' leaves, each with its own provenance. */
export const structural =
  (run: (...terms: Term[]) => Term): Builtin =>
  (terms) =>
    applied(run, terms);

export const textList = (texts: string[]): Value => sequence(texts.map(string), 'list');
