import type { Overview, ResourceSummary } from '../../../shared/model/analysis.ts';
import type { Contrast } from '../../../shared/model/finding.ts';
import { formatPath } from '../../../shared/model/path.ts';
import { formatValue } from '../../../shared/model/value.ts';
import type { Diagnosis, Inspection } from './schemas.ts';

export const printJson = (json: object): void => void process.stdout.write(`${JSON.stringify(json, null, 2)}\n`);

const contrastJson = ({ resource, path, from, to }: Contrast) => ({
  resource,
  attribute: formatPath(path),
  from: { stage: from.stage, value: formatValue(from.value) },
  to: { stage: to.stage, value: formatValue(to.value) },
});

export const diagnosisJson = ({
  findings,
  situation,
  notices,
  run,
  tool,
  providers,
  files,
  missing,
}: Overview): Diagnosis => ({
  schema: 1,
  findings: findings.map((finding) => {
    const {
      id,
      story,
      kind,
      resource,
      attributes,
      cause,
      confidence,
      origin,
      via,
      headline,
      grounds,
      fallout,
      suspects,
      settle,
      advice,
    } = finding;
    const hops = finding.hops.map(({ name, place }) => ({ name, ...place }));
    const values = [...finding.originValues, ...finding.victimValues].map(contrastJson);
    return {
      id,
      story,
      kind,
      resource,
      attributes,
      cause,
      confidence,
      origin,
      via,
      headline,
      grounds,
      hops,
      values,
      fallout,
      suspects,
      settle,
      advice,
    };
  }),
  situation,
  notices: notices.map(({ kind, resource, attributes, text }) => ({ kind, resource, attributes, text })),
  run,
  tool,
  providers,
  problems: files.flatMap(({ path, problems }) => problems.map((problem) => ({ path, problem }))),
  missing,
});

export const inspectionJson = (
  { runs, run, files, missing }: Overview,
  resources: ResourceSummary[],
  roots: string[],
  root: string,
): Inspection => ({
  schema: 1,
  roots,
  root,
  runs,
  run: run.id,
  files,
  resources: resources.map(
    ({ address, deposed, inState, action, progress, tainted, drifted, movedFrom, importing, reason }) => ({
      address,
      deposed,
      inState,
      action,
      progress,
      tainted,
      drifted,
      movedFrom,
      importing,
      reason,
    }),
  ),
  missing,
});
