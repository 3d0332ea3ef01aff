// The error of a destroy names no instance once its block is gone, and neither do those of old releases.
import type { Apply, Diagnostic, Operation } from '../model/apply.ts';
import type { Failure } from '../model/failure.ts';
import { groupBy } from '../model/collections.ts';

/** These are about the run as a whole, even while an operation is under way. */
const OF_THE_RUN: (Failure['is'] | undefined)[] = ['lock', 'unsaved', 'stale-plan', 'interrupt', 'crash'];

const isAdrift = ({ severity, resource, provider, source, breaches, failure }: Diagnostic) =>
  severity === 'error' && !resource && !provider && !source && !breaches.length && !OF_THE_RUN.includes(failure?.is);

/** Gives such an error to the operation that never ended: the one whose id it quotes, or else the only one. */
export function withSubjects(diagnostics: Diagnostic[], applies: readonly Apply[]): Diagnostic[] {
  const account = applies.find(({ operations }) => operations.length > 0);
  if (!account || account.form === 'log' || !diagnostics.some(isAdrift)) return diagnostics;
  const named = new Set(diagnostics.map(({ resource }) => resource));
  const open = account.operations.filter(({ status, address }) => status !== 'finished' && !named.has(address));
  const byId = groupBy(open, ({ idBefore }) => idBefore);
  const only = (some: Operation[]) => (new Set(some).size === 1 ? some[0] : undefined);
  return diagnostics.map((error) => {
    if (!isAdrift(error)) return error;
    const words = `${error.summary} ${error.detail}`.split(/[\s()"',]+/).map((word) => word.replace(/[:.]$/, ''));
    const quoted = only(words.flatMap((word) => byId.get(word) ?? []));
    return { ...error, resource: (quoted ?? (account.interrupted ? undefined : only(open)))?.address };
  });
}
