import type { Apply } from './apply.ts';
import type { Command } from './command.ts';
import type { LoggedCommand } from './log.ts';
import type { Place } from './place.ts';
import type { Plan } from './plan.ts';
import type { Backend, State } from './state.ts';
import type { Text } from './text.ts';
import type { Tool } from './tool.ts';

export const FILE_FORMATS = [
  'configuration',
  'variables',
  'module-manifest',
  'lock-file',
  'workspace',
  'state',
  'state-json',
  'backend-stub',
  'plan-json',
  'plan-binary',
  'plan-gob',
  'encrypted',
  'console',
  'json-stream',
  'debug-log',
  'bundle',
  'other',
] as const;
export type Format = (typeof FILE_FORMATS)[number];

/** Blocks of configuration found in pasted text. */
export interface Snippet {
  is: 'snippet';
  place: Place;
  text: string;
}

export type Piece = State | Backend | Plan | Apply | LoggedCommand | Snippet;

/** Something that the evidence lacks, and how to get it. */
export interface Gap {
  what: Text;
  commands: Command[];
}

/** What a reader makes of one file. */
export interface Reading {
  format: Format;
  /** For a file that is not ours, what it seems to be. */
  seems?: string;
  tool?: Tool;
  /** In the file's order. */
  pieces: Piece[];
  /** Plain sentences about whatever could not be read. */
  problems: string[];
  /** Why it holds nothing, where that is more than chance damage. */
  flaw?: 'empty' | 'conflict';
  /** For a file that is recognised and cannot be read as it is. */
  remedy?: Gap;
}

export interface EvidenceFile extends Reading {
  /** As in `Place`. */
  path: string;
  /** The user named this very file, and not only its directory. */
  given?: boolean;
  /** Milliseconds. It only breaks ties. */
  modified: number;
}

/** Everything that the user opened. */
export interface Evidence {
  /** The directory's or file's own name. */
  name: string;
  files: EvidenceFile[];
  /** Configuration, variables, manifests and whatever small text may be a template. Nothing else can be evaluated. */
  texts: Map<string, string>;
  /** The paths among `files` and `texts` that were never in clear on this disk: a pulled state, `TF_VAR_*`, `-var`. */
  neverOnDisk?: string[];
}
