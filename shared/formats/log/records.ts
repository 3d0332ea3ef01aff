// A log as the explorer lists it.
import { ADDRESS_PATTERN, type Address } from '../../model/address.ts';
import type { LogRecord } from '../../model/log.ts';
import { normalAddress } from '../identity.ts';
import { Sorter, type Sorted } from '../sorter.ts';
import type { Entry } from './entry.ts';
import { Exchanges, type Call, type Part } from './exchanges.ts';
import { vertexOf } from './vertex.ts';

/** The messages that name their instance in full. A provider's never do. */
const SUBJECT = new RegExp(
  String.raw`(?:^(?=\S[^\n]{0,999}: applying the planned)|Starting apply for |(?:new value|invalid plan|state object|[wW]orkingState) for |far during apply, |expanding the plan for |applying changes to |Re-validating config for "|eval tree: )(?!(?:module|var|local|output|provider|meta|root)\.[\w-]+(?:$|[ ,:"]))(${ADDRESS_PATTERN})(?=$|[\s,:"])`,
  'u',
);

/** The instance that a request was made for. It is asked again with each part of the response. */
type Requester = (call: Call) => Address | undefined;

export async function* logRecords(
  chunks: AsyncIterable<string>,
  file: string,
  requester?: Requester,
): AsyncIterable<LogRecord[]> {
  const sorter = new Sorter();
  let exchanges = new Exchanges(file);
  let later: LogRecord[] = [];

  function recordOf(entry: Entry): LogRecord {
    if (entry.text.startsWith('CLI args: ')) exchanges = new Exchanges(file);
    const { line, level, time } = entry;
    const part = exchanges.take(entry);
    const resource = part ? requester?.(part.call) : resourceOf(entry);
    return { file, line, level, time, text: textOf(entry), resource, http: part && httpOf(part) };
  }

  /** Console lines wait for the records that the sorter holds back, so that all come in order. */
  function recordsOf({ entries, messages, others }: Sorted, upTo: number): LogRecord[] {
    const printed = [...others, ...messages.map(({ line, json }) => ({ line, text: JSON.stringify(json) }))];
    const records = later
      .concat(
        entries.map(recordOf),
        printed.flatMap(({ line, text }) => (text.trim() ? [{ file, line, level: 'info', text }] : [])),
      )
      .sort((first, second) => first.line - second.line);
    later = records.filter(({ line }) => line >= upTo);
    return records.slice(0, records.length - later.length);
  }

  for await (const chunk of chunks) yield recordsOf(sorter.push(chunk), sorter.firstHeld);
  yield recordsOf(sorter.end(), Infinity);
}

const httpOf = ({ role, call, status, throttled, guess }: Part): LogRecord['http'] => ({
  role,
  exchange: call.exchange.place.line ?? 0,
  operation: call.exchange.operation,
  status,
  retry: (role === 'request' && call.retry) || undefined,
  throttled: throttled || undefined,
  guess: guess || undefined,
});

function textOf({ text, plugin, fields = {} }: Entry): string {
  const pairs = Object.entries(fields).flatMap(([key, value]) =>
    key.startsWith('@') ? [] : ` ${key}=${JSON.stringify(value)}`,
  );
  return `${plugin ? `${plugin}: ` : ''}${text}${pairs.join('')}`;
}

function resourceOf({ text, plugin }: Entry): Address | undefined {
  if (plugin) return undefined;
  const address = vertexOf(text)?.address ?? SUBJECT.exec(text.slice(0, 2000))?.[1];
  return address && normalAddress(address);
}
