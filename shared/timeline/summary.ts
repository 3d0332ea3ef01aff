// A timeline in words: the short form that every surface shows, and what one bar waited for.
import { groupBy, sum } from '../model/collections.ts';
import type { Place } from '../model/place.ts';
import { formatHop } from '../model/ref.ts';
import { addressed, counted, say, type Text } from '../model/text.ts';
import { formatSeconds, type Bar, type Clock, type Pace, type Tie, type Timeline } from '../model/timeline.ts';

const MOST_STEPS = 5;
const MOST_HOLDS = 2;

const lasting = (seconds: number): Text => [{ own: formatSeconds(seconds) }];
const lengthOf = ({ start, end }: Bar): number => end - start;

/** When the last operation that had to come before it ended. */
export const readyAt = ({ bars }: Timeline, { after }: Bar): number => (after && bars[after.bar]?.end) ?? 0;

const heldFor = (timeline: Timeline, bar: Bar) => (bar.held ? readyAt(timeline, bar) - bar.held.since : 0);
const queuedFor = ({ queued, start }: Bar) => (queued ? start - queued.since : 0);

const CAVEATS: Record<Clock, Text[]> = {
  recorded: [],
  starts: [say`The ends are estimates: the log has only the starts, and Terraform prints durations in whole seconds.`],
  estimated: [say`The starts are estimates: this output has durations and an order, but no times.`],
};

const slotsOf = ({ limit, peak }: Timeline): Text =>
  limit ? say`-parallelism=${limit}` : say`-parallelism (at most ${peak} ran at once)`;

export function paceOf(timeline: Timeline): Pace {
  const { bars, chain, clock, seconds } = timeline;
  const path = chain.flatMap((position) => bars[position] ?? []);
  if (path.length === 0) {
    return {
      headline: say`The last operation began ${lasting(seconds)} after the first.`,
      steps: [],
      remarks: [say`This log does not show when operations end. Add the apply's output, or log at the TRACE level.`],
    };
  }
  const longest = new Set(path.toSorted((first, second) => lengthOf(second) - lengthOf(first)).slice(0, MOST_STEPS));
  const about = path.at(-1)?.open ? say`at least ` : clock === 'recorded' ? [] : say`about `;
  return {
    headline: say`The apply took ${about}${lasting(seconds)}. Its slowest chain has ${counted(path.length, 'operation')}.`,
    steps: path.filter((bar) => longest.has(bar)).map((bar) => ({ seconds: lengthOf(bar), text: stepOf(bar) })),
    remarks: [...holdsOn(timeline, path), ...delaysOn(timeline, path), ...CAVEATS[clock]],
  };
}

function holdsOn(timeline: Timeline, path: Bar[]): Text[] {
  // Where the chain goes on through a freed slot, ending the hold would only have lengthened the queue.
  const held = path.flatMap((bar) =>
    bar.held && !bar.queued ? { by: bar.held.by, wait: heldFor(timeline, bar) } : [],
  );
  return [...groupBy(held, ({ by }) => formatHop(by)).values()]
    .flatMap((all) => (all[0] ? { hop: all[0].by, wait: sum(all.map(({ wait }) => wait)) } : []))
    .sort((first, second) => second.wait - first.wait)
    .slice(0, MOST_HOLDS)
    .map(({ hop, wait }) => {
      const at = hop.place ? say` at ${{ place: hop.place }}` : [];
      return say`${{ hop }}${at} held the chain back for ${lasting(wait)}. No value needs that order, though the API may.`;
    });
}

function delaysOn(timeline: Timeline, path: Bar[]): Text[] {
  const queued = path.filter((bar) => bar.queued).length;
  const gaps = sum(path.map(({ start }, step) => Math.max(0, start - (path[step - 1]?.end ?? 0))));
  const remarks: [holds: boolean, Text][] = [
    [queued > 0, say`${queued} of them could have begun sooner, and waited for a free slot of ${slotsOf(timeline)}.`],
    [
      timeline.clock !== 'estimated' && gaps >= Math.max(2, timeline.seconds / 5),
      say`${lasting(gaps)} passed between them. These files do not say why; Terraform itself needs time to plan each again and to save the state.`,
    ],
    [
      path.some(({ after }) => after?.tie === 'order'),
      say`The chain is a guess from the order of the lines: add the configuration or the state to know what waited for what.`,
    ],
  ];
  return remarks.flatMap(([holds, text]) => (holds ? [text] : []));
}

const TIE_WORDS: Record<Tie, Text> = {
  value: say`It needs a value of`,
  depends_on: say`A depends_on puts it after`,
  dependency: say`It depends on`,
  replacement: say`It follows the other half of its replacement,`,
  destruction: say`The order of destroys puts it after`,
  order: say`Its dependencies are not in these files. It began right after`,
};

const WHOLE_BLOCK = say`It needs a value of a block, and Terraform waits for all its instances. The last was`;

/** When a bar ran, in words no surer than the clock. */
export function timingOf({ clock }: Timeline, bar: Bar): Text {
  const start = say`${clock === 'estimated' ? 'about ' : ''}${lasting(bar.start)} into the apply`;
  if (bar.status === 'refused')
    return say`It failed before its provider was asked to apply it, no sooner than ${start}.`;
  const length = lasting(lengthOf(bar));
  const took = clock === 'recorded' ? length : lengthOf(bar) < 1 ? say`a second at most` : say`about ${length}`;
  if (!bar.open) return say`It began ${start}, and ${bar.status === 'failed' ? 'failed after' : 'took'} ${took}.`;
  const unknown = bar.status === 'failed' ? 'when it failed' : 'its end';
  return say`It began ${start}${lengthOf(bar) > 0 ? say`, and ran for at least ${length}` : ''}. These files do not show ${unknown}.`;
}

/** What a bar waited for: a sentence each, which the other bar or a place ends where there is one. */
export function waitsOf(timeline: Timeline, bar: Bar): { text: Text; other?: number; place?: Place }[] {
  const { after, held, queued } = bar;
  const readsOneOfMany = after?.tie === 'value' && timeline.bars[after.bar]?.address.includes('[');
  const tie = after && (readsOneOfMany ? WHOLE_BLOCK : TIE_WORDS[after.tie]);
  const waits: ReturnType<typeof waitsOf> = tie ? [{ text: tie, other: after.bar }] : [];
  if (held) {
    const wait = lasting(heldFor(timeline, bar));
    waits.push({
      text: say`${{ hop: held.by }} held it back for ${wait}. No value needs that order, though the API may.`,
      place: held.by.place,
    });
  }
  if (queued) {
    const text = say`It waited ${lasting(queuedFor(bar))} for a free slot of ${slotsOf(timeline)}, and got that of`;
    waits.push({ text, other: queued.behind });
  }
  return waits;
}

/** One line for a step of the short form, after its duration. */
const stepOf = ({ action, address, status, deposed, open }: Bar): Text =>
  say`${action === 'delete' ? 'destroy' : action} ${addressed(address)}${deposed ? ' (deposed)' : ''}${status === 'failed' ? ' (failed)' : ''}${open ? ' (or longer: its end has no time)' : ''}`;
