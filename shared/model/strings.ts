// Every string that may leave the engine says what it is, since that decides who may see it; see redact/disclose.ts.
declare const IS: unique symbol;

/** Any string may become one, but no kind passes for another. */
export type Classified<Kind extends string> = string & { readonly [IS]?: Kind };
export type IsBare<T> = T extends string ? (string extends T ? (typeof IS extends keyof T ? never : T) : never) : never;

/** Of a type, block, attribute, variable, local, module, function or provider. Never an instance's or a map's key. */
export type Name = Classified<'name'>;
export type Version = Classified<'version'>;
/** Relative to what the user opened, with forward slashes. */
export type File = Classified<'file'>;
/** HCL, as it was written. */
export type Code = Classified<'code'>;
/** Text that is not ours: an error, a log line, a key, a workspace. */
export type Foreign = Classified<'foreign'>;
/** A hash of addresses, which would confirm a guess at them. */
export type Id = Classified<'id'>;
/** ISO 8601. */
export type Time = Classified<'time'>;
/** A page on GitHub, from our own tables. */
export type Url = Classified<'url'>;

/** The number of a run among those in its evidence. */
export type Ordinal = Classified<'ordinal'>;
