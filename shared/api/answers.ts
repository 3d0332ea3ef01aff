// What the engine answers, in plain JSON. Everything in it is masked, except in the answer to `reveal`.
import type { StateChange } from '../browse/states.ts';
import type { graphOf } from '../graph/view.ts';
import type { Address } from '../model/address.ts';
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
} from '../model/analysis.ts';
import type { Finding, Risk } from '../model/finding.ts';
import type { LogRecord } from '../model/log.ts';
import type { Path } from '../model/path.ts';
import type { Action } from '../model/plan.ts';
import type { Ref } from '../model/ref.ts';
import type { Review } from '../model/review.ts';
import type { Timeline } from '../model/timeline.ts';
import type { Value } from '../model/value.ts';
import type { Flag } from './arguments.ts';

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

/** How far the reviewer of a plan has got. */
export interface Marks {
  /** The reasons that were ticked off, and still change the same things in the same way. */
  ticked: string[];
  /** How this plan differs from the one that was last approved in its directory. */
  since: { approvedAt: string; added: Address[]; altered: Address[]; dropped: Address[] } | null;
}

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
