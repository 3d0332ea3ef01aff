import type { Place } from '../../model/place.ts';
import { readProgress } from './applies.ts';
import { readStackTrace } from './crashes.ts';
import { readDiagnostic } from './diagnostics.ts';
import { attemptOf, creationOf } from './flat-diff.ts';
import { readFlatChanges, readFlatEntry } from './flat-entries.ts';
import { endOfLogRecord, opensErrorList, readLegacyError } from './legacy-errors.ts';
import * as phrases from './lines.ts';
import { headOf, interruptIn, PROVISIONER_ERROR, startingWith, type Line } from './lines.ts';
import { readEntry, readHeadless, readOutputs } from './plan-entries.ts';
import { Provisioned } from './provisioned.ts';
import { readSnippet, startsBlock } from './snippets.ts';
import { Transcript } from './transcript.ts';
import { isVersion } from './versions.ts';

const PROGRESS = startingWith(phrases.PROGRESS);
const ENTRY = startingWith(phrases.ENTRY);
const FLAT_ENTRY = startingWith(`${phrases.FLAT_ENTRY}$`);
const HEADING = startingWith(phrases.HEADING);
const DRIFT = startingWith(phrases.DRIFT);
const SUMMARY = startingWith(phrases.SUMMARY);
const COMPLETE = startingWith(phrases.COMPLETE);
const PLAN_FAILED = startingWith(phrases.PLAN_FAILED);
const TYPED = /(?:^|[$>%#] )(?:terraform|tofu|terragrunt) (?:-\S+ )*(plan|validate|apply|destroy)\b/;
const LOG_RECORD = startingWith(phrases.LOG_RECORD);

/** What Terraform, its wrappers and people who shorten its output put between its lines. */
const FILLER =
  /^(?:[╷│╵]|[# ]*(?:\.\.\.|…)$|##\[|::|Provider (?:produced|returned) [\w ]+$|Please include the following)/;

/** A line, by its index and its beginning. */
interface Position {
  index: number;
  head: string;
  place: Place;
}

/** Each method takes what starts at a position if it is of its kind, and returns the index of the next line to read. */
class UnitReader {
  private readonly lines: Line[];
  private readonly transcript: Transcript;
  private readonly provisioned = new Provisioned();
  /** Under "N errors occurred:". */
  private inList = false;
  /** In the box of a diagnostic that has been read. */
  private inBox = false;

  constructor(lines: Line[], transcript: Transcript) {
    this.lines = lines;
    this.transcript = transcript;
  }

  take(at: Position): number {
    const { index, head } = at;
    if (head === '' || this.provisioned.take(this.lines[index]?.text ?? '')) return index + 1;
    // The log has a reader of its own.
    if (LOG_RECORD.test(head)) return endOfLogRecord(this.lines, index);
    if (PLAN_FAILED.test(head)) this.transcript.planning = true;
    if (opensErrorList(head)) {
      this.inList = true;
      return index + 1;
    }
    const next = this.apply(at) ?? this.entry(at) ?? this.plan(at) ?? this.error(at);
    if (next === undefined) return this.aside(at);
    this.transcript.interrupted = false;
    return next;
  }

  private entry({ index, head, place }: Position): number | undefined {
    const { lines, transcript } = this;
    const headless = readHeadless(lines, index);
    if (headless) {
      if (headless.presumed)
        transcript.problems.push(
          `The change at line ${place.line} lacks the line with its address, so any module or key is missing from its name.`,
        );
      transcript.entry(headless, place);
      return headless.end;
    }
    const entry = ENTRY.test(head) ? readEntry(lines, index) : FLAT_ENTRY.test(head) && readFlatEntry(lines, index);
    if (!entry || (!entry.change && !entry.sure)) return undefined;
    if (!entry.change && !head.endsWith('was deferred'))
      transcript.problems.push(`The change at line ${place.line} is left out: its address or action cannot be read.`);
    transcript.entry(entry, place);
    if (entry.sure && !head.startsWith('#')) transcript.oldFormat();
    return entry.end;
  }

  private plan({ index, head, place }: Position): number | undefined {
    const { transcript } = this;
    if (head === 'Changes to Outputs:') {
      const { outputs, end } = readOutputs(this.lines, index + 1);
      transcript.outputs(outputs, place);
      return end;
    }
    if (SUMMARY.test(head)) transcript.summary(head, place);
    else if (DRIFT.test(head)) transcript.drift(place);
    else if (HEADING.test(head)) transcript.heading(head, place);
    else return undefined;
    return index + 1;
  }

  private apply({ index, head, place }: Position): number | undefined {
    if (COMPLETE.test(head)) {
      this.transcript.complete(place);
      return index + 1;
    }
    if (interruptIn(head)) {
      this.transcript.interrupt(interruptIn(head));
      return index + 1;
    }
    const progress = PROGRESS.test(head) && readProgress(head);
    if (!progress) return undefined;
    const operation = this.transcript.progress(progress, place, this.lines[index]?.time);
    if (!operation || progress.phase !== 'start') return index + 1;
    const { changes, end } = readFlatChanges(this.lines, index + 1);
    if (changes.length > 0) operation.replanned = (operation.action === 'create' ? creationOf : attemptOf)(changes);
    return end;
  }

  private error({ index, head, place }: Position): number | undefined {
    if (/^[╷╵]|^│ (?:Error|Warning): /.test(head)) this.inBox = false;
    if (this.inBox && head.startsWith('│')) return undefined;
    const report =
      readLegacyError(this.lines, index, place, this.inList) ??
      readDiagnostic(this.lines, index, place) ??
      readStackTrace(this.lines, index, place);
    if (!report) return undefined;
    this.inBox = [head, headOf(this.lines[index + 1]?.text ?? '')].some((text) => text.startsWith('│'));
    this.transcript.report(report);
    const { summary, resource = '' } = report.diagnostic;
    const repeats = !this.inBox && PROVISIONER_ERROR.test(summary);
    return repeats ? this.provisioned.endOfRepeat(resource, this.lines, report.end) : report.end;
  }

  /** Prose, and the versions and configuration in it. */
  private aside({ index, head, place }: Position): number {
    const { lines, transcript } = this;
    if (FILLER.test(head)) return index + 1;
    transcript.interrupted = true;
    this.inList = false;
    const typed = TYPED.exec(head)?.[1];
    if (typed) transcript.planning = typed === 'plan' || typed === 'validate';
    if (isVersion(head)) transcript.version(head);
    if (!startsBlock(head)) return index + 1;
    const { text, end } = readSnippet(lines, index);
    // `terraform show` prints a state in the same syntax, with the address above each block.
    if (
      !/^# \S+:/.test(headOf(lines[index - 1]?.text ?? '').replace(/\[.*\]/, '')) ||
      !/^(?:resource|data) /.test(head)
    )
      transcript.snippet({ is: 'snippet', place, text });
    return end;
  }
}

/** Reads the lines that one unit printed. `mentionsTool` says that the text names Terraform or OpenTofu somewhere. */
export function readUnit(lines: Line[], file: string, mentionsTool: boolean): Transcript {
  const transcript = new Transcript(mentionsTool);
  const reader = new UnitReader(lines, transcript);
  let index = 0;
  for (let line = lines[0]; line; line = lines[index])
    index = reader.take({ index, head: headOf(line.text), place: { file, line: line.number } });
  transcript.end();
  return transcript;
}
