import { flatRun, type Overview, type ResourceSummary } from '../../../shared/model/analysis.ts';
import { formatCommand, type Command } from '../../../shared/model/command.ts';
import type { Gap } from '../../../shared/model/evidence.ts';
import {
  failsPlan,
  type Advice,
  type Contrast,
  type Edit,
  type Finding,
  type Risk,
  type Setback,
  type Situation,
} from '../../../shared/model/finding.ts';
import { formatPath } from '../../../shared/model/path.ts';
import { formatHop, type Ref } from '../../../shared/model/ref.ts';
import { formatText, type Text } from '../../../shared/model/text.ts';
import { differingParts, formatSide } from '../differing.ts';
import { SHELL } from '../shell.ts';
import type { Check, Diagnosis, Inspection } from './schemas.ts';

export const printJson = (json: object): void => void process.stdout.write(`${JSON.stringify(json, null, 2)}\n`);

/** Fields are named one by one, so that a new one in the model does not become part of the contract unasked. */
export const pick = <From, Key extends keyof From>(from: From, ...keys: Key[]) =>
  Object.fromEntries(keys.map((key) => [key, from[key]])) as Pick<From, Key>;

function contrastJson(contrast: Contrast) {
  const { resource, path, from, to } = contrast;
  const parts = differingParts(contrast);
  return {
    resource,
    attribute: formatPath(path),
    from: { stage: from.stage, value: formatSide(parts, 0) },
    to: { stage: to.stage, value: formatSide(parts, 1) },
  };
}

export const textJson = (text: Text): string => formatText(text, SHELL);
export const commandJson = (one: Command): string => formatCommand(one, SHELL);
const refJson = ({ resource, path }: Ref) => ({ resource, attribute: formatPath(path) || null });
const gapJson = ({ what, commands }: Gap) => ({ what: textJson(what), commands: commands.map(commandJson) });

const editJson = ({ place, before, after }: Edit) => ({ ...place, before, after });

const adviceJson = (advice: Advice): Diagnosis['findings'][number]['advice'] => ({
  ...pick(advice, 'blame', 'provider', 'tracker', 'knownIssue'),
  workaround: textJson(advice.workaround),
  commands: advice.commands.map(commandJson),
  edits: advice.edits?.map(editJson),
  alternative: advice.alternative && textJson(advice.alternative),
  prevention: advice.prevention && textJson(advice.prevention),
  fix: advice.fix && textJson(advice.fix),
});

export const findingJson = (finding: Finding): Diagnosis['findings'][number] => ({
  ...pick(finding, 'id', 'story', 'unit', 'kind', 'resource'),
  attributes: finding.attributes.map(formatPath),
  ...pick(finding, 'cause', 'confidence', 'cycle'),
  origin: finding.origin && refJson(finding.origin),
  via:
    finding.kind === 'cycle'
      ? []
      : finding.hops.slice(finding.origin || !failsPlan(finding) ? 1 : 0, -1).map(formatHop),
  headline: textJson(finding.headline),
  grounds: finding.grounds.map(textJson),
  fallout: finding.fallout.map(refJson),
  suspects: finding.suspects.map(({ cause, origin, reason }) => ({
    cause,
    origin: origin && refJson(origin),
    reason: textJson(reason),
  })),
  settle: finding.settle && gapJson(finding.settle),
  advice: adviceJson(finding.advice),
  hops: finding.hops.map((hop) => ({ name: formatHop(hop), ...hop.place })),
  values: [...finding.originValues, ...finding.victimValues].map(contrastJson),
});

const setbackJson = (setback: Setback): Diagnosis['situation']['errors'][number] => ({
  kind: setback.is,
  ...pick(setback, 'resources', 'message', 'blocked'),
  ...setback.place,
  headline: textJson(setback.headline),
  advice: textJson(setback.advice),
  edits: setback.edits?.map(editJson),
  commands: setback.commands.map(commandJson),
});

/** Schema 1 lists each failed resource among the notices too. */
const errorNotices = ({ resources, headline, message }: Setback) =>
  (resources.length > 0 ? resources : [null]).map((resource) => ({
    kind: 'error',
    resource,
    attributes: [],
    text: `${textJson(headline)} ${message?.split('\n', 1)[0] ?? ''}`.trim(),
  }));

const situationJson = (situation: Situation): Diagnosis['situation'] => ({
  title: textJson(situation.title),
  sentences: situation.sentences.map(textJson),
  errors: situation.setbacks.map(setbackJson),
  commands: situation.commands.map(commandJson),
  ...pick(situation, 'tone', 'finished', 'failed', 'notStarted', 'destroyed', 'tainted', 'untracked'),
});

export const riskJson = (risk: Risk): Check['risks'][number] => ({
  origin: refJson(risk.origin),
  ...pick(risk, 'likely', 'victims', 'silent'),
  reason: textJson(risk.reason),
  wayAround: textJson(risk.wayAround),
});

export const diagnosisJson = (overview: Overview): Diagnosis => ({
  schema: 1,
  findings: overview.findings.map(findingJson),
  notices: [
    ...overview.situation.setbacks.flatMap(errorNotices),
    ...overview.notices.map((notice) => ({
      ...pick(notice, 'kind', 'resource'),
      attributes: notice.attributes.map(formatPath),
      text: textJson(notice.text),
    })),
  ],
  problems: overview.files.flatMap(({ path, problems }) => problems.map((problem) => ({ path, problem }))),
  situation: situationJson(overview.situation),
  run: flatRun(overview.run),
  ...pick(overview, 'tool', 'providers'),
  missing: overview.missing.map(gapJson),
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
  runs: overview.runs.map(flatRun),
  files: overview.files,
  missing: overview.missing.map(gapJson),
  resources: resources.map(resourceJson),
});
