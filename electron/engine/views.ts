import { setTimeout as sleep } from 'node:timers/promises';
import type { Answers } from '../../shared/api/answers.ts';
import type { Argument } from '../../shared/api/arguments.ts';
import type { EngineEvent } from '../../shared/api/calls.ts';
import { storedValueOf } from '../../shared/browse/attributes.ts';
import type { Stored } from '../../shared/browse/table.ts';
import type { GraphRequest } from '../../shared/graph/request.ts';
import { foldingsOf } from '../../shared/graph/view.ts';
import type { Address } from '../../shared/model/address.ts';
import type { Edge, Excerpt, Resource, ResourceSummary } from '../../shared/model/analysis.ts';
import { memoize } from '../../shared/model/collections.ts';
import { samePath } from '../../shared/model/path.ts';
import type { Place } from '../../shared/model/place.ts';
import { messageOf } from '../../shared/result.ts';
import { EdgeTable } from '../store/edge-table.ts';
import { InstanceTable } from '../store/instance-table.ts';
import { LogTable } from '../store/log-table.ts';
import { SearchTable } from '../store/search-table.ts';
import { slices } from '../store/slices.ts';
import { openWorkingDatabase } from '../store/working-schema.ts';
import { browsing } from './browsing.ts';
import type { Subject } from './subject.ts';

/** Of a longer text, only this many lines around the place are sent. */
const MOST_LINES = 4000;
const LOG_NEWS_MS = 500;
/** While a log is still being read, a response is waited for this far beyond its request. */
const EXCHANGE_LINES = 10_000;

/**
 * Answers the page from the working database, which it fills in slices. Each part is filled once, when it is first
 * needed; a question about one instance does not wait for that.
 */
