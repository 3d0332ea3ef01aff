// What ran when.
import { ACTIONS } from '../../model/plan.ts';
import {
  BAR_ACTIONS,
  BAR_STATUSES,
  CLOCKS,
  TIES,
  type Bar,
  type Timeline,
  type Unstarted,
} from '../../model/timeline.ts';
import { amount, each, fields, flag, oneOf, optional } from './shape.ts';
import type { Vocabulary } from './vocabulary.ts';

export function timelineShape(words: Vocabulary) {
  const { address, file, time, hop } = words;

  const bar = fields<Bar>({
    address,
    action: oneOf(BAR_ACTIONS),
    deposed: optional(flag),
    status: oneOf(BAR_STATUSES),
    start: amount,
    end: amount,
    open: optional(flag),
    logged: optional(fields({ file, line: amount, lastLine: amount })),
    after: optional(fields({ bar: amount, tie: oneOf(TIES) })),
    held: optional(fields({ since: amount, by: hop })),
    queued: optional(fields({ since: amount, behind: amount })),
  });

  return fields<Timeline>({
    clock: oneOf(CLOCKS),
    began: optional(time),
    seconds: amount,
    peak: amount,
    limit: optional(amount),
    bars: each(bar),
    chain: each(amount),
    unstarted: each(fields<Unstarted>({ address, action: oneOf(ACTIONS), blockedBy: optional(address) })),
  });
}
