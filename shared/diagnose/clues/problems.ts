// What the kind of an error says of its cause, where it quotes no two values to compare.
import type { Breach } from '../../model/apply.ts';
import { uniqueBy } from '../../model/collections.ts';
import type { Suspect } from '../../model/finding.ts';
import { formatPath, type Path } from '../../model/path.ts';
import { listed, say } from '../../model/text.ts';
import { leaves, type Value } from '../../model/value.ts';
import { isEmpty } from '../../values/compare.ts';
import { hasOtherAction, type FailedCheck } from '../verdict.ts';
import { suspect } from './shapes.ts';

function partsOf(breaches: Breach[], test: (leaf: Value) => boolean) {
  const elements = breaches.flatMap(({ problem, planned }) =>
    problem === 'unmatched' && planned?.kind === 'object' ? [planned] : [],
  );
  const paths = elements.flatMap((element) =>
    leaves(element).flatMap(([path, leaf]): Path[] => (test(leaf) ? [path] : [])),
  );
  return paths.length > 0 ? listed(uniqueBy(paths, formatPath).map((path) => [{ path }])) : undefined;
}

/** A provider tells the blocks of a set apart by all their arguments. */
function inSet({ breaches }: FailedCheck): Suspect[] {
  const unknown = partsOf(breaches, ({ kind }) => kind === 'unknown');
  const empty = partsOf(breaches, isEmpty);
  if (unknown)
    return [
      suspect(
        'unstable-replan',
        say`The block was planned with ${unknown} unknown, and the provider probably filled in the rest differently once that was known. Apply what that comes from first, with -target.`,
      ),
    ];
  return empty
    ? [
        suspect(
          'unstable-replan',
          say`The block was planned with ${empty} empty. If nothing that it reads has changed, the provider filled that in differently the second time: set it, if it is an argument.`,
        ),
      ]
    : [];
}

function replaced(failure: FailedCheck): Suspect[] {
  const isForced = failure.siblings.some(
    ({ actions }) => actions?.found === 'replace' && actions.planned !== 'replace',
  );
  if (isForced)
    return [
      suspect(
        'missed-unknown',
        say`The second plan replaces it, and the first did not. Look at the arguments that force a replacement: one probably reads something that this apply changed. Expect a new plan to replace it too.`,
      ),
    ];
  const gaveUp = failure.siblings.some(({ problem }) => problem === 'became-unknown');
  return gaveUp && !hasOtherAction(failure)
    ? [
        suspect(
          'unstable-replan',
          say`The provider gave up values that it had planned as known, as it does once it decides on an update or a replacement. Look for an argument that the plan showed as known after apply, and see whether a new plan replaces the resource.`,
        ),
      ]
    : [];
}

const hidden = ({ breaches }: FailedCheck): Suspect[] =>
  breaches.some(({ problem }) => problem === 'sensitive')
    ? [
        suspect(
          'missed-unknown',
          say`Terraform hides both values, as some part is sensitive. Any part may be the one that changed: look for a key, a connection string or a whole resource that it reads, and that this apply updated.`,
        ),
      ]
    : [];

export const suspectsByProblem = (failure: FailedCheck): Suspect[] =>
  [replaced, inSet, hidden].flatMap((clue) => clue(failure));
