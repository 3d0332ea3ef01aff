// Terraform's console output has durations but no times. We saw each line arrive, which supplies them.
import type { Operation } from '../../shared/model/apply.ts';
import type { Piece } from '../../shared/model/evidence.ts';
import { lastThat } from '../../shared/model/sorted.ts';
import type { Capture } from './capture.ts';

/** Terraform prints whole seconds, and a busy machine delays a line a little. */
const LEEWAY_SECONDS = 2;

/** When each line was complete, in milliseconds. */
function timesOfLines({
  output,
  arrivals,
}: Pick<Capture, 'output' | 'arrivals'>): (line?: number) => number | undefined {
  const ends: number[] = [];
  for (let end = output.indexOf(10); end >= 0; end = output.indexOf(10, end + 1)) ends.push(end);
  return (line = 0) => lastThat(arrivals, ({ offset }) => offset <= (ends[line - 1] ?? -1))?.time;
}

/** Gives times to the operations that were read from the output, unless something on the way held its lines back. */
export function addTimes(pieces: Piece[], capture: Pick<Capture, 'output' | 'arrivals'>): void {
  const timeOf = timesOfLines(capture);
  const elapsed = ({ line, endLine }: Operation) => ((timeOf(endLine) ?? NaN) - (timeOf(line) ?? NaN)) / 1000;
  const wasHeldBack = (operation: Operation) =>
    Math.abs(elapsed(operation) - (operation.seconds ?? NaN)) > LEEWAY_SECONDS;
  const stamp = (time?: number) => (time === undefined ? undefined : new Date(time).toISOString());
  for (const piece of pieces) {
    if (piece.is !== 'apply' || piece.form !== 'text' || piece.operations.some(wasHeldBack)) continue;
    for (const operation of piece.operations) {
      operation.started = stamp(timeOf(operation.line));
      operation.ended = stamp(timeOf(operation.endLine));
    }
  }
}
