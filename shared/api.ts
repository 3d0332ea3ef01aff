// The one contract between the page and the engine. The page names things by id: it cannot make the engine read a path.
// Everything in an answer is masked, except in that of `reveal`. Arguments and answers are plain JSON.
import { z } from 'zod';
import { Arrangement, Condition, COPIES } from './browse/choices.ts';
import type { StateChange } from './browse/states.ts';
import { GraphRequest, Steps } from './graph/request.ts';
import type { graphOf } from './graph/view.ts';
import type { Address } from './model/address.ts';
import type {
  Edge,
  Excerpt,
  Masked,
  StandIn,
  Note,
  Overview,
  Resource,
  ResourceSummary,
  RunSummary,
} from './model/analysis.ts';
import type { Finding, Risk } from './model/finding.ts';
import { LEVELS, type LogRecord } from './model/log.ts';
import type { Path } from './model/path.ts';
import { ACTIONS, type Action } from './model/plan.ts';
import type { Ref } from './model/ref.ts';
import type { Review } from './model/review.ts';
import { STAGES } from './model/run.ts';
import type { Timeline } from './model/timeline.ts';
import type { Value } from './model/value.ts';
import { ExportOptions } from './report/options.ts';

export const FLAGS = ['finding', 'failed', 'moved', 'importing', 'drifted', 'tainted', 'deposed'] as const;
export type Flag = (typeof FLAGS)[number];

/** JSON turns a missing argument into null. */
const none = z.void().nullable();
const id = z.string().max(200);
const words = z.string().max(1000);
const ref = z.object({ resource: z.string(), path: Steps });
const place = z.object({ file: z.string(), line: z.int().min(1).optional() });
const instance = { address: z.string(), deposed: z.string().optional() };
const page = { offset: z.int().min(0), limit: z.int().min(0).max(2000) };

/** An empty or absent list lets everything through. */
const ResourceFilter = z.object({
  actions: z.array(z.enum(ACTIONS)).optional(),
  /** Without instance keys, the root being ''. */
  modules: z.array(z.string()).optional(),
  types: z.array(z.string()).optional(),
  providers: z.array(z.string()).optional(),
  flags: z.array(z.enum(FLAGS)).optional(),
  /** As in `search`. */
  text: words.optional(),
  /** On the values in the state. */
  conditions: z.array(Condition).max(20).optional(),
});
export type ResourceFilter = z.infer<typeof ResourceFilter>;

const LogFilter = z.object({
  /** This level and those above it. */
  level: z.enum(LEVELS).optional(),
  resource: z.string().optional(),
  /** As in `search`. */
  text: words.optional(),
  /** Requests and responses only. */
  http: z.boolean().optional(),
  within: z.object({ file: z.string(), line: z.int(), lastLine: z.int() }).optional(),
});
export type LogFilter = z.infer<typeof LogFilter>;

