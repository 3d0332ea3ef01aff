import { hasFailed, type Row } from '../../shared/timeline/outline.ts';
import type { Tone } from '../widgets/tone.ts';
import { formatNumber } from '../widgets/words.ts';
import type { Chart } from './chart.svelte.ts';

/** What went wrong with an operation, or with how many of a group. */
export function badgesOf({ entries }: Pick<Row, 'entries'>, chart: Chart): { text: string; tone: Tone }[] {
  const hitches = entries.flatMap((entry) => chart.hitchesOf(entry));
  const retries = hitches.filter(({ http }) => http?.retry).length;
  const some = (amount: number, word: string) => (entries.length > 1 ? `${formatNumber(amount)} ${word}` : word);
  const [failed, unstarted] = [entries.filter(hasFailed).length, entries.filter(({ bar }) => !bar).length];
  const all: [unknown, string, Tone][] = [
    [failed, some(failed, 'failed'), 'delete'],
    [unstarted, some(unstarted, 'never started'), 'muted'],
    [retries, `${formatNumber(retries)} ${retries === 1 ? 'retry' : 'retries'}`, 'update'],
    [hitches.some(({ http }) => http?.throttled), 'throttled', 'update'],
  ];
  return all.flatMap(([holds, text, tone]) => (holds ? [{ text, tone }] : []));
}
