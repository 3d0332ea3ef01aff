import type { Analysis, Resource } from '../../shared/model/analysis.ts';
import { groupBy } from '../../shared/model/collections.ts';
import type { Format } from '../../shared/model/evidence.ts';
import type { Path } from '../../shared/model/path.ts';
import { formatRef, refOf, type Ref } from '../../shared/model/ref.ts';
import { upgradeRef, VERSION, type RefV1 } from '../../shared/model/upgrade.ts';
import { formatValue, hasUnknown, hasUnrecorded } from '../../shared/model/value.ts';
import { differences } from '../../shared/values/differences.ts';
import { storedIdOf } from './directory.ts';

/** What later runs can learn from a kept one, without opening its analysis. */
interface Lessons {
  version: number;
  timestamp?: string;
  /** The formats that the timestamp may have come from: a plan and a log date one run differently. */
  clock: string;
  surprises: Ref[];
  /** Confirmed ones only, or a guess would confirm itself when its run is opened again. */
  perpetual: Ref[];
  /** The top-level attributes that its apply changed, each with a digest of the prior and the planned value. */
  applied: (Ref & { digest: string })[];
}

const DATED: Format[] = ['json-stream', 'debug-log', 'plan-json', 'plan-binary'];

const refsOf = ({ resource, attributes }: { resource: string | null; attributes: Path[] }): Ref[] =>
  resource ? attributes.map((path) => ({ resource, path })) : [];

export function lessonsOf({ overview: { run, findings, notices, files }, resources }: Analysis): Lessons {
  const origins = findings.flatMap(({ cause, origin }) => (cause === 'missed-unknown' && origin ? [origin] : []));
  const formats = new Set(files.filter(({ runs }) => runs.includes(run.id)).map(({ format }) => format));
  return {
    version: VERSION,
    timestamp: run.timestamp,
    clock: DATED.filter((format) => formats.has(format)).join(),
    surprises: [...origins, ...notices.filter(({ kind }) => kind === 'unplanned-change').flatMap(refsOf)],
    perpetual: findings
      .filter(({ kind, confidence }) => kind === 'perpetual-diff' && confidence === 'proven')
      .flatMap(refsOf),
    applied: resources.filter(({ progress }) => progress === 'finished').flatMap(changesOf),
  };
}

export function parseLessons(json: string): Lessons {
  const stored = JSON.parse(json);
  if (stored.version) return stored;
  const upgraded = (refs: RefV1[]) =>
    refs.map(({ resource, attribute, ...rest }) => ({ ...rest, ...upgradeRef({ resource, attribute }) }));
  return {
    ...stored,
    surprises: upgraded(stored.surprises),
    perpetual: upgraded(stored.perpetual),
    applied: upgraded(stored.applied),
  };
}

/** Only between values that are wholly recorded: two unknowns are not the same value. */
export function changesOf({ address, action, stages: { prior, planned } }: Resource): Lessons['applied'] {
  if (!prior || !planned || (action !== 'update' && action !== 'replace')) return [];
  const exact = differences(prior.value, planned.value).filter(
    ({ before, after }) => ![before, after].some((value) => hasUnknown(value) || hasUnrecorded(value)),
  );
  return [...groupBy(exact, ({ path }) => path[0] ?? '')].map(([name, parts]) => ({
    resource: address,
    path: [name],
    digest: storedIdOf(parts.map(({ path, before, after }) => [path, formatValue(before), formatValue(after)])),
  }));
}

/**
 * The attributes whose last two applied changes were the same change. One run may be kept twice, from different
 * files, so only runs that one clock tells apart count as two.
 */
export function repeatedIn(runs: Lessons[]): Ref[] {
  const dated = runs.flatMap(({ timestamp, clock, applied }) => {
    const time = Date.parse(timestamp ?? '');
    return Number.isNaN(time) ? [] : applied.map((change) => ({ ...change, clock, time }));
  });
  return [...groupBy(dated, formatRef).values()].flatMap((changes) => {
    const [last, ...earlier] = changes.sort((first, second) => second.time - first.time);
    const otherChange = earlier.findIndex(({ digest }) => digest !== last?.digest);
    const repeats = otherChange < 0 ? earlier : earlier.slice(0, otherChange);
    return last && repeats.some(({ clock, time }) => clock === last.clock && time !== last.time) ? [refOf(last)] : [];
  });
}
