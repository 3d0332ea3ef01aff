import { attributed, joinTexts, say, type Text } from '../../model/text.ts';
import { isOlder } from '../../model/tool.ts';
import { hasUnknown } from '../../model/value.ts';
import { isIgnored } from '../../trace/origins/readers.ts';
import { unknownSources } from '../../trace/origins/surprises.ts';
import { argumentOf, declarationOf, hasOtherAction, itself, type FailedCheck, type Verdict } from '../verdict.ts';

export function ignoreChanges(failure: FailedCheck): Verdict[] {
  const { scene, resource, victim, breaches, errors } = failure;
  const declaration = declarationOf(failure);
  const ignored = declaration?.ignoreChanges ?? [];
  if (resource === null || ignored.length === 0) return [];
  const list =
    ignored === 'all'
      ? say`all`
      : joinTexts(
          ignored.map((path) => [{ path }]),
          say`, `,
        );
  const verdict = (ground: Text): Verdict[] => [
    {
      cause: 'ignore-changes',
      confidence: 'likely',
      origin: ignored === 'all' ? itself(failure) : { resource, path: ignored[0] ?? [] },
      grounds: [say`The resource has ignore_changes (${list}).`, ground],
    },
  ];

  const attempts = errors.find((error) => error.attempts)?.attempts;
  if (!attempts) {
    const slipped =
      victim?.action === 'update' &&
      !hasOtherAction(failure) &&
      breaches.every(({ path }) => path.length > 0 && isIgnored(declaration, path));
    return slipped ? verdict(say`The attribute that changed is one that it should have held still.`) : [];
  }
  const isExtra = breaches.every(({ planned }) => planned?.kind === 'unrecorded');
  const isEarly = isOlder(scene.run.tool.version, '0.8') || breaches.every(({ path }) => isIgnored(declaration, path));
  if (attempts.planned.forcedBy.length > 0 && isExtra && isEarly) {
    return verdict(say`It is being replaced, and the second diff has keys that were filtered from the first.`);
  }
  const traced = argumentOf(failure);
  const wasUnknown = traced && (hasUnknown(traced.value) || unknownSources(scene, traced.sources()).length > 0);
  const flipped = attempts.planned.forcedBy.length === 0 && attempts.replanned.forcedBy.length > 0;
  return flipped && wasUnknown
    ? verdict(
        say`${attributed(failure.attribute ?? '')} was unknown and forces a replacement, yet the filtered plan lacks it.`,
      )
    : [];
}
