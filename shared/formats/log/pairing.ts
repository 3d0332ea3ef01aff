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

/** The one request whose operation the body names, or that alone has a value which comes back in it. */
export function answeredBy<Rival extends Request>(all: Rival[], body: string): Rival | undefined {
  const named = XML_ROOT.exec(body)?.[1];
  const rivals = named ? all.filter(({ exchange }) => exchange.operation.endsWith(`/${named}`)) : all;
  if (rivals.length === 1) return named ? rivals[0] : undefined;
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
