// What each operation had to wait for.
import { blockOf } from '../model/address.ts';
import { groupBy, memoize } from '../model/collections.ts';
import type { Hop } from '../model/ref.ts';
import type { Tie } from '../model/timeline.ts';
import type { Dependencies } from './dependencies.ts';
import type { Span } from './spans.ts';

export interface Gate {
  span: Span;
  tie: Tie;
  dependsOn?: Hop;
}

const destroys = ({ bar }: Span) => bar.action === 'delete';

/** The last to end of each block's operations. */
function lastByBlock(spans: Span[]): Map<string, Span> {
  const lasts = new Map<string, Span>();
  for (const span of spans) {
    const block = blockOf(span.bar.address);
    if (span.to >= (lasts.get(block)?.to ?? 0)) lasts.set(block, span);
  }
  return lasts;
}

/**
 * The operations that had to end before one could start, the last first. The rules vary with the release and with
 * `create_before_destroy`, so an order counts only where the apply is seen to have kept it.
 */
export function gatesIn(spans: Span[], dependencies: Dependencies): (span: Span) => Gate[] {
  const made = lastByBlock(spans.filter((span) => !destroys(span)));
  const destroyed = lastByBlock(spans.filter(destroys));
  const byAddress = groupBy(spans, ({ bar }) => bar.address);
  const nearestMade = dependencies.nearest(new Set(made.keys()));

  const dependentsIn = (lasts: Map<string, Span>) => {
    const pairs = memoize(() =>
      groupBy(
        [...lasts].flatMap(([block, span]) => [...dependencies.stored(block)].map((needed) => ({ needed, span }))),
        ({ needed }) => needed,
      ),
    );
    return (block: string) => (pairs().get(block) ?? []).map(({ span }) => span);
  };
  const [destroyedDependents, madeDependents] = [dependentsIn(destroyed), dependentsIn(made)];
  const byDestruction = (found: Span[]) => found.map((span): Gate => ({ span, tie: 'destruction' }));

  const beforeMaking = memoize((block: string): Gate[] => [
    ...nearestMade(block).flatMap(({ block: needed, dependsOn, unexplained }): Gate[] => {
      const span = made.get(needed);
      return span ? [{ span, tie: dependsOn ? 'depends_on' : unexplained ? 'dependency' : 'value', dependsOn }] : [];
    }),
    ...byDestruction(destroyedDependents(block)),
    ...byDestruction([...dependencies.stored(block)].flatMap((needed) => destroyed.get(needed) ?? [])),
  ]);

  return (span) => {
    const block = blockOf(span.bar.address);
    const halves = (byAddress.get(span.bar.address) ?? []).filter((other) => destroys(other) !== destroys(span));
    const createsFirst = span.bar.deposed || halves.some(({ to }) => to < span.from);
    const others = destroys(span)
      ? byDestruction([...destroyedDependents(block), ...(createsFirst ? madeDependents(block) : [])])
      : beforeMaking(block);
    return [...halves.map((half): Gate => ({ span: half, tie: 'replacement' })), ...others]
      .filter((gate) => gate.span.to < span.from)
      .sort((first, second) => second.span.to - first.span.to);
  };
}
