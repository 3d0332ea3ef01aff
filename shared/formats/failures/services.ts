// The errors that providers pass on from their services, known by the codes and phrases that those share.
import type { Failure } from '../../model/failure.ts';
import { parseProvider } from '../../model/tool.ts';
import { DURATION, secondsOf } from '../go/duration.ts';
import { captured, type Message, type Rule } from './rule.ts';

const readExists = ({ text }: Message): Failure => ({
  is: 'exists',
  id: captured(text, /with the ID "([^"]+)" already exists/i, /The resource '([^']+)' already exists/),
  name: captured(
    text,
    /creating [\w /-]{1,60} \(([^()]+)\)/i,
    /["'`]([^\s"'`]+)["'`] (?:already exists|is already)/,
    /(?:name|named|called) ["'`]?([^\s"'`]+)["'`]? already/,
    /creating [\w /-]{1,60} "([^"]+)"/i,
  ),
});

function readCredentials({ text }: Message): Failure {
  const name = captured(text, /configuring (?:the )?(?:Terraform )?(\w+) Provider/i);
  return {
    is: 'credentials',
    expired: /expired|invalid_rapt|reauth/i.test(text),
    provider: name ? parseProvider(name.toLowerCase()) : undefined,
  };
}

function readTimeout({ text }: Message): Failure {
  const limit = captured(text, new RegExp(`(?:timeout:|timed out after) (${DURATION})`));
  return { is: 'timeout', seconds: limit ? secondsOf(limit) : undefined };
}

const readRejected = ({ text }: Message): Failure => ({
  is: 'rejected',
  argument: captured(
    text,
    /^expected (?:length of |type of )?"?([\w.]+)"? to /,
    /^"([\w.]+)"(?::| \(| must| cannot| doesn't| isn't)/,
    /^invalid value for "?([\w.]+)/i,
    /Attribute ([\w.[\]]+) (?:value|string|list|set|must)/,
    /(?:Value .{0,200}? at|Invalid value for field|for parameter) '?([\w.]+)/,
  ),
});

const status = (...codes: number[]) =>
  String.raw`(?:status ?(?:code)?|Error|Code|HTTP|returned)[:= ]{1,3}(?:${codes.join('|')})\b`;
const anyOf = (...phrases: string[]) => new RegExp(phrases.join('|'), 'i');

/** The more telling words come first: one message often has several. */
export const SERVICES: Rule[] = [
  [
    anyOf(
      'ExpiredToken|InvalidClientTokenId|UnrecognizedClient|SignatureDoesNotMatch|AuthFailure|NoCredentialProviders',
      'no valid credential|validating provider credentials|could not find default credentials|invalid_grant|invalid_client',
      'Bad credentials|failed to refresh cached|token (?:has |is )?expired|az login|AADSTS\\d|authentication failed',
      'Unauthorized\\b|Unauthenticated|invalid (?:api |access )?token',
      status(401),
    ),
    readCredentials,
  ],
  [
    anyOf(
      'already ?exists?|AlreadyOwnedByYou|\\.Duplicate\\b|Duplicate[A-Z]\\w+:|already been taken',
      'cannot re-use a name that is still in use|path is already in use',
    ),
    readExists,
  ],
  [
    anyOf('Throttl|Rate ?(?:limit|exceeded)|RequestLimitExceeded|Too ?Many ?Requests', status(429)),
    { is: 'throttled' },
  ],
  [anyOf('LimitExceeded|Quota.{0,80}exceeded|exceed.{0,80}quota|Insufficient\\w*Capacity'), { is: 'quota' }],
  [
    anyOf(
      'AccessDenied|UnauthorizedOperation|AuthorizationFailed|not authorized to|permission.{0,80}denied|forbidden',
      status(403),
    ),
    ({ text }) => ({
      is: 'denied',
      action: captured(text, /to perform:? (?:action )?'?([\w:./-]*\w)/, /(?:Permission|Required) ['"]([\w.]+)['"]/),
    }),
  ],
  [
    anyOf(
      'NotEmpty|is not empty|DependencyViolation|DeleteConflict|InUse|(?:is|still|currently) (?:in use|being used)',
      'has dependen|objects depend on it|deletion.?protection',
    ),
    { is: 'in-use' },
  ],
  [
    anyOf('connection (?:refused|reset)|no such host|dial tcp|TLS handshake|x509: |network is unreachable'),
    { is: 'network' },
  ],
  [anyOf('timeout while waiting|deadline exceeded|timed out|timeout (?:waiting|exceeded)'), readTimeout],
  [anyOf('context cancel+ed'), { is: 'interrupt' }],
  [anyOf('NotFound|NoSuch[A-Z]|not found|does not exist|couldn.t find', status(404)), { is: 'not-found' }],
  [
    anyOf(
      '^expected .{1,100} to |^"[\\w.]+"[: ]|^invalid |^Conflicting configuration arguments',
      'Validation(?:Exception|Error)|Invalid\\w*(?:Parameter|Argument|Input|Request|Value)|Malformed|Bad ?Request| is invalid',
      status(400, 422),
    ),
    readRejected,
  ],
];
