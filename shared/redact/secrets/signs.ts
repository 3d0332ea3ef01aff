import { type Address, blockOf } from '../../model/address.ts';
import type { Step } from '../../model/path.ts';
import { child, type Value } from '../../model/value.ts';

/** A reason to take the values at some position for secrets. */
export interface Sign {
  reason: string;
  /** Whether this value is one. */
  holds(text: string): boolean;
  /** It stands even if the same text is another resource's identifier. */
  firm?: boolean;
  /** It says nothing about the members of an object. */
  shallow?: boolean;
  /** It covers every member, whatever its name. */
  total?: boolean;
}

export const MARKED: Sign = { reason: 'marked sensitive', holds: (text) => text !== '', total: true };
/** Null in every plan and state, so nothing marks it. Providers name such arguments alike. */
export const WRITE_ONLY: Sign = { ...MARKED, reason: 'given to a write-only argument', firm: true };
export const isWriteOnly = (name: string): boolean => name.endsWith('_wo');
export const ACCOUNT = 'cloud account id';

/** The source of a regular expression: every telling name contains one of these, in any case. */
export const STEMS =
  'pass|pw|secret|token|cred|key|licen[sc]e|jwt|hmac|pepper|activation|_pat(?![a-z])|auth|cookie|psk|salt|dsn|connection_?string|webhook|kube_?config|account|owner|tenant|subscription|_wo(?![a-z])';
const STEM = new RegExp(STEMS, 'i');

const SECRET_WORD =
  /(?:password|passwd|passphrase|passcode|secret|token|credential|apikey)s?(?:_|$)|(?:^|_)(?:(?:db|require)?pass|pwd?|creds|psk|dsn|authorization|connection_?string|kube_?config)(?:_raw)?$|private_?key/;
const KEY_WORD = /[a-z]_?keys?(?:_(?:pem|data|base64|b64|material|value))?$/;
const FAINT_WORD = /^keys?$|(?:^|_)(?:auth|salt|cookie|secret_id|webhook(?:_ur[il])?)$/;
/** Anywhere in a name, as in `api_key_old`. */
const STRAY_WORD = /(?:^|_)(?:keys?|pass|pwd?|pat|jwt|hmac|pepper|licen[sc]e|activation)(?:_|$)/;
const ACCOUNT_WORD = /(?:^|_)(?:account|owner|tenant|subscription)(?:_?ids?|_number|s)?$/;

/** Last words of names that describe a secret and are none: `password_length`, `secret_arn`. */
const DESCRIPTION =
  /(?:^|_)(?:(?:id|arn|name|type|kind|version|stage|path|file|ur[il]|endpoint|length|size|count|ttl|day|hour|minute|second|duration|validity|unit|time|date|format|algorithm|mode|method|prefix|scope|ref|tag|label|region|port|host|period|use)s?|description|polic(?:y|ies)|status|enabled|required|at|from|username|user|namespace)$/;
/** Keys that select or sort, and tokens that only tell requests apart. */
const NO_SECRET =
  /(?:^|_)(?:(?:hash|range|sort|partition|row|index|public|tag|label|s3|object|bucket|cache|state|topology|foreign|kms|parameter|sub)_?keys?|(?:next|page|continuation|idempotency|creation|change|lock|http)_tokens?)$/;

/** Values that only point at something, or switch it. */
const POINTER = /^(?:arn:\S+|alias\/\S+|\/subscriptions\/\S+|projects\/\S+|true|false|null|NONE|AWS_IAM|)$/;
const FILE_PATH = /^[\w~./-]*\w\.(?:[a-z]{2,5}|tfstate)$/;
const ACCOUNT_ID = /^(?:\d{12}|[\da-f]{32}|[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})$/i;

/** Unlike a name, a version or a path: it mixes cases and digits, or has a long run of letters and digits. */
export const looksRandom = (text: string): boolean =>
  !FILE_PATH.test(text) &&
  !POINTER.test(text) &&
  /\d/.test(text) &&
  ((/[a-z]/.test(text) && /[A-Z]/.test(text)) || /[a-z\d]{16}/i.test(text));

const wordsOf = (name: string): string =>
  name
    .replace(/([a-z\d])([A-Z])/g, '$1_$2')
    .toLowerCase()
    .replace(/[^a-z\d]+/g, '_')
    .replace(/_?\d{1,3}$/, '');

export const describes = (name: string): boolean => DESCRIPTION.test(wordsOf(name));

/** What a name says about its value, in any style: `db_password`, `MasterUserPassword`, `X-Api-Key`. */
export function signOf(name: string): Sign | undefined {
  if (!STEM.test(name)) return undefined;
  const words = wordsOf(name);
  const reason = `named ${/[\w-]*$/.exec(name.slice(-60))?.[0]}`;
  if (isWriteOnly(name)) return WRITE_ONLY;
  if (ACCOUNT_WORD.test(words))
    return { reason: ACCOUNT, holds: (text) => ACCOUNT_ID.test(text), firm: true, shallow: true };
  if (FAINT_WORD.test(words)) return { reason, holds: looksRandom, shallow: true };
  if (DESCRIPTION.test(words) || NO_SECRET.test(words)) return undefined;
  if (SECRET_WORD.test(words)) return { reason, holds: (text) => !POINTER.test(text), firm: true };
  if (KEY_WORD.test(words)) return { reason, holds: (text) => !POINTER.test(text) && !FILE_PATH.test(text) };
  // Longer than a licence's name, such as `BSD-3-Clause`.
  const holds = (text: string) => text.length > 12 && looksRandom(text);
  return STRAY_WORD.test(words) ? { reason, holds, shallow: true } : undefined;
}

/** Members that hold whatever their object is about. */
const PAYLOAD =
  /^(?:(?:header_|parameter_?)?values?|data|data_json|string_data|binary_data|result|content|plaintext|input|output)$/i;
const LABELS = ['name', 'Name', 'key', 'Key', 'header_name', 'parameter_key', 'ParameterKey'];
const ENCRYPTED: Sign = { ...MARKED, reason: 'stored as a SecureString' };

function textAt(value: Value, name: string): string {
  const member = child(value, name);
  return member?.kind === 'string' ? member.value : '';
}

/**
 * The sign of one member or item: its own name's, that of its label (`{ name = "DB_PASSWORD", value = … }`, or a
 * `random_password`'s `result`), or the one handed down. `owner` is given when `parent` is a whole instance.
 */
export function signWithin(parent: Value, step: Step, above?: Sign, owner?: Address): Sign | undefined {
  if (above?.total || typeof step === 'number') return above;
  const own = signOf(step);
  if (own && !(own.shallow && above)) return own;
  if (PAYLOAD.test(step)) {
    const labels = [
      ...LABELS.map((name) => textAt(parent, name)),
      ...(owner ? blockOf(owner).split('.').slice(-2) : []),
    ];
    const labelled = labels.map(signOf).find((sign) => sign && !sign.shallow);
    if (labelled) return labelled;
    if (textAt(parent, 'type') === 'SecureString') return ENCRYPTED;
  }
  return above && !above.shallow && !describes(step) ? (own ?? above) : undefined;
}
