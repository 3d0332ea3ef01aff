// What the page may ask of the engine. It names things by id: it cannot make the engine read a path.
import { z } from 'zod';
import { Arrangement, Condition, COPIES } from '../browse/choices.ts';
import { GraphRequest, Steps } from '../graph/request.ts';
import { LEVELS } from '../model/log.ts';
import { ACTIONS } from '../model/plan.ts';
import { STAGES } from '../model/run.ts';
import { ExportOptions } from '../report/options.ts';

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

export type Method = keyof typeof ARGUMENTS;
export type Argument<M extends Method> = z.input<(typeof ARGUMENTS)[M]>;
