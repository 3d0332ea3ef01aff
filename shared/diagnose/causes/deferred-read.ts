import { blockOf } from '../../model/address.ts';
import { uniqueBy } from '../../model/collections.ts';
import { addressed, joinTexts, say } from '../../model/text.ts';
import { hasUnknown } from '../../model/value.ts';
import { argumentOf, type Recurrence, type Verdict } from '../verdict.ts';

/** `isPending` tells the blocks and modules with a real change in the next plan, which is a fair reason to wait. */
export function deferredRead(recurrence: Recurrence, isPending: (blockOrModule: string) => boolean): Verdict[] {
  const { run, configuration } = recurrence.scene;
  if (!hasUnknown(recurrence.after) && recurrence.after.kind !== 'unrecorded') return [];
  const postponed = (argumentOf(recurrence, 'actual')?.sources() ?? []).filter(
    ({ resource }) => run.instances.get(resource)?.nextChange?.action === 'read',
  );
  return uniqueBy(postponed, ({ resource }) => resource).flatMap((source): Verdict[] => {
    const declaration = configuration.declaration(source.resource);
    const inputs = [...(declaration?.arguments.keys() ?? [])].flatMap((name) =>
      configuration.mayRead(blockOf(source.resource), name),
    );
    if ([...(declaration?.dependsOn ?? []), ...inputs.map(({ block }) => block)].some(isPending)) return [];
    const grounds = [
      say`The next plan reads ${addressed(source.resource)} only during the apply, so all that comes from it is unknown.`,
      ...(declaration?.dependsOn.length
        ? [say`It waits for ${joinTexts(declaration.dependsOn.map(addressed), say`, `)} through depends_on.`]
        : []),
    ];
    return [{ cause: 'deferred-read', confidence: 'proven', origin: source, route: [source], grounds }];
  });
}
