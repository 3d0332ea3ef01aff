import type { Comparison, Difference } from '../../shared/api/answers.ts';
import type { Argument } from '../../shared/api/arguments.ts';
import type { Resource } from '../../shared/model/analysis.ts';
import { Refusal } from '../../shared/model/limits.ts';
import { formatRef, refOf } from '../../shared/model/ref.ts';
import { differences } from '../../shared/values/differences.ts';
import { findEntry } from '../store/history.ts';
import { changesOf } from '../store/lessons.ts';

const MOST_DIFFERENCES = 1000;

async function keptRun(id: string) {
  const { directory, run } = await findEntry(id);
  if (!run) throw new Refusal(`Choose one of the runs of ${directory.name}.`);
  const { overview, resources } = run.analysis.whole();
  const current = new Map(resources.filter(({ deposed }) => !deposed).map((resource) => [resource.address, resource]));
  const findings = overview.findings.filter(({ elsewhere }) => !elsewhere);
  return { kept: run.kept, standIns: overview.standIns, findings, resources: current };
}

/** Where a run left an instance, or meant to. */
const lastValue = ({ stages }: Resource) => (stages.actual ?? stages.planned ?? stages.prior)?.value;

function differenceOf(address: string, earlier?: Resource, later?: Resource): Difference[] {
  const [from, to] = [earlier && lastValue(earlier), later && lastValue(later)];
  const attributes = (from && to ? differences(from, to) : [])
    // What one run does not record is not known to differ.
    .filter(({ before, after }) => before.kind !== 'unrecorded' && after.kind !== 'unrecorded')
    .map(({ path, before, after }) => ({ path, earlier: before, later: after }));
  // A run without a plan has no actions to differ in.
  const actsAlike = earlier?.action === later?.action || earlier?.action === null || later?.action === null;
  if (earlier && later && actsAlike && attributes.length === 0) return [];
  return [
    { address, earlier: earlier && { action: earlier.action }, later: later && { action: later.action }, attributes },
  ];
}

export async function compareRuns(ids: Argument<'compare'>): Promise<Comparison> {
  const [earlier, later] = [await keptRun(ids.earlier), await keptRun(ids.later)];
  const [before, after] = [earlier, later].map(({ findings }) => new Set(findings.map(({ id }) => id)));
  const changesIn = ({ resources }: typeof earlier) => [...resources.values()].flatMap(changesOf);
  const digests = new Map(changesIn(earlier).map((change) => [formatRef(change), change.digest]));
  const rows = [...new Set([...earlier.resources.keys(), ...later.resources.keys()])].flatMap((address) =>
    differenceOf(address, earlier.resources.get(address), later.resources.get(address)),
  );
  return {
    earlier: earlier.kept,
    later: later.kept,
    findings: {
      gone: earlier.findings.filter(({ id }) => !after?.has(id)),
      stayed: later.findings.filter(({ id }) => before?.has(id)),
      appeared: later.findings.filter(({ id }) => !before?.has(id)),
    },
    recurring: changesIn(later)
      .filter((change) => digests.get(formatRef(change)) === change.digest)
      .map(refOf),
    standIns: (['earlier', 'later'] as const).filter((side) => ({ earlier, later })[side].standIns),
    differences: { total: rows.length, rows: rows.slice(0, MOST_DIFFERENCES) },
  };
}
