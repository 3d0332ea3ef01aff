import type { Exchange } from '../../model/log.ts';
import { detached, fieldOf, type Entry } from './entry.ts';
import { lateBodyOf, trafficOf } from './http.ts';

const LONGEST_BODY = 16_384;
/** Some providers log no responses, so their requests would wait for ever. */
const MOST_WAITING = 1000;

/** Pairs requests with their responses, in order where the log gives no ids. */
export class Exchanges {
  #waiting: { channel: string; exchange: Exchange }[] = [];
  #lackingBody: Exchange[] = [];

  constructor(readonly file: string) {}

  /** The exchange that the record is a part of. */
  take(entry: Entry): { role: 'request' | 'response'; exchange: Exchange } | undefined {
    const lateBody = lateBodyOf(entry);
    if (lateBody !== undefined) return this.#addBody(lateBody);
    const traffic = trafficOf(entry);
    if (!traffic) return undefined;
    const { role, channel, operation, body, status } = traffic;
    if (role === 'request') {
      const resourceType = fieldOf(entry, 'tf_resource_type');
      const place = { file: this.file, line: entry.line };
      const waiting = detached({ channel, exchange: { place, operation, resourceType, sent: shorten(body) } });
      if (this.#waiting.push(waiting) > MOST_WAITING) this.#waiting.shift();
      return { role, exchange: waiting.exchange };
    }
    const [answered, ...rivals] = this.#waiting.filter((request) => request.channel === channel);
    if (!answered) return undefined;
    this.#waiting.splice(this.#waiting.indexOf(answered), 1);
    if (rivals.length > 0) for (const { exchange } of [answered, ...rivals]) exchange.uncertain = true;
    const exchange = Object.assign(answered.exchange, { status, received: detached(shorten(body)) });
    if (!body && entry.text.startsWith('[aws-sdk-go]') && this.#lackingBody.push(exchange) > MOST_WAITING)
      this.#lackingBody.shift();
    return { role, exchange };
  }

  #addBody(body: string) {
    if (this.#lackingBody.length > 1) for (const exchange of this.#lackingBody) exchange.uncertain = true;
    const exchange = this.#lackingBody.shift();
    if (exchange) exchange.received = detached(shorten(body));
    return exchange && { role: 'response' as const, exchange };
  }
}

const shorten = (body: string): string => (body.length > LONGEST_BODY ? `${body.slice(0, LONGEST_BODY)}…` : body);