export const ARGUMENTS = {
  home: none,
  /** Opens an `Offer`, a recent directory or a kept run. What was open stays open if this fails or is cancelled. */
  open: z.object({ id, root: z.string().optional(), run: z.string().optional() }),
  paste: z.object({ text: z.string() }),
  /** Reads what is open again, perhaps for another of its roots or runs. */
  reload: z.object({ root: z.string().optional(), run: z.string().optional() }),
  /** Stops the load in progress, whose call then fails as `cancelled`. */
  cancel: none,

  risks: none,
  resources: z.object({ filter: ResourceFilter, ...page }),
  facets: none,
  table: Arrangement.extend({ filter: ResourceFilter, ...page }),
  /** The attributes that the matching instances have and that hold the text, the commonest first. */
  attributes: z.object({ filter: ResourceFilter, text: words }),
  /** All the matching instances, as text. */
  copy: Arrangement.extend({ filter: ResourceFilter, as: z.enum(COPIES) }),
  /** Every state in the opened files. Only when `Opened.live`. */
  states: none,
  /** By their positions among the `states`. `text` filters by address and by kind of change. */
  compareStates: z.object({ earlier: z.int().min(0), later: z.int().min(0), text: words, ...page }),
  /** All the words, in any case, in one address, attribute or value; a "quoted phrase" is one word. */
  search: z.object({ text: words, limit: page.limit }),
  resource: z.object(instance),
  /** The real value at a path. Only when `Opened.live`. */
  reveal: z.object({
    ...instance,
    stage: z.enum([...STAGES, 'saved', 'refreshed']),
    path: Steps,
  }),
  /** Configuration or console text: whole, or around the line if it is long. Null for states, plan files and logs. */
  source: place,
  graph: GraphRequest,
  /** The edges into one instance, with their hops; those from one instance or attribute if `from` is given. */
  edges: z.object({ into: z.string(), from: ref.optional() }),

  log: z.object({ filter: LogFilter, ...page }),
  /** The offset, under a filter, of the record that holds a place. */
  logOffset: z.object({ filter: LogFilter, place }),
  /** The request and response that share `LogRecord.http.exchange`. */
  exchange: z.object({ file: z.string(), exchange: z.int() }),
  /** The retries and the throttled responses, without their text. It waits for the whole log. */
  hitches: none,
  timeline: none,
  /** Null unless the plan has yet to be applied. */
  review: none,
  /** The review as Markdown for a pull request. */
  comment: none,
  /** Ticks a reason off or on again, approves the plan or withdraws that; with neither, it only asks. */
  marks: z.object({ tick: z.object({ id, done: z.boolean() }).optional(), approve: z.boolean().optional() }),

  notes: none,
  /** Adds a note, or with `id` rewrites one. */
  saveNote: z.object({
    id: id.optional(),
    on: z.union([z.object({ finding: z.string() }), ref]),
    text: z.string().min(1).max(20_000),
  }),
  deleteNote: z.object({ id }),
  /** Makes the file and its preview together; `Host.save` then writes those very bytes. */
  export: ExportOptions,

  history: none,
  /** A kept run, or a directory with all its runs and notes. */
  erase: z.object({ id }),
  compare: z.object({ earlier: id, later: id }),
};

export interface Answers {
  home: Home;
  open: Opened | RootChoice;
  paste: Opened | RootChoice;
  reload: Opened | RootChoice;
  cancel: null;
  risks: Risk[];
  resources: Page<ResourceSummary>;
  facets: Facets;
  table: Page<ResourceSummary & { cells: string[] }>;
  attributes: Facet[];
  copy: string;
  states: StateSummary[];
  compareStates: Page<StateChange> & { counts: Facet<StateChange['change']>[] };
  search: { hits: Hit[]; more: boolean };
  resource: Resource | null;
  reveal: Value;
  source: Excerpt | null;
  graph: ReturnType<typeof graphOf>;
  edges: Edge[];
  log: Page<LogRecord> & {
    /** The log is still being read, so `total` may grow: ask again at the next `log-grew`. */
    growing: boolean;
  };
  logOffset: number;
  exchange: LogRecord[];
  hitches: LogRecord[];
  timeline: Timeline | null;
  review: Review | null;
  comment: string;
  marks: Marks;
  /** Oldest first, which is how they are numbered. */
  notes: Note[];
  saveNote: Note[];
  deleteNote: Note[];
  export: Export;
  history: History;
  erase: History;
  compare: Comparison;
}

export type Method = keyof typeof ARGUMENTS;
export type Argument<M extends Method> = z.input<(typeof ARGUMENTS)[M]>;

/** How far the reviewer of a plan has got. */
export interface Marks {
  /** The reasons that were ticked off, and still change the same things in the same way. */
  ticked: string[];
  /** How this plan differs from the one that was last approved in its directory. */
  since: { approvedAt: string; added: Address[]; altered: Address[]; dropped: Address[] } | null;
}

export interface Failure {
  /** `refused`: the input cannot be used. `invalid`: bad arguments. `fault`: our bug. `died`: the engine is gone. */
  kind: 'refused' | 'invalid' | 'cancelled' | 'fault' | 'died';
  /** A sentence for the user. */
  message: string;
}
export type Result<T> = { ok: true; value: T } | { ok: false; failure: Failure };

/** No call rejects. */
export type Api = { [M in Method]: (argument: Argument<M>) => Promise<Result<Answers[M]>> };

