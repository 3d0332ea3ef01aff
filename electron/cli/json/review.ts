import { formatPath } from '../../../shared/model/path.ts';
import { formatHop } from '../../../shared/model/ref.ts';
import type { Delta, Part, Reason } from '../../../shared/model/review.ts';
import { excerpts, readable } from '../../../shared/values/readable.ts';
import { commandJson, pick, riskJson, textJson } from './output.ts';
import type { Review } from './schemas.ts';

const LONGEST_VALUE = 2000;

const valuesJson = (delta: Delta) =>
  readable(delta).map(({ name, before, after, byLine }) => {
    const absent = before.length + after.length === 0 ? '(sensitive value)' : byLine ? '' : 'null';
    const [old = '', fresh = ''] = excerpts(before.join('\n') || absent, after.join('\n') || absent, LONGEST_VALUE);
    return { ...pick(delta, 'resource', 'times'), attribute: name, before: old, after: fresh };
  });

const reasonJson = (reason: Reason): Review['reasons'][number] => ({
  ...pick(reason, 'id', 'reason'),
  text: textJson(reason.text),
  ...reason.place,
  hops: reason.hops.map((hop) => ({ name: formatHop(hop), ...hop.place })),
  values: reason.deltas.flatMap(valuesJson),
  ...pick(reason, 'starts', 'changes'),
  advice: reason.advice && textJson(reason.advice),
  commands: reason.commands.map(commandJson),
});

export function reviewJson(parts: Part[]): Review {
  const all = <Item>(itemsOf: (part: Part) => Item[]) =>
    parts.flatMap((part) => itemsOf(part).map((item) => ({ unit: part.unit, ...item })));
  return {
    schema: 1,
    parts: all(({ review }) => [
      {
        headline: textJson(review.headline),
        ...pick(review, 'counts', 'partial'),
        caveats: review.caveats.map(textJson),
      },
    ]),
    reasons: all(({ review }) => review.reasons.map(reasonJson)),
    dangers: all(({ review }) =>
      review.dangers.map((danger) => ({
        ...pick(danger, 'resource', 'deposed', 'action', 'losesData', 'reasons'),
        forcedBy: danger.forcedBy.map(formatPath),
      })),
    ),
    moves: all(({ review }) => review.moves.map(({ from, to, edits }) => ({ from, to, edits: edits.map(formatPath) }))),
    changes: all(({ review }) =>
      review.changes.map((change) => pick(change, 'address', 'deposed', 'action', 'reasons')),
    ),
    risks: all(({ risks }) => risks.map(riskJson)),
  };
}
