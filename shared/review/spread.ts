// Follows each cause to all that changes because of it.
import type { Address } from '../model/address.ts';
import { groupBy, memoize } from '../model/collections.ts';
import { formatPath, overlaps, type Path } from '../model/path.ts';
import type { Ref } from '../model/ref.ts';
import type { Run } from '../model/run.ts';
import { LABELS } from './arguments.ts';
import type { Cause, Ground } from './ground.ts';

export interface Spread {
  cause: Cause;
  isMerged: boolean;
  starts: Ref[];
  /** Its own grounds, and those that follow from them. */
  reached: Set<Ground>;
  changes: Address[];
}

/** The grounds for which an instance is destroyed or replaced, and not merely updated. */
export function forcing(run: Run, own: Ground[]): Ground[] {
  const { forcedBy = [], reason } = run.instances.get(own[0]?.at.resource ?? '')?.change ?? {};
  // A set's elements have no position, so only the argument counts there.
  const forces = (path: Path) =>
    forcedBy.some((one) => (one.some(Number.isInteger) ? one[0] === path[0] : overlaps(one, path)));
  const isUnsaid =
    forcedBy.length === 0 && (reason ?? 'replace_because_cannot_update') === 'replace_because_cannot_update';
  return own.filter(({ at }) => isUnsaid || at.path.length === 0 || forces(at.path));
}

/** An edit that would only update an instance does not explain why it is replaced. */
export const isAccountedFor = (run: Run, address: Address, own: Ground[]): boolean =>
  (run.instances.get(address)?.action === 'replace' ? forcing(run, own) : own).length > 0;

/** The grounds for which one attribute of an instance changes. */
function behind(run: Run, { resource, path }: Ref, own: Ground[]): Ground[] {
  const { action } = run.instances.get(resource) ?? {};
  if (path.length === 0 || (action !== 'update' && action !== 'replace')) return own;
  const direct = own.filter(({ at }) => at.path.length > 0 && overlaps(at.path, path));
  if (direct.length > 0) return direct;
  if (action === 'replace') return forcing(run, own);
  // What a provider computes anew seldom depends on a label.
  const substantial = own.filter(({ at }) => !LABELS.test(String(at.path[0]).replace(/_all$/, '')));
  return substantial.length > 0 ? substantial : own;
}

export function spreadsOf(run: Run, grounds: Ground[]): Spread[] {
  const byInstance = groupBy(grounds, ({ at }) => at.resource);
  const readers = groupBy(
    grounds.flatMap((ground) => ('follows' in ground ? [ground] : [])),
    ({ follows }) => follows.resource,
  );
  const readsOf = memoize((resource: Address) =>
    [...groupBy(readers.get(resource) ?? [], ({ follows }) => formatPath(follows.path)).values()].map((all) => ({
      fedBy: new Set(all[0] && behind(run, all[0].follows, byInstance.get(resource) ?? [])),
      all,
    })),
  );
  const caused = grounds.flatMap((ground) => ('cause' in ground ? [ground] : []));
  const spreads = [...groupBy(caused, ({ cause }) => cause.key).values()].flatMap((own): Spread[] => {
    const reached = new Set<Ground>(own);
    const followed = new Set<Ground[]>();
    for (const ground of reached) {
      for (const { fedBy, all } of readsOf(ground.at.resource)) {
        if (!fedBy.has(ground) || followed.has(all)) continue;
        followed.add(all);
        for (const next of all) reached.add(next);
      }
    }
    const changes = [...new Set([...reached].map(({ at }) => at.resource))].sort();
    return own[0] ? [{ cause: own[0].cause, isMerged: false, starts: own.map(({ at }) => at), reached, changes }] : [];
  });

  const kinOf = (spread: Spread) => (spread.cause.kin === undefined ? spread : `${spread.cause.kin} ${spread.changes}`);
  return [...groupBy(spreads, kinOf).values()].flatMap((kin) =>
    kin.slice(0, 1).map((first) => ({
      ...first,
      isMerged: kin.length > 1,
      starts: kin.flatMap(({ starts }) => starts),
      reached: kin.length > 1 ? new Set(kin.flatMap(({ reached }) => [...reached])) : first.reached,
    })),
  );
}
