import type { Exchange } from '../../model/log.ts';
import { clip } from '../../model/words.ts';
import { detached, fieldOf, type Entry } from './entry.ts';
import { isThrottled, lateBodyOf, trafficOf, type Traffic } from './http.ts';
import { answeredBy, mayBeAnsweredBy } from './pairing.ts';

const LONGEST_BODY = 16_384;
/** Some providers log no responses, so their requests would wait for ever. */
const MOST_WAITING = 1000;
/** A body follows its head at once. One that so many other records have overtaken was lost. */
const LATEST_BODY = 30;

/** An exchange, with what else the log says of its request. */
export interface Call extends Pick<Traffic, 'channel' | 'target'> {
  exchange: Exchange;
  /** The name of the provider that made it. */
  provider?: string;
  /** Shared by all the requests of one call from Terraform to the provider. */
  rpc?: string;
  retry: boolean;
  /** Its response may have gone to a rival. */
  doubted?: boolean;
  /** Its body came after a head that had gone to this rival, who is therefore owed the next. */
  owes?: Call;
}

/** One record's share in an exchange. */
export interface Part {
  role: Traffic['role'];
  call: Call;
  status?: number;
  throttled?: boolean;
  /** Several like requests were open, and nothing in this record tells which it answers. */
  guess?: boolean;
}

const repeatOf = ({ exchange, target }: Call) => `${exchange.operation} ${target} ${exchange.sent}`;

/** Pairs requests with their responses: by id, else by content, else in order. */
export class Exchanges {
  #waiting: Call[] = [];
  #lackingBody: { call: Call; status?: number; at: number }[] = [];
  /** The requests that were last refused in a way that clients retry. */
  readonly #refused = new Set<string>();
  #records = 0;

  constructor(readonly file: string) {}

  take(entry: Entry): Part | undefined {
    const lateBody = lateBodyOf(entry);
    if (lateBody !== undefined) return this.#takeBody(lateBody);
    const traffic = trafficOf(entry);
    if (!traffic) return undefined;
    this.#records++;
    return traffic.role === 'request' ? this.#takeRequest(entry, traffic) : this.#takeResponse(entry, traffic);
  }

  #takeRequest(entry: Entry, { channel, operation, target, body, retry }: Traffic): Part {
    const [resourceType, rpc] = [fieldOf(entry, 'tf_resource_type'), fieldOf(entry, 'tf_req_id')];
    const exchange = { place: { file: this.file, line: entry.line }, operation, resourceType, sent: shorten(body) };
    const provider = entry.plugin?.replace(/_v?\d.*|\.exe$/, '');
    const call: Call = detached({ channel, target, provider, rpc, retry, exchange });
    if (this.#refused.size > 0 && this.#refused.delete(repeatOf(call))) call.retry = true;
    if (this.#waiting.push(call) > MOST_WAITING) this.#waiting.shift();
    return { role: 'request', call };
  }

  #takeResponse({ text }: Entry, { channel, body, status }: Traffic): Part | undefined {
    const rivals = this.#waiting.filter((call) => call.channel === channel);
    const matched = rivals.length > 1 ? answeredBy(rivals, body) : undefined;
    const call = matched ?? rivals[0];
    if (!call) return undefined;
    this.#waiting.splice(this.#waiting.indexOf(call), 1);
    if (rivals.length > 1) doubt(rivals, !matched);
    const guess = !matched && call.doubted;
    if (body || !text.startsWith('[aws-sdk-go]')) return this.#answer(call, status, body, guess);
    if (!call.owes) Object.assign(call.exchange, { status, received: '' });
    this.#lackingBody.push({ call: call.owes ?? call, status, at: this.#records });
    return { role: 'response', call, status, guess };
  }

  #takeBody(body: string): Part | undefined {
    const heads = (this.#lackingBody = this.#lackingBody.filter(({ at }) => at > this.#records - LATEST_BODY));
    const headed = heads.map(({ call }) => call);
    const passedOver = this.#waiting.filter(
      ({ channel, doubted, owes }) => doubted && !owes && headed.some((call) => call.channel === channel),
    );
    const matched = answeredBy([...headed, ...passedOver], body);
    const likeliest = matched ?? mayBeAnsweredBy(headed, body)[0];
    const head =
      heads.find(({ call }) => call === likeliest) ??
      heads.find(({ call }) => call.channel === matched?.channel) ??
      heads[0];
    if (!head) return undefined;
    heads.splice(heads.indexOf(head), 1);
    if (headed.length > 1) doubt(headed, !matched);
    if (matched && matched !== head.call) matched.owes = head.call;
    return this.#answer(matched ?? head.call, head.status, body, !matched && head.call.doubted);
  }

  #answer(call: Call, status: number | undefined, body: string, guess?: boolean): Part {
    Object.assign(call.exchange, { status, received: detached(shorten(body)) });
    const throttled = isThrottled(status, body);
    if ((throttled || (status ?? 0) >= 500) && this.#refused.size < MOST_WAITING) this.#refused.add(repeatOf(call));
    return { role: 'response', call, status, throttled, guess };
  }
}

/** A match by content is good enough to show, but no finding may rest on it. */
function doubt(rivals: Call[], guessed: boolean): void {
  for (const call of rivals) {
    call.exchange.uncertain = true;
    if (guessed) call.doubted = true;
  }
}

const shorten = (body: string): string => clip(body, LONGEST_BODY);
