import { createReadStream } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { stripVTControlCharacters } from 'node:util';
import { changesBetween } from '../../shared/browse/states.ts';
import type { Investigation } from '../../shared/explain/investigation.ts';
import { logRecords } from '../../shared/formats/log/records.ts';
import { resourceWithDelays } from '../../shared/graph/delays.ts';
import { edgesInto, readersIn } from '../../shared/graph/edges.ts';
import type { Address } from '../../shared/model/address.ts';
import { memoize } from '../../shared/model/collections.ts';
import { Refusal } from '../../shared/model/limits.ts';
import type { LogRecord } from '../../shared/model/log.ts';
import type { Step } from '../../shared/model/path.ts';
import { child, children, type Value } from '../../shared/model/value.ts';
import { createMask } from '../../shared/redact/create-mask.ts';
import type { Mask } from '../../shared/redact/mask.ts';
import { analysisOf, pendingReview } from '../../shared/report/analysis.ts';
import { excerptsOf } from '../../shared/report/excerpts.ts';
import { requesterIn } from '../../shared/trace/remote/requesters.ts';
import { decodeChunks } from '../open/decode.ts';
import type { Subject } from './subject.ts';

interface Originals {
  /** The directory that the evidence's paths start from. */
  base: string;
  /** The evidence's one file, when it is not on disk. */
  pasted?: string;
}

/** A run whose evidence is at hand. */
export function liveSubject(
  investigation: Investigation,
  key: Uint8Array,
  { base, pasted }: Originals,
  mask: Mask,
): Subject {
  const { evidence, scene } = investigation;
  const maskExcept = (except: string[]) => createMask(investigation, { key, home: homedir(), except });

  // An instance's key may itself be a secret.
  const byMaskedAddress = memoize(
    () => new Map(investigation.resources().map((summary) => [mask.address(summary.address), summary.address])),
  );
  const real = (address: Address) =>
    scene.run.instances.has(address) ? address : (byMaskedAddress().get(address) ?? address);
  const realStep = (value: Value, step: Step) =>
    children(value).find(([name]) => typeof name === 'string' && mask.text(name) === step)?.[0] ?? step;
  const realFile = (file: string) => evidence.files.find(({ path }) => path === file || mask.text(path) === file);

  const states = evidence.files.flatMap(({ pieces }) => pieces.filter((piece) => piece.is === 'state'));

  const chunksOf = (path: string) =>
    pasted === undefined ? decodeChunks(createReadStream(join(base, path))) : Readable.from([pasted]);

  /** Never a state or a plan file: as text they have lost the marks that give a short secret away. */
  async function textOf(file: string): Promise<string | undefined> {
    const { path = file, format } = realFile(file) ?? {};
    if (format !== 'console') return scene.configuration.texts.get(path) ?? evidence.texts.get(path);
    return stripVTControlCharacters(await text(chunksOf(path)));
  }

  /** Lazily, so that the work can be sliced. A trace repeats itself, so each text of a batch is masked once. */
  function* maskRecords(records: LogRecord[]): Iterable<LogRecord> {
    const masked = memoize(mask.text);
    for (const { file, resource, text, http, ...record } of records) {
      yield {
        ...record,
        file: masked(file),
        resource: resource && mask.address(resource),
        text: masked(text),
        http: http && { ...http, operation: http.operation && masked(http.operation) },
      };
    }
  }

  // The export dialog asks again at every tick of a box.
  const maskFor = memoize((except: string) => (except ? maskExcept(except.split(' ')) : mask));
  const analysisFor = memoize((except: string) =>
    memoize((ids: string) => analysisOf(investigation, maskFor(except), 'export', ids.split(' '))),
  );
  const allIds = investigation.overview.findings.map(({ id }) => id);

  const review = memoize(() => pendingReview(investigation, mask));

  return {
    review,
    overview: mask.overview(investigation.overview),
    risks: memoize(() => investigation.risks().map(mask.risk)),
    timeline: memoize(() => {
      const timeline = investigation.timeline();
      return timeline && mask.timeline(timeline);
    }),
    *summaries() {
      for (const summary of investigation.resources()) yield mask.summary(summary);
    },
    resource(address, deposed) {
      const resource = resourceWithDelays(investigation, real(address), deposed);
      return resource && mask.resource(resource);
    },
    readers: memoize(() => readersIn(investigation).map(mask.address)),
    edgesInto: (address) => edgesInto(investigation, real(address)).map(mask.edge),
    async *log() {
      for (const { path, format } of evidence.files) {
        if (format !== 'debug-log') continue;
        for await (const records of logRecords(chunksOf(path), path, requesterIn(scene.run)))
          yield maskRecords(records);
      }
    },
    states: () =>
      states.map((state) => ({
        file: mask.text(state.place.file),
        serial: state.serial,
        instances: state.objects.length,
        role: (['before', 'after'] as const).find((role) => scene.run[role] === state),
      })),
    changesBetween(earlier, later) {
      const [from, to] = [states[earlier], states[later]];
      if (!from || !to) throw new Refusal('These files hold no such state.');
      return changesBetween(from, to, mask);
    },
    async excerpts(file) {
      const original = await textOf(file);
      return original === undefined ? [] : [{ file, firstLine: 1, text: mask.text(original) }];
    },
    exportable({ except = [], findings = allIds }, notes) {
      const analysis = analysisFor(except.join(' '))(findings.join(' '));
      // A note was masked when it was written.
      return { ...analysis, notes, masked: [...mask.masked(), ...analysis.masked] };
    },
    keepable({ resources, edges }) {
      const addresses = resources.map(({ address }) => address);
      const hops = [...investigation.overview.findings, ...edges].flatMap(({ hops }) => hops);
      const excerpts = excerptsOf(scene.configuration, addresses, hops, mask);
      return {
        ...analysisOf(investigation, mask, 'findings'),
        review: review(),
        resources,
        edges,
        excerpts,
        masked: mask.recognised(),
      };
    },
    maskText: mask.text,
    reveal({ address, deposed, stage, path }) {
      const resource = investigation.resource(real(address), deposed);
      const recorded = stage === 'saved' || stage === 'refreshed' ? resource?.drift?.[stage] : resource?.stages[stage];
      const value = path.reduce<Value | undefined>(
        (outer, step) => outer && child(outer, realStep(outer, step)),
        recorded?.value,
      );
      if (!value) throw new Refusal('These files hold no value there.');
      return value;
    },
  };
}
