// Whose request is it? Providers never log an address, so the names in a request and the time of it stand in.
import type { Call } from '../../formats/log/exchanges.ts';
import { blockOf, typeOf, type Address } from '../../model/address.ts';
import type { Operation } from '../../model/apply.ts';
import { groupBy, memoize, uniqueBy } from '../../model/collections.ts';
import type { Place } from '../../model/place.ts';
import type { Instance, Run } from '../../model/run.ts';
import { lastThat } from '../../model/sorted.ts';
import { termsIn } from '../../model/terms.ts';
import { namesOf } from './traffic.ts';

const endOf = ({ endLine = Infinity }: Operation) => endLine;
const isRunning = (operation: Operation, line: number) => (operation.line ?? 0) <= line && line <= endOf(operation);

/** Only a trace logs ends. But an operation is over once its instance's next one begins, or one that depends on it. */
function withEnds(operations: Operation[], { instances }: Run): Operation[] {
  const [nextOwn, nextDependent] = [new Map<Address, number>(), new Map<string, number>()];
  const ended = operations.toReversed().map((operation) => {
    const { address, action, line = 0 } = operation;
    const dependent = action === 'delete' ? undefined : nextDependent.get(blockOf(address));
    const endLine = operation.endLine ?? Math.min(nextOwn.get(address) ?? Infinity, dependent ?? Infinity) - 1;
    nextOwn.set(address, line);
    if (action !== 'delete')
      for (const block of instances.get(address)?.dependencies ?? []) nextDependent.set(block, line);
    return { ...operation, endLine };
  });
  return ended.reverse();
}

/** The one operation that may be running at a line, if there is only one. */
function soleAmong(operations: Operation[]): (line: number) => Address | undefined {
  let lasting: Operation[] = [];
  const begun = operations.map((operation) => {
    const byEnd = [...lasting, operation].sort((first, second) => Math.sign(endOf(second) - endOf(first)) || 0);
    return { line: operation.line ?? 0, lasting: (lasting = uniqueBy(byEnd, ({ address }) => address).slice(0, 2)) };
  });
  return (line) => {
    const [only, another] =
      lastThat(begun, (at) => at.line <= line)?.lasting.filter((one) => isRunning(one, line)) ?? [];
    return another ? undefined : only?.address;
  };
}

/** The instance that a request was made for; undefined where the log leaves several, or none. */
export function requesterIn(run: Run): (call: Call) => Address | undefined {
  const log = run.applies.find(({ form }) => form === 'log');
  const operations = withEnds(log?.operations ?? [], run);
  const command = run.commands.find(({ place }) => place.file === log?.place.file && place.line === log.place.line);
  const isInApply = ({ file, line = 0 }: Place) =>
    file === command?.place.file && line >= (operations[0]?.line ?? Infinity) && line <= command.lastLine;

  const byAddress = memoize(() => groupBy(operations, ({ address }) => address));
  const byType = memoize(() => groupBy(operations, ({ address }) => typeOf(address)));
  const byProvider = memoize(() => groupBy(operations, ({ address }) => run.instances.get(address)?.provider.name));
  const soleOfType = memoize((type: string) => soleAmong(byType().get(type) ?? []));
  const soleOfProvider = memoize((name: string) => soleAmong(byProvider().get(name) ?? []));
  const byName = memoize(() =>
    groupBy(
      [...run.instances.values()].flatMap((instance) => namesOf(instance).map((name) => ({ name, instance }))),
      ({ name }) => name,
    ),
  );
  const byRpc = new Map<string | undefined, Address>();

  function namedIn(
    message: string,
    { exchange: { resourceType, place }, provider: caller }: Call,
  ): Map<Instance, string[]> {
    const mayAsk = ({ address, provider }: Instance) =>
      (caller ?? provider.name) === provider.name &&
      (resourceType ?? typeOf(address)) === typeOf(address) &&
      (!isInApply(place) ||
        byAddress()
          .get(address)
          ?.some((operation) => isRunning(operation, place.line ?? 0)));
    const named = [...termsIn(message)]
      .flatMap((term) => byName().get(term) ?? [])
      .filter(({ instance }) => mayAsk(instance));
    return new Map(
      [...groupBy(named, ({ instance }) => instance)].map(([instance, all]) => [instance, all.map(({ name }) => name)]),
    );
  }

  return (call) => {
    const { exchange, target, provider = '', rpc, doubted } = call;
    const { resourceType, place, operation, sent, received } = exchange;
    const soleAt = resourceType ? soleOfType(resourceType) : soleOfProvider(provider);
    const sole = isInApply(place) ? soleAt(place.line ?? 0) : undefined;
    const asked = `${target}\n${sent}`;
    // Logs of 0.11 do not say what is running, and a request to create something names what it will lie in.
    const namesAnother = operations.length === 0 && operation.includes('/Create');
    const requester =
      byRpc.get(rpc) ??
      sole ??
      (namesAnother ? undefined : lastOf(namedIn(asked, call))) ??
      // What is being created may have no name until the response.
      (received && !doubted ? lastOf(namedIn(`${asked}\n${received}`, call)) : undefined);
    if (rpc && resourceType && requester) byRpc.set(rpc, requester);
    return requester;
  };
}

/** A request names what its instance lies in or reads too. Those come first in the graph, and have other names. */
function lastOf(named: Map<Instance, string[]>): Address | undefined {
  if (named.size > MOST_NAMED) return undefined;
  const isRead = ({ address }: Instance, names: string[]) =>
    [...named].some(
      ([{ dependencies }, theirs]) =>
        dependencies.includes(blockOf(address)) && theirs.some((name) => !names.includes(name)),
    );
  const [only, another] = [...named].filter(([instance, names]) => !isRead(instance, names));
  return another ? undefined : only?.[0].address;
}

/** More are a listing, or a name that many share. */
const MOST_NAMED = 20;
