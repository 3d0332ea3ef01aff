// What an error leaves of the object that was being made.
import type { Address } from '../../model/address.ts';
import type { Diagnostic } from '../../model/apply.ts';
import { groupBy, memoizeWeakly } from '../../model/collections.ts';
import type { Failure } from '../../model/failure.ts';
import type { Run } from '../../model/run.ts';

/** These end a call before the provider can say what it made. */
const CUT_SHORT: (Failure['is'] | undefined)[] = ['crash', 'interrupt', 'timeout'];

/** With an empty path, "vanished" is about the whole object, and then none is stored. */
const spoilsObject = ({ failure, breaches }: Diagnostic) =>
  failure?.is === 'provisioner' ||
  (failure?.is === 'inconsistency' &&
    failure.check === 'result' &&
    !breaches.some(({ problem, path }) => problem === 'vanished' && path.length === 0));

function read(run: Run) {
  const operations = run.applies.find((apply) => apply.operations.length > 0)?.operations ?? [];
  const last = new Map(operations.filter(({ deposed }) => !deposed).map((one) => [one.address, one]));
  const errors = groupBy(run.diagnostics, ({ resource, breaches }) => breaches[0]?.resource ?? resource);
  const wasAbandoned = run.outcome !== 'complete' && run.applies.some(({ interrupted }) => interrupted === 'twice');

  /** Undefined where the evidence does not say. */
  function wasCreating(address: Address): boolean | undefined {
    const action = last.get(address)?.action ?? run.instances.get(address)?.action;
    return action ? action === 'create' || action === 'replace' : undefined;
  }
  /** Terraform taints an object whose creation ended in an error. Undefined where it may have been an update. */
  const isTainted = (address: Address): boolean | undefined =>
    run.after
      ? (run.instances.get(address)?.tainted ?? false)
      : (errors.get(address)?.some(spoilsObject) ?? false) && wasCreating(address);

  function mayBeLost(address: Address): boolean {
    const { action, status } = last.get(address) ?? {};
    const isCutShort = wasAbandoned || errors.get(address)?.some(({ failure }) => CUT_SHORT.includes(failure?.is));
    const isStored = run.after ? run.instances.get(address)?.inState : isTainted(address);
    return action === 'create' && status !== 'finished' && Boolean(isCutShort) && !isStored;
  }
  return { isTainted, mayBeLost };
}

export const aftermathOf = memoizeWeakly(read);
