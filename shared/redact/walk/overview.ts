// What opens first: the run, its files and its findings.
import { ROLES, type FileSummary, type Output, type Overview, type RunSummary } from '../../model/analysis.ts';
import { FILE_FORMATS } from '../../model/evidence.ts';
import { NOTICES, type Notice } from '../../model/finding.ts';
import { ACTIONS } from '../../model/plan.ts';
import { OUTCOMES, STAGES } from '../../model/run.ts';
import type { Pace } from '../../model/timeline.ts';
import type { Tool } from '../../model/tool.ts';
import type { findingShapes } from './findings.ts';
import { amount, each, fields, flag, nullable, oneOf, optional, type Shape } from './shape.ts';
import type { Vocabulary } from './vocabulary.ts';

export function overviewShape(words: Vocabulary, { gap, finding, situation }: ReturnType<typeof findingShapes>) {
  const {
    name,
    address,
    path,
    file,
    foreign,
    version,
    time,
    ordinal,
    place,
    provider,
    sentence: text,
    valueAt,
  } = words;
  const texts = each(text);

  const tool = fields<Tool>({
    name: optional(oneOf(['terraform', 'tofu'])),
    version: optional(version),
    terragrunt: optional(flag),
    directory: optional(file),
  });
  const run = fields<RunSummary>({ id: ordinal, label: text, outcome: oneOf(OUTCOMES), timestamp: optional(time) });

  const output: Shape<Output> = (data) => {
    const value = valueAt({ path: [data?.name] });
    return fields<Output>({ name, action: oneOf(ACTIONS), before: value, after: value, actual: optional(value) })(data);
  };

  return fields<Overview>({
    name: foreign,
    run,
    runs: each(run),
    tool,
    providers: each(provider),
    stages: each(oneOf(STAGES)),
    situation,
    findings: each(finding),
    notices: each(
      fields<Notice>({
        kind: oneOf(NOTICES),
        resource: nullable(address),
        attributes: each(path),
        text,
        place: optional(place),
      }),
    ),
    files: each(
      fields<FileSummary>({
        path: file,
        format: oneOf(FILE_FORMATS),
        seems: optional(foreign),
        tool: optional(tool),
        runs: each(ordinal),
        gave: each(oneOf(ROLES)),
        problems: each(foreign),
      }),
    ),
    missing: each(gap),
    pace: optional(fields<Pace>({ headline: text, steps: each(fields({ seconds: amount, text })), remarks: texts })),
    outputs: each(output),
    standIns: optional(flag),
  });
}
