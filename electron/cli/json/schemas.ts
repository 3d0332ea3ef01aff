import { z } from 'zod';
import { FAILURES } from '../../../shared/model/failure.ts';
import { CAUSES, CONFIDENCES, KINDS } from '../../../shared/model/finding.ts';
import { ACTIONS } from '../../../shared/model/plan.ts';
import { EFFECTS, REASONS } from '../../../shared/model/review.ts';

// The commands import only the types, so that they start without zod. A test writes docs/schemas from these.

const strings = z.array(z.string());
const Ref = z.object({ resource: z.string(), attribute: z.string().nullable() });
const Gap = z.object({ what: z.string(), commands: strings });
const Tool = z.object({
  name: z.enum(['terraform', 'tofu']).optional(),
  version: z.string().optional(),
  terragrunt: z.boolean().optional(),
  directory: z.string().optional().describe('Where it ran, if not in the directory that was opened'),
});
const Provider = z.object({
  name: z.string(),
  namespace: z.string().optional(),
  host: z.string().optional(),
  version: z.string().optional(),
});
const Run = z.object({ id: z.string(), label: z.string(), outcome: z.string(), timestamp: z.string().optional() });
const Side = z.object({ stage: z.string(), value: z.string().describe('Masked, and written as in HCL') });
const Contrast = z.object({ resource: z.string().nullable(), attribute: z.string(), from: Side, to: Side });

const Edits = z
  .array(z.object({ file: z.string(), line: z.int().optional(), before: z.string(), after: z.string() }))
  .optional()
  .describe('Whole lines, and what to write in their place. Lines count in the file as it is');

const Finding = z.object({
  id: z.string(),
  story: z.string().describe('Shared by the findings of one origin'),
  unit: z.string().optional().describe('The Terragrunt unit, unless that is what was opened'),
  kind: z.enum(KINDS),
  resource: z.string().nullable().describe('The victim; null if the evidence does not name it'),
  attributes: strings,
  cause: z.enum(CAUSES).nullable(),
  confidence: z.enum(CONFIDENCES),
  cycle: strings.optional().describe('The members of a loop, each depending on the next'),
  origin: Ref.nullable(),
  via: strings.describe('The locals, variables and outputs between origin and victim'),
  headline: z.string(),
  grounds: strings,
  hops: z.array(z.object({ name: z.string(), file: z.string().optional(), line: z.int().optional() })),
  values: z.array(Contrast).describe("The origin's, then the victim's"),
  fallout: z.array(Ref),
  suspects: z.array(z.object({ cause: z.enum(CAUSES), origin: Ref.nullable(), reason: z.string() })),
  settle: Gap.optional(),
  advice: z.object({
    blame: z.enum(['provider', 'core', 'configuration']).nullable(),
    provider: Provider.optional(),
    tracker: z.string().optional().describe('A GitHub repository, as owner/name'),
    workaround: z.string(),
    commands: strings,
    edits: Edits,
    alternative: z.string().optional().describe('The second choice. Where there is one, the commands carry it out'),
    prevention: z.string().optional(),
    fix: z.string().optional(),
    knownIssue: z.object({ urls: strings, fixedIn: z.string().optional() }).optional(),
  }),
});

export const Diagnosis = z.object({
  schema: z.literal(1),
  findings: z.array(Finding),
  situation: z.object({
    title: z.string(),
    tone: z.enum(['harm', 'failed', 'attention', 'calm']),
    sentences: strings,
    errors: z
      .array(
        z.object({
          kind: z.enum([...FAILURES, 'other']),
          resources: strings,
          file: z.string().optional(),
          line: z.int().optional(),
          headline: z.string(),
          message: z.string().optional(),
          blocked: strings.describe('The changes that never started because of it'),
          advice: z.string(),
          edits: Edits,
          commands: strings.describe('To be typed only in the case that the advice names'),
        }),
      )
      .describe('The errors that are no finding'),
    commands: strings,
    finished: strings,
    failed: strings,
    notStarted: strings,
    destroyed: strings,
    tainted: strings,
    untracked: strings,
  }),
  notices: z.array(
    z.object({ kind: z.string(), resource: z.string().nullable(), attributes: strings, text: z.string() }),
  ),
  run: Run,
  tool: Tool,
  providers: z.array(Provider),
  problems: z.array(z.object({ path: z.string(), problem: z.string() })).describe('What could not be read'),
  missing: z.array(Gap),
});
export type Diagnosis = z.infer<typeof Diagnosis>;

