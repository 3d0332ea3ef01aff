import type { Time } from '../../model/strings.ts';
import { ANY_ADDRESS } from './addresses.ts';

export interface Line {
  /** In the text as it was given. Lines that were flattened onto one share its number. */
  number: number;
  text: string;
  /** The Terragrunt unit, or the like, that printed it. */
  unit?: string;
  /** When it was printed, by its prefix. */
  time?: Time;
}

export const isBlank = (text: string): boolean => text.trim() === '';
export const indentOf = (text: string): number => text.length - text.trimStart().length;

/** Enough of a line to tell what it is, without its indentation. Patterns stay quick on it whatever the line's length. */
export const headOf = (text: string): string => text.trim().slice(0, 1200);

// Sources of regular expressions for the lines by which Terraform's output is known. They capture nothing.

export const PROGRESS = String.raw`${ANY_ADDRESS}(?: \([^()]*\))*: (?:(?:Creating|Modifying|Destroying|Reading|Refreshing state|Still \w+)\.\.\.|(?:Creation|Modifications|Destruction|Read) complete)`;
export const ENTRY = String.raw`# ${ANY_ADDRESS}(?: \([^()]*\))* (?:will |must be |is tainted|has (?:moved|changed|been)|was deferred)`;
export const FLAT_ENTRY = String.raw`(?:-/\+|\+/-|<=|[-+~!]) ${ANY_ADDRESS}(?: \([a-z, ]+\))*`;
export const HEADING = String.raw`(?:Terraform|OpenTofu) (?:will perform the following|planned the following|used the selected providers)|(?:An|The Terraform) execution plan has been generated`;
export const DRIFT = 'Note: Objects have changed outside of';
export const SUMMARY = String.raw`Plan: \d+ to |No changes\. (?:Your |Infrastructure |No objects)|No changes\.$|This plan does nothing\.`;
export const PLAN_FAILED = String.raw`Planning failed\. |(?:Error: )?Error (?:(?:running|creating) plan|refreshing state)`;
const INTERRUPT = '(?:Interrupt|Two interrupts) received';
export const COMPLETE = '(?:Apply|Destroy) complete!';
export const MISMATCH_FIELD = String.raw`(?:Terraform Version|Resource ID|Mismatch reason|Diff (?:One|Two) \(usually from \w+\)):`;
export const LOG_RECORD = String.raw`\d{4}[/-]\d\d[/-]\d\d[ T]\d\d:[\d:.]+(?:Z|[+-][\d:]+)? \[(?:TRACE|DEBUG|INFO|WARN|ERROR)\]|\{"@`;

/** The summary of an error that quotes what another program printed. */
export const PROVISIONER_ERROR = /^[\w-]+ provisioner error/;

export const startingWith = (...sources: string[]): RegExp => new RegExp(`^(?:${sources.join('|')})`);

/** A line that starts something new, and so ends whatever has no end of its own. */
export const BOUNDARY = startingWith(
  PROGRESS,
  ENTRY,
  HEADING,
  DRIFT,
  SUMMARY,
  COMPLETE,
  LOG_RECORD,
  PLAN_FAILED,
  INTERRUPT,
  'Stack trace from the ',
  'Changes to Outputs:|(?:Error|Warning): |[╷╵]|```|─{20}|\\$ ',
);

const INTERRUPTED = startingWith(INTERRUPT);

export const interruptIn = (head: string): 'once' | 'twice' | undefined =>
  INTERRUPTED.test(head) ? (head.startsWith('Two') ? 'twice' : 'once') : undefined;
