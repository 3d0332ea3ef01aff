import type { Finding, Situation } from '../../model/finding.ts';
import type { Instance, Progress, Run } from '../../model/run.ts';
import { aftermathOf } from './aftermath.ts';

export type Tally = Pick<Situation, 'finished' | 'failed' | 'notStarted' | 'destroyed' | 'tainted' | 'untracked'>;

export const badResultsIn = (findings: readonly Finding[]) =>
  new Set(findings.filter(({ kind }) => kind === 'inconsistent-result').map(({ resource }) => resource));

/** How far each change got, and what the apply left in a bad way. */
export function tallyOf(run: Run, findings: readonly Finding[]): Tally {
  const instances = [...run.instances.values()];
  const addresses = (test: (instance: Instance) => boolean | undefined) =>
    instances.filter(test).map(({ address }) => address);
  // A function's error names a line and no instance, so the apply's own account misses that victim.
  const stopped = new Set(findings.filter(({ errors }) => errors.length > 0).map(({ resource }) => resource));
  const having = (wanted: Progress) =>
    addresses(
      ({ address, progress, action }) => (stopped.has(address) ? 'failed' : progress) === wanted && action !== 'read',
    );
  const deleted = new Set(
    run.applies
      .flatMap(({ operations }) => operations)
      .filter(({ action, status, deposed }) => action === 'delete' && status === 'finished' && !deposed)
      .map(({ address }) => address),
  );
  // With create_before_destroy, a failed replacement leaves the old object alive under another key.
  const deposed = new Set(run.after?.objects.flatMap((stored) => (stored.deposed ? [stored.address] : [])));
  const untracked = findings.flatMap(({ cause, resource }) =>
    cause === 'read-after-write' && resource ? [resource] : [],
  );
  const badResults = badResultsIn(findings);
  const { isTainted, mayBeLost } = aftermathOf(run);
  return {
    finished: having('finished'),
    failed: having('failed'),
    notStarted: having('not-started'),
    destroyed: addresses(({ address, action, change, progress, inState, tainted }) => {
      const isGone =
        (deleted.has(address) && !tainted) || (run.after !== undefined && !inState && !deposed.has(address));
      return (
        action === 'replace' &&
        !change?.keepsOld &&
        isGone &&
        (progress === 'failed' || progress === 'not-started') &&
        !badResults.has(address)
      );
    }),
    tainted: addresses(({ address }) => isTainted(address)),
    untracked: [...untracked, ...addresses(({ address }) => mayBeLost(address))],
  };
}
