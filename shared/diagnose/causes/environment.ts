import { argumentOf, type Failure, type Verdict } from '../verdict.ts';

const ABSOLUTE = /^(\/|[A-Za-z]:[\\/])/;

/** Two absolute paths to the same file name in different directories. */
function isRelocated(planned: string, found: string): boolean {
  const tail = (path: string) => /[\\/][^\\/]+$/.exec(path)?.[0];
  return ABSOLUTE.test(planned) && ABSOLUTE.test(found) && tail(planned) === tail(found) && /\.\w+$/.test(planned);
}

export function environment(failure: Failure): Verdict[] {
  const traced = argumentOf(failure);
  const call = traced?.impurities().find(({ name }) => ['abspath', 'path.cwd', 'pathexpand'].includes(name));
  const moved = failure.breaches.some(
    ({ planned, found }) =>
      planned?.kind === 'string' && found?.kind === 'string' && isRelocated(planned.value, found.value),
  );
  const readsNothing = !traced?.sources().length;
  if (call ? !moved && !readsNothing : !moved || !readsNothing) return [];
  const grounds = [
    moved && 'The two values are paths that differ only in their directory.',
    call && `The value comes from ${call.name}, which depends on where Terraform runs.`,
  ].filter((ground) => typeof ground === 'string');
  return [
    { cause: 'environment', confidence: moved && call && readsNothing ? 'proven' : 'likely', origin: null, grounds },
  ];
}
