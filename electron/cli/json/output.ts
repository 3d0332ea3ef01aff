import type { Overview, ResourceSummary } from '../../../shared/model/analysis.ts';
import type { Contrast, Finding } from '../../../shared/model/finding.ts';
import { formatPath } from '../../../shared/model/path.ts';
import { formatValue } from '../../../shared/model/value.ts';
import type { Diagnosis, Inspection } from './schemas.ts';

export const printJson = (json: object): void => void process.stdout.write(`${JSON.stringify(json, null, 2)}\n`);

/** Fields are named one by one, so that a new one in the model does not become part of the contract unasked. */
const pick = <From, Key extends keyof From>(from: From, ...keys: Key[]) =>
  Object.fromEntries(keys.map((key) => [key, from[key]])) as Pick<From, Key>;

const contrastJson = ({ resource, path, from, to }: Contrast) => ({
  resource,
  attribute: formatPath(path),
  from: { stage: from.stage, value: formatValue(from.value) },
  to: { stage: to.stage, value: formatValue(to.value) },
});

const findingJson = (finding: Finding): Diagnosis['findings'][number] => ({
  ...pick(finding, 'id', 'story', 'kind', 'resource', 'attributes', 'cause', 'confidence', 'origin', 'via'),
  ...pick(finding, 'headline', 'grounds', 'fallout', 'suspects', 'settle', 'advice'),
  hops: finding.hops.map(({ name, place }) => ({ name, ...place })),
  values: [...finding.originValues, ...finding.victimValues].map(contrastJson),
});

export const diagnosisJson = (overview: Overview): Diagnosis => ({
  schema: 1,
  findings: overview.findings.map(findingJson),
  notices: overview.notices.map((notice) => pick(notice, 'kind', 'resource', 'attributes', 'text')),
  problems: overview.files.flatMap(({ path, problems }) => problems.map((problem) => ({ path, problem }))),
  ...pick(overview, 'situation', 'run', 'tool', 'providers', 'missing'),
});

const resourceJson = (resource: ResourceSummary): Inspection['resources'][number] => ({
  ...pick(resource, 'address', 'deposed', 'inState', 'action', 'progress'),
  ...pick(resource, 'tainted', 'drifted', 'movedFrom', 'importing', 'reason'),
});

export const inspectionJson = (
  overview: Overview,
  resources: ResourceSummary[],
  roots: string[],
  root: string,
): Inspection => ({
  schema: 1,
  roots,
  root,
  run: overview.run.id,
  ...pick(overview, 'runs', 'files', 'missing'),
  resources: resources.map(resourceJson),
});