export const Inspection = z.object({
  schema: z.literal(1),
  roots: strings.describe('The root modules to choose from; empty text is the directory that was opened'),
  root: z.string(),
  runs: z.array(Run),
  run: z.string().describe('The id of the run whose resources are listed'),
  files: z.array(
    z.object({
      path: z.string(),
      format: z.string(),
      seems: z.string().optional(),
      tool: Tool.optional(),
      runs: strings,
      gave: strings,
      problems: strings,
    }),
  ),
  resources: z.array(
    z.object({
      address: z.string(),
      deposed: z.string().optional(),
      inState: z.boolean(),
      action: z.enum(ACTIONS).nullable(),
      progress: z.enum(['finished', 'failed', 'not-started', 'unrecorded']).optional(),
      tainted: z.boolean().optional(),
      drifted: z.boolean().optional(),
      movedFrom: z.string().optional(),
      importing: z.boolean().optional(),
      reason: z.string().optional(),
    }),
  ),
  missing: z.array(Gap),
});
export type Inspection = z.infer<typeof Inspection>;

const Risk = z.object({
  origin: Ref,
  likely: z.boolean().describe('False where only its name speaks for it. Only a likely risk sets the exit status'),
  victims: strings,
  silent: strings.describe('The victims that would go stale without an error'),
  reason: z.string(),
  wayAround: z.string(),
});

export const Check = z.object({
  schema: z.literal(1),
  checked: z.enum(['plan', 'configuration']),
  findings: z.array(Finding).describe('What keeps a plan from being made. Empty where a plan was checked'),
  risks: z.array(Risk),
  accepted: z.array(Risk),
  unchecked: strings.describe('Modules whose source is not on disk'),
});
export type Check = z.infer<typeof Check>;

const Place = { file: z.string().optional(), line: z.int().optional() };
const unit = z.string().optional().describe('The root module, unit or plan file, where there are several');

export const Review = z.object({
  schema: z.literal(1),
  parts: z.array(
    z.object({
      unit,
      headline: z.string(),
      counts: z.record(z.string(), z.int()).describe('By action, and of imports, moves and outputs'),
      partial: z.boolean().describe('Planning failed or the plan is cut off, so it may do more'),
      caveats: strings,
    }),
  ),
  reasons: z.array(
    z.object({
      unit,
      id: z.string(),
      reason: z.enum(REASONS).nullable().describe('Null for the changes that the evidence does not explain'),
      text: z.string(),
      ...Place,
      hops: z.array(z.object({ name: z.string(), ...Place })).describe('From where it starts to an argument'),
      values: z.array(
        z.object({
          resource: z.string(),
          attribute: z.string(),
          times: z.int(),
          before: z.string(),
          after: z.string(),
        }),
      ),
      starts: strings.describe('The instances that it changes directly'),
      changes: strings.describe('Those and all that follows from them'),
      advice: z.string().optional(),
      commands: strings,
    }),
  ),
  dangers: z.array(
    z.object({
      unit,
      resource: z.string(),
      deposed: z.string().optional(),
      action: z.enum(['delete', 'replace']),
      losesData: z.boolean(),
      forcedBy: strings,
      reasons: strings.describe('The ids of the reasons behind the destroy itself'),
    }),
  ),
  moves: z.array(z.object({ unit, from: z.string(), to: z.string(), edits: strings.describe('What changes besides') })),
  changes: z.array(
    z.object({ unit, address: z.string(), deposed: z.string().optional(), action: z.enum(EFFECTS), reasons: strings }),
  ),
  risks: z.array(Risk.extend({ unit })),
});
export type Review = z.infer<typeof Review>;

export const History = z.object({
  schema: z.literal(1),
  directories: z.array(
    z.object({
      id: z.string(),
      name: z.string(),
      location: z.string().nullable().describe('Null for a paste or an upload'),
      notes: z.int(),
      runs: z.array(
        z.object({
          id: z.string(),
          run: Run,
          keptAt: z.string(),
          findings: z.int(),
          headline: z.string(),
          notes: z.int().describe('Those that are erased with it'),
          bytes: z.int(),
        }),
      ),
    }),
  ),
});
export type History = z.infer<typeof History>;
