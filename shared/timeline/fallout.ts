// What a failure left undone.
import { blockOf, type Address } from '../model/address.ts';
import { groupBy, memoize } from '../model/collections.ts';
import type { Instance, Run } from '../model/run.ts';
import type { Unstarted } from '../model/timeline.ts';
import type { Dependencies } from './dependencies.ts';
import type { Span } from './spans.ts';

/** The instances that failed before their provider was called, as with an inconsistent final plan. */
export function refusedIn({ instances }: Run, spans: Span[]): Instance[] {
  const begun = new Set(
    spans.flatMap(({ bar }) => (bar.action === 'delete' && bar.status === 'finished' ? [] : [bar.address])),
  );
  return [...instances.values()].filter(({ address, progress }) => progress === 'failed' && !begun.has(address));
}

export function unstartedIn({ instances }: Run, dependencies: Dependencies, failures?: Address[]): Unstarted[] {
  const having = (wanted: Instance['progress']) =>
    [...instances.values()].filter(({ progress }) => progress === wanted);
  const failed = groupBy(failures ?? having('failed').map(({ address }) => address), blockOf);
  const nearestFailed = dependencies.nearest(new Set(failed.keys()));
  const firstOf = (block?: string) => failed.get(block ?? '')?.[0];
  const upstream = (block: string) => firstOf(nearestFailed(block)[0]?.block);
  // A destroy waits for what depended on it.
  const downstream = memoize((block: string) =>
    firstOf([...failed.keys()].find((other) => dependencies.stored(other).has(block))),
  );
  const blockerOf = (address: Address, destroys: boolean) =>
    destroys ? downstream(blockOf(address)) : upstream(blockOf(address));

  return having('not-started').flatMap(({ address, action }) =>
    action ? [{ address, action, blockedBy: blockerOf(address, action === 'delete') }] : [],
  );
}

/** Of a replacement that has destroyed, only the creation never started. */
export function halvesLeft(unstarted: Unstarted[], spans: Span[]): Unstarted[] {
  const destroyed = new Set(spans.flatMap(({ bar }) => (bar.action === 'delete' && !bar.deposed ? bar.address : [])));
  return unstarted.map((one) =>
    one.action === 'replace' && destroyed.has(one.address) ? { ...one, action: 'create' } : one,
  );
}
