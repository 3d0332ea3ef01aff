// The one walk over all that may leave the engine. A field that is not classified here or in walk/ does not compile.
import { SECTIONS, type Analysis, type Excerpt, type Masked, type Note, type Reproduction } from '../model/analysis.ts';
import { LEVELS, type Http, type LogRecord } from '../model/log.ts';
import type { Ref } from '../model/ref.ts';
import { PLACEHOLDER } from './placeholder.ts';
import type { Policy } from './policy.ts';
import { findingShapes } from './walk/findings.ts';
import { overviewShape } from './walk/overview.ts';
import { resourceShapes } from './walk/resources.ts';
import { reviewShape } from './walk/review.ts';
import { amount, checked, each, fields, flag, matching, oneOf, optional } from './walk/shape.ts';
import { timelineShape } from './walk/timeline.ts';
import { vocabulary } from './walk/vocabulary.ts';

export type Discloser = ReturnType<typeof discloser>;

export const disclose = (analysis: Analysis, policy: Policy): Analysis => discloser(policy).analysis(analysis);

/** The parts of an analysis, each as a policy lets it out. */
export function discloser(policy: Policy) {
  const words = vocabulary(policy);
  const { address, file, foreign, id, time, ref, sentence: text, codeIn } = words;
  const texts = each(text);
  const findings = findingShapes(words, policy);
  const { summary, resource, edge } = resourceShapes(words);
  const [overview, review, timeline] = [overviewShape(words, findings), reviewShape(words), timelineShape(words)];

  const reproduction = fields<Reproduction>({
    story: id,
    finding: optional(id),
    files: each((data) => fields<typeof data>({ path: file, text: codeIn(data?.path) })(data)),
    steps: texts,
    caveats: texts,
  });

  const record = fields<LogRecord>({
    file,
    line: amount,
    level: oneOf(LEVELS),
    time: optional(time),
    text: foreign,
    resource: optional(address),
    http: optional(
      fields<Http>({
        role: oneOf(['request', 'response']),
        exchange: amount,
        operation: optional(foreign),
        status: optional(amount),
        retry: optional(flag),
        throttled: optional(flag),
        guess: optional(flag),
      }),
    ),
  });

  const note = fields<Note>({
    id,
    on: (on) => ('finding' in Object(on) && 'finding' in on ? { finding: id(on.finding) } : ref(on as Ref)),
    text: (data) => policy.note(checked(data, typeof data === 'string')),
  });

  const analysis = fields<Analysis>({
    overview,
    risks: each(findings.risk),
    review: optional(review),
    resources: each(resource),
    edges: each(edge),
    excerpts: each((data) => fields<Excerpt>({ file, firstLine: amount, text: codeIn(data?.file) })(data)),
    reproductions: each(reproduction),
    log: each(record),
    timeline: optional(timeline),
    notes: each(note),
    masked: each(fields<Masked>({ placeholder: matching(new RegExp(`^${PLACEHOLDER}$`)), reason: foreign })),
    leftOut: optional(each(oneOf(SECTIONS))),
  });

  return {
    ...words,
    summary,
    resource,
    overview,
    risk: findings.risk,
    review,
    edge,
    reproduction,
    record,
    timeline,
    note,
    analysis,
  };
}
