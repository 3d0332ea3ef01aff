// Which of several open requests a response answers, where the log gives no ids.
import { groupBy } from '../../model/collections.ts';
import type { Exchange } from '../../model/log.ts';
import { termsIn } from '../../model/terms.ts';

interface Request {
  exchange: Exchange;
  target: string;
}

/** More rivals come of a provider that logs no responses, and comparing them all would be quadratic. */
const MOST_RIVALS = 50;
/** AWS's XML names the operation that it answers. */
const XML_ROOT = /^(?:<\?xml[^>]{0,100}>\s*)?<(?!Error)(\w{1,100})Response\b/;

/** Those of the operation that the body names, if it names one. */
export function mayBeAnsweredBy<Rival extends Request>(all: Rival[], body: string): Rival[] {
  const named = XML_ROOT.exec(body)?.[1];
  return named ? all.filter(({ exchange }) => exchange.operation.endsWith(`/${named}`)) : all;
}

/** The one request whose operation the body names, or that alone has a value which comes back in it. */
export function answeredBy<Rival extends Request>(all: Rival[], body: string): Rival | undefined {
  const rivals = mayBeAnsweredBy(all, body);
  if (rivals.length === 1) return XML_ROOT.test(body) ? rivals[0] : undefined;
  if (rivals.length > MOST_RIVALS) return undefined;
  const returned = termsIn(body);
  const echoes = rivals.flatMap((rival) =>
    [...termsIn(`${rival.target}\n${rival.exchange.sent}`)].flatMap((term) =>
      returned.has(term) ? { term, rival } : [],
    ),
  );
  const own = [...groupBy(echoes, ({ term }) => term).values()].filter((sharers) => sharers.length === 1);
  const [only, another] = new Set(own.flat().map(({ rival }) => rival));
  return another ? undefined : only;
}
