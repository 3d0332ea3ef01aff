// The one walk over all that may leave the engine. A field that is not classified here does not compile.
import {
  LOOKS,
  ROLES,
  SECTIONS,
  type Analysis,
  type Delay,
  type Edge,
  type Excerpt,
  type FileSummary,
  type Masked,
  type Note,
  type Output,
  type Overview,
  type Reproduction,
  type Resource,
  type ResourceSummary,
  type RunSummary,
} from '../model/analysis.ts';
import { FILE_FORMATS, type Gap } from '../model/evidence.ts';
import { FAILURES } from '../model/failure.ts';
import {
  BLAMES,
  CAUSES,
  CONFIDENCES,
  KINDS,
  NOTICES,
  TONES,
  type Advice,
  type Contrast,
  type Edit,
  type Finding,
  type Notice,
  type Quote,
  type Risk,
  type Setback,
  type Situation,
  type Suspect,
} from '../model/finding.ts';
import { LEVELS, type Exchange, type Http, type LogRecord } from '../model/log.ts';
import { ACTIONS } from '../model/plan.ts';
import type { Ref } from '../model/ref.ts';
import {
  EFFECTS,
  REASONS,
  type Danger,
  type Delta,
  type Move,
  type Reason,
  type Review,
  type ReviewedChange,
} from '../model/review.ts';
import { OUTCOMES, PROGRESSES, STAGES, type Recorded } from '../model/run.ts';
import type { Name } from '../model/strings.ts';
import {
  BAR_ACTIONS,
  BAR_STATUSES,
  CLOCKS,
  TIES,
  type Bar,
  type Pace,
  type Timeline,
  type Unstarted,
} from '../model/timeline.ts';
import type { Tool } from '../model/tool.ts';
import { PLACEHOLDER } from './placeholder.ts';
import type { Policy } from './policy.ts';
import {
  amount,
  checked,
  each,
  fields,
  flag,
  matching,
  nullable,
  oneOf,
  optional,
  type Fields,
  type Shape,
} from './walk/shape.ts';
import { vocabulary } from './walk/vocabulary.ts';

export type Discloser = ReturnType<typeof discloser>;

export const disclose = (analysis: Analysis, policy: Policy): Analysis => discloser(policy).analysis(analysis);

