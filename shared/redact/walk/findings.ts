// What went wrong or may go wrong, and what to do about it.
import type { Gap } from '../../model/evidence.ts';
import { FAILURES } from '../../model/failure.ts';
import {
  BLAMES,
  CAUSES,
  CONFIDENCES,
  KINDS,
  TONES,
  type Advice,
  type Contrast,
  type Edit,
  type Finding,
  type Quote,
  type Risk,
  type Setback,
  type Situation,
  type Suspect,
} from '../../model/finding.ts';
import type { Exchange } from '../../model/log.ts';
import { STAGES } from '../../model/run.ts';
import type { Name } from '../../model/strings.ts';
import type { Policy } from '../policy.ts';
import { amount, each, fields, flag, matching, nullable, oneOf, optional, type Shape } from './shape.ts';
import type { Vocabulary } from './vocabulary.ts';

export function findingShapes(words: Vocabulary, policy: Policy) {
  const {
    name,
    address,
    path,
    file,
    code,
    foreign,
    id,
    version,
    ordinal,
    url,
    place,
    ref,
    hop,
    provider,
    sentence: text,
    command,
    valueAt,
  } = words;
  const [addresses, texts, commands] = [each(address), each(text), each(command)];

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

  const risk = fields<Risk>({
    origin: ref,
    likely: flag,
    victims: addresses,
    silent: addresses,
    reason: text,
    wayAround: text,
  });

  return { gap, finding, situation, risk };
}
