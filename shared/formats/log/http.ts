// Providers' HTTP traffic: dumps of the wire format, and records with fields.
import { fieldOf, type Entry } from './entry.ts';

export interface Traffic {
  role: 'request' | 'response';
  /** The same for a request and its response, and as rare as the log allows. */
  channel: string;
  operation: string;
  /** The path and query of a request's URL. */
  target: string;
  body: string;
  status?: number;
  /** The client says that it is not the first attempt. */
  retry: boolean;
}

const STRUCTURED =
  /^(?:(HTTP Request Sent|Sending HTTP Request|Sending request)|HTTP Response Received|Received HTTP Response)\b/;
const DUMP = /^(?:([A-Z]{3,7} \S+) HTTP\/[\d.]+|HTTP\/[\d.]+ (\d{3}))/m;
const TIMESTAMP = /: timestamp=\S{1,40}$/;
const AWS_OPERATION = /^\[aws-sdk-go\] DEBUG: Re(?:quest|sponse) (\S[^\n]{0,100}?) Details:/;
/** The AWS SDKs' header, and OpenTelemetry's field. */
const RETRY =
  /amz[-_]sdk[-_]request\W{1,3}(?:ttl=\w{1,20}; )?attempt=(?!1\b)\d|http\.(?:request\.)?resend_count=[1-9]/i;
/** Several APIs throttle with 400, 403 or 503 and say so only in the body. */
const THROTTLED = /Throttl|TooManyRequests|SlowDown|RequestLimitExceeded|ThroughputExceeded|rate ?limit|Rate exceeded/i;

export const isThrottled = (status = 0, body: string): boolean =>
  status === 429 || (status >= 400 && THROTTLED.test(body));

/** The older AWS provider logs a response's body as a record of its own. */
export function lateBodyOf({ text }: Entry): string | undefined {
  const prefix = /^\[aws-sdk-go\](?! (?:DEBUG|ERROR):)/.exec(text)?.[0];
  return prefix && text.slice(prefix.length).replace(TIMESTAMP, '').trim();
}

export function trafficOf(entry: Entry): Traffic | undefined {
  const structured = STRUCTURED.exec(entry.text);
  if (structured) return fromFields(entry, structured[1] ? 'request' : 'response');
  return entry.text.includes('HTTP/') ? fromDump(entry) : undefined;
}

function fromFields(entry: Entry, role: Traffic['role']): Traffic | undefined {
  const field = (...keys: string[]) => keys.map((key) => fieldOf(entry, key)).find((value) => value !== undefined);
  const [service, call] = [field('aws.service', 'rpc.service'), field('aws.operation', 'rpc.method')];
  const named = service && call ? `${service}/${call}` : undefined;
  const method = field('http.method', 'tf_http_req_method', 'method');
  if (role === 'request' && !named && !method) return undefined;
  const url = field('tf_http_req_uri', 'path', 'http.url') ?? '';
  return {
    role,
    channel: field('tf_http_trans_id') ?? `${field('tf_req_id') ?? entry.plugin} ${named}`,
    operation: named ?? `${method} ${url}`,
    target: url.replace(/^\w+:\/\/[^/]*/, ''),
    retry:
      role === 'request' && RETRY.test(entry.fields ? JSON.stringify(entry.fields).replaceAll('":', '=') : entry.text),
    body: field(`http.${role}.body`, 'tf_http_req_body', 'tf_http_res_body', 'data') ?? '',
    status: Number(field('http.status_code', 'tf_http_res_status_code')) || undefined,
  };
}

function fromDump({ text, plugin }: Entry): Traffic | undefined {
  const dump = DUMP.exec(text);
  if (!dump) return undefined;
  const [, request, status] = dump;
  const named = AWS_OPERATION.exec(text)?.[1];
  const message = text
    .slice(dump.index)
    .replace(TIMESTAMP, '')
    .replace(/\n-{53}\n?$/, '');
  const blank = /\n\r?\n/.exec(message);
  return {
    role: request ? 'request' : 'response',
    channel: `${plugin} ${named}`,
    operation: named ?? request ?? '',
    target: request?.replace(/^\S+ /, '') ?? '',
    retry: RETRY.test(message.slice(0, blank?.index)),
    body: blank ? message.slice(blank.index).trim() : '',
    status: status ? Number(status) : undefined,
  };
}