export type EngineEvent =
  /** While `open`, `paste` or `reload` is pending. */
  | { is: 'progress'; doing: string; fraction?: number }
  | { is: 'files-changed' }
  | { is: 'log-grew' }
  /** The run is now in the history under this id. */
  | { is: 'kept'; id: string }
  /** Worth telling in passing: the history cannot be used, or old runs were dropped from it. */
  | { is: 'warning'; message: string }
  /** What was open is lost; `reload` opens it again. */
  | { is: 'died'; message: string };

/** Something that the user chose outside the page, and that `open` may therefore read. */
export interface Offer {
  id: string;
  name: string;
}

export interface Home {
  /** What the command line named, which the page opens at once. */
  launched: Offer | null;
  example: Offer | null;
  /** Absent while `launched` is being read: ask for it afterwards. */
  history?: History;
}

export interface RootOffer {
  name: string;
  lacks?: 'state, plan or output';
}

export interface Opened {
  is: 'opened';
  overview: Overview;
  from: 'files' | 'paste' | 'bundle' | 'history';
  /** The evidence itself is at hand, so values can be revealed and `reload` can show another run. */
  live: boolean;
  /** The root modules in the evidence, and the one that is shown. */
  roots: RootOffer[];
  root: string | null;
  /** The id of its entry in `History.directories`. */
  directory: string;
  /** Its id there, if it was opened from the history. */
  kept?: string;
}

/** Several root modules were found: repeat the call with one of them as `root`. */
export interface RootChoice {
  is: 'root-choice';
  roots: RootOffer[];
}

export interface Page<Row> {
  total: number;
  rows: Row[];
}

export interface Facet<Name = string> {
  name: Name;
  count: number;
}

/** Of all the resources, whatever the filter. */
export interface Facets {
  total: number;
  actions: Facet<Action>[];
  modules: Facet[];
  types: Facet[];
  providers: Facet[];
  flags: Facet<Flag>[];
}

export interface StateSummary {
  file: string;
  serial?: number;
  instances: number;
  /** What it is to the run that is shown. */
  role?: 'before' | 'after';
}

export interface Hit {
  address: Address;
  deposed?: string;
  /** Empty where the address alone matches. */
  path: Path;
  /** The value, cut to the part around the match. */
  snippet: string;
}

export interface ExportedFile {
  name: string;
  type: string;
  base64: string;
}

export interface Occurrence {
  part: string;
  line: number;
  /** The text before it on that line. */
  after: string;
  times: number;
}

export interface Export {
  file: ExportedFile;
  /** The file's text, or that of each member of a bundle. */
  parts: { name: string; text: string }[];
  /** The placeholders that occur in it. */
  masked: (Masked & Occurrence & { canUnmask: boolean })[];
  standIns: StandIn[];
  /** How often each text that the user chose was masked. */
  chosen: { text: string; times: number }[];
}

export interface KeptRun {
  id: string;
  run: Omit<RunSummary, 'label'> & { label: string };
  /** ISO 8601. */
  keptAt: string;
  findings: number;
  /** That of the first finding, or else the situation's title. */
  headline: string;
  /** Those that were written on it, and are erased with it. */
  notes: number;
  bytes: number;
}

export interface KeptDirectory {
  id: string;
  name: string;
  /** Where it is, to show. Null for pastes and uploads, of which only the kept runs can be opened again. */
  location: string | null;
  notes: number;
  /** Latest first. */
  runs: KeptRun[];
}

export interface History {
  /** Latest first. */
  directories: KeptDirectory[];
  /** Why the store cannot be used. Everything else still works, but notes last only while the run is open. */
  problem: string | null;
}

export interface Difference {
  address: Address;
  /** Absent from a run that does not have it. */
  earlier?: { action: Action | null };
  later?: { action: Action | null };
  /** Where the last value that each run records differs. */
  attributes: { path: Path; earlier?: Value; later?: Value }[];
}

export interface Comparison {
  earlier: KeptRun;
  later: KeptRun;
  findings: { gone: Finding[]; stayed: Finding[]; appeared: Finding[] };
  /** Changed from the same value to the same value in both runs. */
  recurring: Ref[];
  /** The runs whose names and values are stand-ins, so that what differs in them may in truth be the same. */
  standIns: ('earlier' | 'later')[];
  /** The first thousand. */
  differences: Page<Difference>;
}
