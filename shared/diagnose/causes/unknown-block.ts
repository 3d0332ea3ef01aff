import { uniqueBy } from '../../model/collections.ts';
import { formatRef } from '../../model/ref.ts';
import { attributed, say, those } from '../../model/text.ts';
import { isOlder, type Tool } from '../../model/tool.ts';
import { hasUnknown, leaves, type Value } from '../../model/value.ts';
import { plannedValue, unknownSources } from '../../trace/origins/surprises.ts';
import { isBlank } from '../../values/compare.ts';
import { settleBy } from '../gaps.ts';
import { argumentOf, declarationOf, type FailedCheck, type Verdict } from '../verdict.ts';

/** Console text of that time names no version. OpenTofu came later. */
export const predatesUnknownBlocks = ({ name, version = '0' }: Tool): boolean =>
  name !== 'tofu' && isOlder(version, '0.15.2');

/** Up to 0.15.1, an unknown `dynamic` block is planned as one block with nothing known in it. */
const isPlaceholder = (element?: Value): boolean =>
  element?.kind === 'object' &&
  hasUnknown(element) &&
  leaves(element).every(([, leaf]) => leaf.kind === 'unknown' || isBlank(leaf));

export function unknownBlock(failure: FailedCheck): Verdict[] {
  const { scene, resource, attribute, breaches } = failure;
  if (resource === null || attribute === null) return [];
  const hasPlaceholder = breaches.some(({ problem, planned }) => problem === 'unmatched' && isPlaceholder(planned));
  // Console text of that time names no version, and its functions gave up on any argument that was partly unknown.
  const isEarly = hasPlaceholder && scene.run.tool.version === undefined;
  const evaluator = isEarly
    ? scene.configuration.evaluator({ ...scene.world('planned'), tool: { version: '0.13' } })
    : scene.evaluator('planned');
  const loops = evaluator.dynamicBlocks(resource, attribute);
  const isUnknown = loops.filter(
    ({ value }) => value.kind === 'unknown' || (value.kind === 'sequence' && value.type === 'set' && hasUnknown(value)),
  );
  const isStatic = declarationOf(failure) !== undefined && argumentOf(failure) !== undefined && loops.length === 0;
  const isOld = predatesUnknownBlocks(scene.run.tool);
  if (isUnknown.length === 0 && (!hasPlaceholder || isStatic || (loops.length === 0 && !isOld))) return [];

  // Where the plan records an unknown that evaluation does not find, the plan wins.
  const sources = (isUnknown.length > 0 ? isUnknown : loops).flatMap((loop) => loop.sources());
  const origins = uniqueBy(
    sources.filter((source) => hasUnknown(plannedValue(scene, source))),
    formatRef,
  );
  const wholly = unknownSources(scene, origins);
  const grounds = those(
    isUnknown.length > 0 &&
      say`The for_each of a dynamic block in ${attributed(attribute)} was unknown when the plan was made.`,
    hasPlaceholder &&
      say`The plan holds one ${attributed(attribute)} block with nothing known in it, which stands for an unknown dynamic block.`,
  );
  if (origins.length === 0)
    return [{ cause: 'unknown-block', confidence: 'likely', origin: null, grounds, settle: settleBy(scene) }];
  const isShape = breaches.some(({ problem }) => problem === 'length') || hasPlaceholder;
  return (wholly.length > 0 ? wholly : origins).map((source) => ({
    cause: 'unknown-block',
    confidence: isUnknown.length > 0 && isShape ? 'proven' : 'likely',
    origin: source,
    route: [source],
    grounds: [...grounds, say`It is computed from ${{ ref: source }}, which was rightly planned as unknown.`],
  }));
}
