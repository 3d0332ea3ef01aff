// Files are trimmed and edited by hand, so any member of parsed JSON may be missing or of another type.
import { checkDepth, isJsonObject, parseJson } from '../model/json.ts';

export type Json = Record<string, unknown>;

export const asObject = (json: unknown): Json => (isJsonObject(json) ? json : {});
export const asArray = (json: unknown): unknown[] => (Array.isArray(json) ? json : []);
export const asString = (json: unknown): string | undefined => (typeof json === 'string' ? json : undefined);
export const asNumber = (json: unknown): number | undefined => (typeof json === 'number' ? json : undefined);

export const asKey = (json: unknown): string | number | undefined => asString(json) ?? asNumber(json);
export const objectsIn = (json: unknown): Json[] => asArray(json).filter(isJsonObject);
export const stringsIn = (json: unknown): string[] => asArray(json).filter((item) => typeof item === 'string');
export const entriesIn = (json: unknown): [string, Json][] =>
  Object.entries(asObject(json)).map(([key, member]) => [key, asObject(member)]);

/** Its depth is checked at once, so that decoding a part of it later cannot fail. */
export function parseDocument(text: string): unknown {
  const json = parseJson(text);
  checkNesting(json, 0);
  return json;
}

/** Undefined for bad syntax. */
export function tryParse(text: string): unknown {
  try {
    return parseDocument(text);
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}

function checkNesting(json: unknown, depth: number): void {
  if (typeof json !== 'object' || json === null) return;
  checkDepth(depth);
  if (Array.isArray(json)) for (const item of json) checkNesting(item, depth + 1);
  else for (const key in json) checkNesting((json as Json)[key], depth + 1);
}
