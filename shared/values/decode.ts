// What people keep inside strings.
import { CORE_SCHEMA, load } from 'js-yaml';
import { embeddedJson, fromJson } from '../model/json.ts';
import { string, type Value } from '../model/value.ts';

/** Lines that begin as a mapping or a list does. Scripts and prose would parse too, as one long string. */
const YAML = /^(?:\s*(?:#.*|---)\n)*\s*(?:- |"?[\w./-]+"?:\s)/;
/** An alias can stand for far more than its text. */
const ALIAS = /(?:^|[\s,[])\*\w/;
const BASE64 = /^(?:[A-Za-z\d+/]{4}){4,}(?:[A-Za-z\d+/]{2}==|[A-Za-z\d+/]{3}=)?$/;
const LONGEST = 1_000_000;

/** The structure inside a string that holds JSON or YAML. */
export function structureOf(value: Value): Value | undefined {
  const json = embeddedJson(value);
  if (json) return json.kind === 'string' ? undefined : json;
  const text = value.kind === 'unrecorded' ? value.shown : value;
  if (text?.kind !== 'string' || text.value.length > LONGEST) return undefined;
  if (!text.value.includes('\n') || !YAML.test(text.value) || ALIAS.test(text.value)) return undefined;
  try {
    const parsed = fromJson(load(text.value, { schema: CORE_SCHEMA }));
    return parsed.kind === 'object' || parsed.kind === 'sequence' ? parsed : undefined;
  } catch {
    return undefined;
  }
}

/** The text inside a string of base64, such as user data. */
export function textInBase64(value: Value): Value | undefined {
  if (value.kind !== 'string' || value.value.length > LONGEST || !BASE64.test(value.value)) return undefined;
  const text = new TextDecoder().decode(Uint8Array.from(atob(value.value), (char) => char.charCodeAt(0)));
  return /[^\P{Cc}\n\r\t]|\ufffd/u.test(text) ? undefined : string(text);
}
