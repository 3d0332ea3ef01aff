// The shape of `analysis.json`. A bundle comes from a stranger, so nothing in it is believed before it has passed this.
import { z } from 'zod';
import type { Analysis } from '../model/analysis.ts';
import { CAUSES, CONFIDENCES, KINDS } from '../model/finding.ts';
import { LIMITS } from '../model/limits.ts';
import { LEVELS } from '../model/log.ts';
import { ACTIONS } from '../model/plan.ts';
import { STAGES } from '../model/run.ts';
import type { Value } from '../model/value.ts';

const isRecord = (data: unknown): data is Record<string, unknown> =>
  typeof data === 'object' && data !== null && !Array.isArray(data);

/** By hand, since zod's records drop a member named `__proto__`, and its recursion has no limit. */
function isValue(data: unknown, depth = 0): boolean {
  if (!isRecord(data) || depth > LIMITS.depth + 1) return false;
  const isPart = (part: unknown) => isValue(part, depth + 1);
  switch (data.kind) {
    case 'null':
    case 'unknown':
      return true;
    case 'bool':
      return typeof data.value === 'boolean';
    case 'number':
      return typeof data.value === 'string' && /^-?\d+(\.\d+)?(e[+-]?\d+)?$/.test(data.value);
    case 'string':
      return typeof data.value === 'string';
    case 'sequence':
      return Array.isArray(data.items) && data.items.every(isPart);
    case 'object':
      return isRecord(data.members) && Object.values(data.members).every(isPart) && (!data.rest || isPart(data.rest));
    case 'unrecorded':
      return !data.shown || isPart(data.shown);
    default:
      return false;
  }
}

const text = z.string();
const texts = z.array(text);
const flag = z.boolean().optional();
const value = z.custom<Value>((data) => isValue(data));
const path = z.array(z.union([text, z.number()]));
const place = z.object({ file: text, line: z.number().optional() });
const ref = z.object({ resource: text, attribute: text.nullable() });
const hops = z.array(z.object({ name: text, place: place.optional(), expression: text.optional() }));
const gap = z.object({ what: text, commands: texts });
const tool = z.object({ name: z.enum(['terraform', 'tofu']).optional(), version: text.optional(), terragrunt: flag });
const provider = z.object({ name: text, namespace: text.optional(), host: text.optional(), version: text.optional() });
const quotes = z.array(z.object({ place, text }));
const side = z.object({ stage: z.enum([...STAGES, 'configured']), value });
const contrasts = z.array(z.object({ resource: text.nullable(), path, from: side, to: side }));
const recorded = z.object({ value, place });

const advice = z.object({
  blame: z.enum(['provider', 'core', 'configuration']).nullable(),
  provider: provider.optional(),
  // These two become links.
  tracker: text.regex(/^[\w.-]+\/[\w.-]+$/).optional(),
  knownIssue: z
    .object({ urls: z.array(text.regex(/^https:\/\/github\.com\/[\w./#-]+$/)), fixedIn: text.optional() })
    .optional(),
  workaround: text,
  commands: texts,
  prevention: text.optional(),
  fix: text.optional(),
});

const exchange = z.object({
  place,
  operation: text,
  resource: text.optional(),
  resourceType: text.optional(),
  status: z.number().optional(),
  sent: text,
  received: text.optional(),
});

const finding = z.object({
  id: text,
  story: text,
  kind: z.enum(KINDS),
  resource: text.nullable(),
  attributes: texts,
  cause: z.enum(CAUSES).nullable(),
  confidence: z.enum(CONFIDENCES),
  origin: ref.nullable(),
  via: texts,
  headline: text,
  grounds: texts,
  hops,
  triggers: contrasts,
  originValues: contrasts,
  victimValues: contrasts,
  fallout: z.array(ref),
  suspects: z.array(z.object({ cause: z.enum(CAUSES), origin: ref.nullable(), reason: text })),
  settle: gap.optional(),
  accused: provider.optional(),
  errors: quotes,
  log: quotes,
  exchanges: z.array(exchange),
  advice,
});

const run = z.object({
  id: text,
  label: text,
  outcome: z.enum(['not-applied', 'plan-failed', 'failed', 'complete', 'unrecorded']),
  timestamp: text.optional(),
});

const situation = z.object({
  title: text,
  tone: z.enum(['harm', 'failed', 'attention', 'calm']),
  sentences: texts,
  commands: texts,
  finished: texts,
  failed: texts,
  notStarted: texts,
  destroyed: texts,
  tainted: texts,
  untracked: texts,
});

const notice = z.object({
  kind: z.enum(['tolerated', 'unplanned-change', 'drift', 'error', 'evidence']),
  resource: text.nullable(),
  attributes: texts,
  text,
  place: place.optional(),
});

const file = z.object({
  path: text,
  // Only a label, so a format that a later release reads does not make its bundles unreadable.
  format: z.custom<Analysis['overview']['files'][number]['format']>((data) => typeof data === 'string'),
  seems: text.optional(),
  tool: tool.optional(),
  runs: texts,
  gave: texts,
  problems: texts,
});

const overview = z.object({
  name: text,
  run,
  runs: z.array(run),
  tool,
  providers: z.array(provider),
  stages: z.array(z.enum(STAGES)),
  situation,
  findings: z.array(finding),
  notices: z.array(notice),
  files: z.array(file),
  missing: z.array(gap),
  outputs: z.array(z.object({ name: text, action: z.enum(ACTIONS), before: value, after: value })),
});

const resource = z.object({
  address: text,
  deposed: text.optional(),
  provider: text,
  action: z.enum(ACTIONS).nullable(),
  progress: z.enum(['finished', 'failed', 'not-started', 'unrecorded']).optional(),
  inState: z.boolean(),
  tainted: flag,
  drifted: flag,
  movedFrom: text.optional(),
  importing: flag,
  reason: text.optional(),
  forcedBy: z.array(path),
  declared: place.optional(),
  stages: z.partialRecord(z.enum(STAGES), recorded),
  drift: z.object({ saved: recorded, refreshed: recorded }).optional(),
});

const record = z.object({
  file: text,
  line: z.number(),
  level: z.enum(LEVELS),
  time: text.optional(),
  text,
  resource: text.optional(),
  http: z.object({ role: z.enum(['request', 'response']), exchange: z.number() }).optional(),
});

export const AnalysisSchema = z.object({
  overview,
  risks: z.array(z.object({ origin: ref, victims: texts, silent: texts, reason: text, wayAround: text })),
  resources: z.array(resource),
  edges: z.array(z.object({ from: ref, to: ref, look: z.enum(['known', 'unknown', 'missed', 'order']), hops })),
  excerpts: z.array(z.object({ file: text, firstLine: z.number(), text })),
  reproductions: z.array(
    z.object({ story: text, files: z.array(z.object({ path: text, text })), steps: texts, caveats: texts }),
  ),
  log: z.array(record),
  notes: z.array(z.object({ id: text, on: z.union([z.object({ finding: text }), ref]), text })),
  masked: z.array(z.object({ placeholder: text, reason: text })),
}) satisfies z.ZodType<Analysis>;