/** The parts of an analysis, each as a policy lets it out. */
export function discloser(policy: Policy) {
  const words = vocabulary(policy);
  const { name, address, path, file, code, foreign, id, version, time, ordinal, url } = words;
  const { place, ref, hop, provider, sentence: text, command, valueAt, codeIn } = words;
  const [addresses, texts, commands] = [each(address), each(text), each(command)];

  const tool = fields<Tool>({
    name: optional(oneOf(['terraform', 'tofu'])),
    version: optional(version),
    terragrunt: optional(flag),
    directory: optional(file),
  });
  const gap = fields<Gap>({ what: text, commands });
  const quote = fields<Quote>({ place, text: foreign });

  const contrast: Shape<Contrast> = (data) => {
    const side = fields<Contrast['from']>({ stage: oneOf([...STAGES, 'configured']), value: valueAt(data) });
    const disclosed = fields<Contrast>({
      resource: nullable(address),
      path: words.pathIn(data?.resource),
      from: side,
      to: side,
    })(data);
    return policy.contrast?.(disclosed, data) ?? disclosed;
  };

  const exchange = fields<Exchange>({
    place,
    operation: foreign,
    resource: optional(address),
    resourceType: optional(name),
    status: optional(amount),
    sent: foreign,
    received: optional(foreign),
    uncertain: optional(flag),
  });

  const edits = optional(each(fields<Edit>({ place, before: code, after: code })));
  const advice = fields<Advice>({
    blame: nullable(oneOf(BLAMES)),
    provider: optional(provider),
    // It becomes a link.
    tracker: optional((data) => name(matching<Name>(/^[\w.-]+\/[\w.-]+$/)(data))),
    workaround: text,
    commands,
    edits,
    alternative: optional(text),
    prevention: optional(text),
    fix: optional(text),
    knownIssue: optional(fields<NonNullable<Advice['knownIssue']>>({ urls: each(url), fixedIn: optional(version) })),
  });

  const finding = fields<Finding>({
    id,
    story: id,
    unit: optional(file),
    run: optional(ordinal),
    elsewhere: optional(flag),
    kind: oneOf(KINDS),
    resource: nullable(address),
    attributes: each(path),
    cause: nullable(oneOf(CAUSES)),
    confidence: oneOf(CONFIDENCES),
    origin: nullable(ref),
    headline: text,
    grounds: texts,
    hops: each(hop),
    cycle: optional(addresses),
    cut: optional(amount),
    triggers: each(contrast),
    originValues: each(contrast),
    victimValues: each(contrast),
    fallout: each(ref),
    suspects: each(fields<Suspect>({ cause: oneOf(CAUSES), origin: nullable(ref), reason: text })),
    settle: optional(gap),
    accused: optional(provider),
    errors: each(quote),
    log: each(quote),
    exchanges: each(exchange),
    advice,
  });

  const setback = fields<Setback>({
    is: oneOf([...FAILURES, 'other']),
    resources: addresses,
    place: optional(place),
    headline: text,
    message: optional(foreign),
    blocked: addresses,
    advice: text,
    edits,
    commands,
  });

  const situation = fields<Situation>({
    title: text,
    tone: oneOf(TONES),
    sentences: texts,
    setbacks: each(setback),
    commands,
    finished: addresses,
    failed: addresses,
    notStarted: addresses,
    destroyed: addresses,
    tainted: addresses,
    untracked: addresses,
  });

  const run = fields<RunSummary>({ id: ordinal, label: text, outcome: oneOf(OUTCOMES), timestamp: optional(time) });

  const output: Shape<Output> = (data) => {
    const value = valueAt({ path: [data?.name] });
    return fields<Output>({ name, action: oneOf(ACTIONS), before: value, after: value, actual: optional(value) })(data);
  };

  const overview = fields<Overview>({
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

  const summaryFields: Fields<ResourceSummary> = {
    address,
    deposed: optional(foreign),
    provider: name,
    action: nullable(oneOf(ACTIONS)),
    progress: optional(oneOf(PROGRESSES)),
    inState: flag,
    tainted: optional(flag),
    drifted: optional(flag),
    movedFrom: optional(address),
    importing: optional(flag),
    reason: optional(name),
    forcedBy: each(path),
    declared: optional(place),
  };

  const resource: Shape<Resource> = (data) => {
    const rest = optional(fields<NonNullable<Recorded['rest']>>({ printed: each(path), place }));
    const recorded = fields<Recorded>({ value: valueAt({ resource: data?.address, path: [] }), place, rest });
    const stage = optional(recorded);
    return fields<Resource>({
      ...summaryFields,
      delays: optional(each(fields<Delay>({ path, hop }))),
      stages: fields<Resource['stages']>({
        prior: stage,
        planned: stage,
        replanned: stage,
        actual: stage,
        next: stage,
      }),
      drift: optional(fields({ saved: recorded, refreshed: recorded })),
    })(data);
  };

  const risk = fields<Risk>({
    origin: ref,
    likely: flag,
    victims: addresses,
    silent: addresses,
    reason: text,
    wayAround: text,
  });
  const edge = fields<Edge>({ from: ref, to: ref, look: oneOf(LOOKS), hops: each(hop) });

  const delta: Shape<Delta> = (data) => {
    const value = valueAt(data);
    return fields<Delta>({
      resource: address,
      path,
      before: value,
      after: value,
      decoded: optional(flag),
      times: amount,
    })(data);
  };

  const move: Shape<Move> = (data) => {
    const shown = fields<Move>({ from: address, to: address, edits: each(path), masked: optional(flag) })(data);
    return shown.from === data.from && shown.to === data.to ? shown : { ...shown, masked: true };
  };

  const review = fields<Review>({
    headline: text,
    counts: fields<Review['counts']>({
      ...{ create: amount, update: amount, replace: amount, delete: amount, forget: amount, read: amount },
      ...{ import: amount, move: amount, output: amount },
    }),
    dangers: each(
      fields<Danger>({
        resource: address,
        deposed: optional(foreign),
        action: oneOf(['delete', 'replace']),
        losesData: flag,
        createsFirst: flag,
        forcedBy: each(path),
        reasons: each(id),
        movesTo: optional(address),
      }),
    ),
    reasons: each(
      fields<Reason>({
        id,
        reason: nullable(oneOf(REASONS)),
        text,
        hops: each(hop),
        place: optional(place),
        deltas: each(delta),
        more: amount,
        starts: addresses,
        changes: addresses,
        advice: optional(text),
        commands,
      }),
    ),
    moves: each(move),
    changes: each(
      fields<ReviewedChange>({
        address,
        deposed: optional(foreign),
        action: oneOf(EFFECTS),
        reasons: each(id),
        follows: each(fields({ from: ref, to: path })),
      }),
    ),
    printed: flag,
    partial: flag,
    caveats: texts,
  });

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

  const bar = fields<Bar>({
    address,
    action: oneOf(BAR_ACTIONS),
    deposed: optional(flag),
    status: oneOf(BAR_STATUSES),
    start: amount,
    end: amount,
    open: optional(flag),
    logged: optional(fields({ file, line: amount, lastLine: amount })),
    after: optional(fields({ bar: amount, tie: oneOf(TIES) })),
    held: optional(fields({ since: amount, by: hop })),
    queued: optional(fields({ since: amount, behind: amount })),
  });

  const timeline = fields<Timeline>({
    clock: oneOf(CLOCKS),
    began: optional(time),
    seconds: amount,
    peak: amount,
    limit: optional(amount),
    bars: each(bar),
    chain: each(amount),
    unstarted: each(fields<Unstarted>({ address, action: oneOf(ACTIONS), blockedBy: optional(address) })),
  });

  const note = fields<Note>({
    id,
    on: (on) => ('finding' in Object(on) && 'finding' in on ? { finding: id(on.finding) } : ref(on as Ref)),
    text: (data) => policy.note(checked(data, typeof data === 'string')),
  });

  const analysis = fields<Analysis>({
    overview,
    risks: each(risk),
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
    summary: fields(summaryFields),
    resource,
    overview,
    risk,
    review,
    edge,
    reproduction,
    record,
    timeline,
    note,
    analysis,
  };
}
