// Whoever waits for the apply waits for us too, so a large run is not worked out to its last untouched instance.
import type { Investigation } from '../../shared/explain/investigation.ts';
import { edgesInto } from '../../shared/graph/edges.ts';
import type { Address } from '../../shared/model/address.ts';
import type { Analysis, ResourceSummary } from '../../shared/model/analysis.ts';
import type { Mask } from '../../shared/redact/mask.ts';
import { analysisOf } from '../../shared/report/analysis.ts';
import { involvedIn } from '../../shared/report/scope.ts';
import { withListed } from '../store/shorten.ts';
import type { Capture } from './capture.ts';

const MOST = { instances: 2000, stateBytes: 32 * 2 ** 20 };

/** The instances to list without their values: none, or else the untouched ones, or else all that no finding involves. */
export function tooMany(investigation: Investigation, { before, after }: Capture): ResourceSummary[] {
  const { overview, scene } = investigation;
  const all = investigation.resources();
  const bytesEach = Math.max(before?.bytes.length ?? 0, after?.bytes.length ?? 0) / (all.length || 1);
  const fit = (instances: number) => instances <= MOST.instances && instances * bytesEach <= MOST.stateBytes;
  if (fit(all.length)) return [];

  const involved = involvedIn(overview.findings, {
    edgesInto: (address: Address) => edgesInto(investigation, address),
    actionOf: (address) => scene.run.instances.get(address)?.action,
  });
  const aside = all.filter(({ address }) => !involved.has(address));
  const untouched = aside.filter(({ action }) => (action ?? 'no-op') === 'no-op');
  return fit(all.length - untouched.length) ? untouched : aside;
}

export function analysisWithout(listed: ResourceSummary[], investigation: Investigation, mask: Mask): Analysis {
  const bare = new Set(listed);
  const resources = () => investigation.resources().filter((summary) => !bare.has(summary));
  return withListed(analysisOf({ ...investigation, resources }, mask, 'everything'), listed.map(mask.summary));
}
