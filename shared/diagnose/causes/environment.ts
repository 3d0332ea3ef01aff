import type { Breach } from '../../model/apply.ts';
import { named, say, those } from '../../model/text.ts';
import { failingParts, type FailedCheck, type Verdict } from '../verdict.ts';
import { readsFile } from './impure-input.ts';
import { candidatesFor } from './missed-unknown.ts';

const ABSOLUTE = /^(\/|[A-Za-z]:[\\/])/;
const LOCATORS = ['abspath', 'path.cwd', 'pathexpand'];

/** Two absolute paths to the same file name in different directories. */
function isRelocated({ planned, found }: Breach): boolean {
  const [was, now] = [planned, found].map((value) =>
    value?.kind === 'string' && ABSOLUTE.test(value.value) ? /[\\/][^\\/]+\.\w+$/.exec(value.value)?.[0] : undefined,
  );
  return was !== undefined && was === now;
}

export function environment(failure: FailedCheck): Verdict[] {
  const parts = failingParts(failure);
  const calls = parts.flatMap((part) => part.impurities());
  const call = calls.find(({ name }) => LOCATORS.includes(name));
  const moved = failure.breaches.some(isRelocated);
  const readsNothing = parts.every((part) => part.sources().length === 0);
  // A file's content is the same from wherever it is read.
  const isOnlyMover = !calls.some(readsFile) && candidatesFor(failure).length === 0;
  const isChanged = failure.breaches.some(({ check, problem }) => check === 'replan' && problem !== 'became-unknown');
  if (!isChanged || (call ? !moved && !isOnlyMover : !moved || !readsNothing)) return [];
  const grounds = those(
    moved && say`The two values are paths that differ only in their directory.`,
    call && say`The value comes from ${named(call.name)}, which depends on where Terraform runs.`,
  );
  return [
    { cause: 'environment', confidence: moved && call && readsNothing ? 'proven' : 'likely', origin: null, grounds },
  ];
}
