// Sorts the errors that are no finding into what happened: one crash or one Ctrl-C gives many of them.
import { isJudged } from '../../diagnose/plans/judge.ts';
import { blockOf, type Address } from '../../model/address.ts';
import type { Diagnostic, Operation } from '../../model/apply.ts';
import { groupBy, memoize } from '../../model/collections.ts';
import type { Failure } from '../../model/failure.ts';
import { formatPlace, type Place } from '../../model/place.ts';
import type { Run } from '../../model/run.ts';
import { writes } from '../../runs/plans.ts';
import { handleOf, isOwned } from '../../trace/owned.ts';
import type { Scene } from '../../trace/scene.ts';

export interface Incident<Kind extends Failure | undefined = Failure | undefined> {
  /** With the particulars of all its errors. */
  failure: Kind;
  errors: Diagnostic[];
  /** Instances, or a block where the error does not say which of its instances failed. */
  resources: Address[];
  /** What was being done to the first of them. */
  doing?: Operation['action'];
  /** A line that the user owns. */
  place?: Place;
  /** The argument that a rejection names. */
  argument?: string;
}

/** However many resources these strike, there is one thing to say. */
const SHARED: (Failure['is'] | undefined)[] = ['crash', 'interrupt', 'unsaved', 'credentials', 'throttled', 'network'];

export const interruptionOf = ({ applies, outcome }: Run) =>
  outcome === 'complete' ? undefined : applies.find(({ interrupted }) => interrupted)?.interrupted;

const isOrdinary = (error: Diagnostic) =>
  error.severity === 'error' && error.failure?.is !== 'inconsistency' && !isJudged(error);

/** A signal kills provisioners and providers, and a provider that dies cancels its other calls. */
function underlying(run: Run, errors: Diagnostic[]): (error: Diagnostic) => Failure | undefined {
  const hasCrashed = errors.some(({ failure }) => failure?.is === 'crash');
  const isInterrupted = interruptionOf(run) !== undefined;
  return ({ failure }) => {
    const isKilled = failure?.is === 'provisioner' ? failure.signal : failure?.is === 'crash' && !failure.panic;
    if (isInterrupted) return isKilled ? { is: 'interrupt' } : failure;
    return hasCrashed && failure?.is === 'interrupt' ? { is: 'crash' } : failure;
  };
}

const merged = (failures: (Failure | undefined)[]): Failure | undefined =>
  failures[0] &&
  (Object.fromEntries(
    failures.toReversed().flatMap((failure) => Object.entries(failure ?? {}).filter(([, part]) => part !== undefined)),
  ) as Failure);

const snakeCase = (name: string) => name.replace(/(?<=[a-z\d])[A-Z]/g, '_$&').toLowerCase();

export function incidentsOf(scene: Scene): Incident[] {
  const { run, configuration } = scene;
  const errors = run.diagnostics.filter(isOrdinary);
  const failureOf = underlying(run, errors);
  const operations = memoize(() =>
    groupBy(run.applies.find((apply) => apply.operations.length > 0)?.operations ?? [], ({ address }) => address),
  );
  const byLocalName = memoize(() =>
    groupBy(configuration.declarations(), ({ block }) => block.replace(/^(module\.[^.]+\.)*/, '')),
  );

  /** Terraform spells a file from where it ran, and we from what was opened. */
  const isFile = (ours: string, theirs: string) => `/${ours}`.endsWith(`/${theirs.replace(/^(\.\.?\/)+/, '')}`);
  const declarationsAt = ({ source, quotation }: Diagnostic) =>
    (byLocalName().get(quotation?.block ?? '') ?? []).filter(
      ({ place, lastLine }) =>
        source?.line && isFile(place.file, source.file) && (place.line ?? 0) <= source.line && source.line <= lastLine,
    );

  /** A condition's error has a line and no address. */
  const changedIn = memoize((block: string) =>
    scene.instancesOf(block).filter((address) => run.instances.get(address)?.progress),
  );
  const unfinishedIn = memoize((block: string) =>
    changedIn(block).filter((address) => run.instances.get(address)?.progress !== 'finished'),
  );
  function subjectOf(error: Diagnostic): Address | undefined {
    if (error.resource) return error.resource;
    const blocks = declarationsAt(error).map(({ block }) => block);
    const isBefore = error.failure?.is === 'condition' && error.failure.of === 'precondition';
    const [changed, another] = blocks.flatMap(isBefore ? unfinishedIn : changedIn);
    return changed && !another ? changed : blocks.length === 1 ? blocks[0] : error.quotation?.block;
  }

  function placeOf(error: Diagnostic | undefined, resource?: Address, argument?: string): Place | undefined {
    const source = argument ? undefined : error?.source;
    const file = source && error && (declarationsAt(error)[0]?.place.file ?? inRoot(source.file));
    const place = file === undefined ? undefined : { ...source, file };
    return isOwned(place) ? place : resource ? handleOf(configuration, resource, argument)?.place : undefined;
  }
  const inRoot = (file: string) =>
    configuration.texts.has(`${configuration.root}/${file}`) ? `${configuration.root}/${file}` : file;

  function incident(failure: Failure | undefined, group: Diagnostic[]): Incident {
    const stopsAll = failure?.is === 'interrupt' || (failure?.is === 'crash' && !group.some(subjectOf));
    const cutShort = stopsAll ? [...operations().values()].flat() : [];
    const resources = [
      ...new Set([
        ...group.flatMap((error) => subjectOf(error) ?? []),
        ...cutShort.flatMap((one) => (one.status === 'started' && writes(one) ? one.address : [])),
      ]),
    ].sort();
    const [first] = resources;
    const spelled = failure?.is === 'rejected' && failure.argument?.split(/[.[]/)[0];
    const argument =
      spelled && first && configuration.declaration(first)?.arguments.has(snakeCase(spelled))
        ? snakeCase(spelled)
        : undefined;
    const lead = group.find((error) => subjectOf(error) === first);
    const doing = operations()
      .get(first ?? '')
      ?.findLast(({ status }) => status !== 'finished')?.action;
    return { failure, errors: group, resources, doing, argument, place: placeOf(lead, first, argument) };
  }

  const firstProvider = errors.find(({ provider }) => provider)?.provider?.name;
  const groups = groupBy(errors, (error) => {
    const failure = failureOf(error);
    if (SHARED.includes(failure?.is)) return `${failure?.is} ${error.provider?.name ?? firstProvider}`;
    const subject = error.resource && blockOf(error.resource);
    return `${failure?.is} ${subject ?? error.summary} ${error.source && formatPlace(error.source)}`;
  });
  const incidents = [...groups.values()].map((group) => incident(merged(group.map(failureOf)), group));
  const isSilent = interruptionOf(run) && !incidents.some(({ failure }) => failure?.is === 'interrupt');
  return isSilent ? [incident({ is: 'interrupt' }, []), ...incidents] : incidents;
}