export function openViews(subject: Subject, file: string, emit: (event: EngineEvent) => void) {
  const db = openWorkingDatabase(file);
  const [instances, search, edges, log] = [
    new InstanceTable(db),
    new SearchTable(db),
    new EdgeTable(db),
    new LogTable(db),
  ];
  const { overview } = subject;
  const filled = { edges: false, log: false };

  const fillList = memoize(async () => {
    const involved = new Set(overview.findings.flatMap(({ resource, origin }) => [resource, origin?.resource]));
    const summaries: ResourceSummary[] = [];
    await slices(subject.summaries(), (summary) => {
      instances.add(summaries.push(summary) - 1, summary, involved.has(summary.address));
    });
    return summaries;
  });

  const fillValues = memoize(async () => {
    const stored: Stored[] = [];
    await slices((await fillList()).entries(), ([id, summary]) => {
      const resource = subject.resource(summary.address, summary.deposed) ?? { ...summary, stages: {} };
      instances.addValues(id, resource);
      search.add(id, resource);
      stored.push({ summary, value: storedValueOf(resource) });
    });
    return stored;
  });

  const fillEdges = memoize(async () => {
    await fillList();
    await slices(subject.readers(), (address) => subject.edgesInto(address).forEach((edge) => edges.add(edge)));
    filled.edges = true;
  });

  const fillLog = memoize(async () => {
    const news = setInterval(() => emit({ is: 'log-grew' }), LOG_NEWS_MS);
    try {
      for await (const records of subject.log()) await slices(records, (record) => log.add(record));
    } catch (error) {
      emit({ is: 'warning', message: `Only part of the log can be shown: ${messageOf(error)}` });
    }
    clearInterval(news);
    filled.log = true;
    emit({ is: 'log-grew' });
  });

  const resource = (address: Address, deposed?: string) =>
    instances.resource(address, deposed) ?? subject.resource(address, deposed);
  const edgesInto = (address: Address) => (filled.edges ? edges.at('reader', address) : subject.edgesInto(address));
  const allSummaries = memoize(() => instances.page({}).rows);
  const allEdges = memoize(() => edges.all());

  /** The last subject that was drawn, whose groups the user may go on to open. */
  let latest: { subject: string; draw: ReturnType<typeof foldingsOf> } | undefined;

  /** Draws at once if it can. A drawing that turns out to need all the edges is made again when they are there. */
  async function graph(request: GraphRequest): Promise<Answers['graph']> {
    const asked = JSON.stringify([request.scope, request.focus]);
    if (latest?.subject === asked) return latest.draw(request);
    let complete = true;
    function ifFilled<Row>(rows: () => Row[]): Row[] {
      complete = filled.edges;
      return complete ? rows() : [];
    }
    const draw = foldingsOf(
      {
        overview,
        review: subject.review,
        resource,
        edgesInto,
        resources: () => ifFilled(allSummaries),
        edges: () => ifFilled(allEdges),
        edgesFrom: (address) => ifFilled(() => edges.at('source', address)),
      },
      request,
    );
    if (!complete) return fillEdges().then(() => graph(request));
    latest = { subject: asked, draw };
    return draw(request);
  }

  async function source({ file, line = 1 }: Place): Promise<Excerpt | null> {
    const [row] = db.all<{ excerpts: string }>('SELECT excerpts FROM files WHERE path = ?', file);
    const excerpts: Excerpt[] = row ? JSON.parse(row.excerpts) : await subject.excerpts(file);
    if (!row) db.run('INSERT OR IGNORE INTO files VALUES (?, ?)', file, JSON.stringify(excerpts));
    for (const { firstLine, text } of excerpts) {
      const lines = text.split('\n');
      if (line < firstLine || line >= firstLine + lines.length) continue;
      const start = Math.max(0, Math.min(line - firstLine - MOST_LINES / 2, lines.length - MOST_LINES));
      return { file, firstLine: firstLine + start, text: lines.slice(start, start + MOST_LINES).join('\n') };
    }
    return null;
  }

  /** A short log is answered whole; a long one as far as it has been read. */
  const someLog = memoize(() => Promise.race([fillLog(), sleep(LOG_NEWS_MS)]));

  async function logPast(place: Place): Promise<void> {
    while (!filled.log && !log.isPast(place)) await Promise.race([fillLog(), sleep(LOG_NEWS_MS)]);
  }

  const browse = browsing(subject, async (filter) => {
    const stored = await fillValues();
    return instances.passing(filter).flatMap((id) => stored[id] ?? []);
  });

  return {
    queries: {
      ...browse,
      graph,
      source,
      risks: () => subject.risks(),
      timeline: () => subject.timeline() ?? null,
      hitches: () => fillLog().then(() => log.hitches()),
      reveal: (at: Argument<'reveal'>) => subject.reveal(at),
      resource: ({ address, deposed }: Argument<'resource'>) => resource(address, deposed) ?? null,
      async resources({ filter, offset, limit }: Argument<'resources'>) {
        if (filter.conditions?.length) return browse.table({ filter, columns: [], offset, limit });
        await (filter.text ? fillValues() : fillList());
        return instances.page(filter, offset, limit);
      },
      facets: () => fillList().then(() => instances.facets()),
      search: ({ text, limit }: Argument<'search'>) => fillValues().then(() => search.find(text, limit)),
      edges: ({ into, from }: Argument<'edges'>) =>
        edgesInto(into).filter(
          (edge) =>
            !from ||
            (edge.from.resource === from.resource && (from.path.length === 0 || samePath(edge.from.path, from.path))),
        ),
      async log({ filter, offset, limit }: Argument<'log'>) {
        await someLog();
        const growing = !filled.log;
        return { ...(await log.page(filter, offset, limit)), growing };
      },
      logOffset: ({ filter, place }: Argument<'logOffset'>) => logPast(place).then(() => log.offsetOf(filter, place)),
      exchange: ({ file, exchange }: Argument<'exchange'>) =>
        logPast({ file, line: exchange + EXCHANGE_LINES }).then(() => log.exchange(file, exchange)),
    },

    has: (address: Address) => fillList().then(() => instances.has(address)),
    fill: () =>
      fillValues()
        .then(() => fillEdges())
        .then(fillLog),

    /** Every resource and edge, for the history. */
    async bulk() {
      const summaries = await fillList();
      await fillValues();
      await fillEdges();
      const bulk = { resources: [] as Resource[], edges: [] as Edge[] };
      await slices(summaries, ({ address, deposed }) =>
        bulk.resources.push(...[resource(address, deposed) ?? []].flat()),
      );
      await slices(subject.readers(), (address) => {
        for (const edge of edgesInto(address)) bulk.edges.push(edge);
      });
      return bulk;
    },
  };
}
