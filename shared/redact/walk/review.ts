// A plan's reasons, moves and dangers.
import {
  EFFECTS,
  REASONS,
  type Danger,
  type Delta,
  type Move,
  type Reason,
  type Review,
  type ReviewedChange,
} from '../../model/review.ts';
import { amount, each, fields, flag, nullable, oneOf, optional, type Shape } from './shape.ts';
import type { Vocabulary } from './vocabulary.ts';

export function reviewShape(words: Vocabulary) {
  const { address, path, foreign, id, place, ref, hop, sentence: text, command, valueAt } = words;
  const [addresses, texts, commands] = [each(address), each(text), each(command)];

  const delta: Shape<Delta> = (data) => {
    const value = valueAt(data);
    return fields<Delta>({
      resource: address,
      path,
      before: value,
      after: value,
      decoded: optional(flag),
      times: amount,
    })(data);
  };

  const move: Shape<Move> = (data) => {
    const shown = fields<Move>({ from: address, to: address, edits: each(path), masked: optional(flag) })(data);
    return shown.from === data.from && shown.to === data.to ? shown : { ...shown, masked: true };
  };

  return fields<Review>({
    headline: text,
    counts: fields<Review['counts']>({
      ...{ create: amount, update: amount, replace: amount, delete: amount, forget: amount, read: amount },
      ...{ import: amount, move: amount, output: amount },
    }),
    dangers: each(
      fields<Danger>({
        resource: address,
        deposed: optional(foreign),
        action: oneOf(['delete', 'replace']),
        losesData: flag,
        createsFirst: flag,
        forcedBy: each(path),
        reasons: each(id),
        movesTo: optional(address),
      }),
    ),
    reasons: each(
      fields<Reason>({
        id,
        reason: nullable(oneOf(REASONS)),
        text,
        hops: each(hop),
        place: optional(place),
        deltas: each(delta),
        more: amount,
        starts: addresses,
        changes: addresses,
        advice: optional(text),
        commands,
      }),
    ),
    moves: each(move),
    changes: each(
      fields<ReviewedChange>({
        address,
        deposed: optional(foreign),
        action: oneOf(EFFECTS),
        reasons: each(id),
        follows: each(fields({ from: ref, to: path })),
      }),
    ),
    printed: flag,
    partial: flag,
    caveats: texts,
  });
}
