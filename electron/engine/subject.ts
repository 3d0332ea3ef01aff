import type { StateSummary } from '../../shared/api/answers.ts';
import type { Argument } from '../../shared/api/arguments.ts';
import type { StateChange } from '../../shared/browse/states.ts';
import type { Address } from '../../shared/model/address.ts';
import type {
  Analysis,
  Edge,
  Excerpt,
  Note,
  Overview,
  Resource,
  ResourceSummary,
} from '../../shared/model/analysis.ts';
import type { Risk } from '../../shared/model/finding.ts';
import type { LogRecord } from '../../shared/model/log.ts';
import type { Review } from '../../shared/model/review.ts';
import type { Timeline } from '../../shared/model/timeline.ts';
import type { Value } from '../../shared/model/value.ts';
import type { ExportOptions } from '../../shared/report/options.ts';

/** A run as the engine sees it, whether it was diagnosed just now or long ago. All but `reveal` is masked. */
export interface Subject {
  overview: Overview;
  risks(): Risk[];
  review(): Review | undefined;
  timeline(): Timeline | undefined;
  summaries(): Iterable<ResourceSummary>;
  resource(address: Address, deposed?: string): Resource | undefined;
  /** The instances that may have edges into them, each once. */
  readers(): Iterable<Address>;
  edgesInto(address: Address): Edge[];
  log(): AsyncIterable<Iterable<LogRecord>> | LogRecord[][];
  states(): StateSummary[];
  /** Of two `states`, with a gap for each instance that is the same in both. */
  changesBetween(earlier: number, later: number): Iterable<StateChange | undefined>;
  /** What can be shown of a file. */
  excerpts(file: string): Promise<Excerpt[]>;
  /** What an export is made from, with these placeholders unmasked if the evidence is at hand. */
  exportable(choice: Pick<ExportOptions, 'except' | 'findings'>, notes: Note[]): Analysis;
  /** What the history keeps, given the parts that have been worked out already. */
  keepable(bulk: Pick<Analysis, 'resources' | 'edges'>): Analysis;
  maskText(text: string): string;
  reveal(at: Argument<'reveal'>): Value;
}
