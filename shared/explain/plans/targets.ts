// An apply in two steps: first what the count or the keys wait for, then the rest.
import type { Configuration } from '../../config/configuration.ts';
import type { Vertex } from '../../config/dependencies.ts';
import { UNKNOWN_UNTIL_APPLY } from '../../config/functions/outside.ts';
import type { InstancesVerdict, PlanVerdict } from '../../diagnose/plans/verdict.ts';
import { blockOf, groupsOf, type Address } from '../../model/address.ts';
import { indexBy, memoizeWeakly } from '../../model/collections.ts';
import { terraform } from '../../model/command.ts';
import type { Advice } from '../../model/finding.ts';
import { addressed, joinTexts, listed, say, those } from '../../model/text.ts';
import type { Scene } from '../../trace/scene.ts';

/** With more, the command is no longer one to read before typing. */
const MOST_TARGETS = 8;
/** A change to these leaves the rest of an object known. */
const LABELS = /^(?:tags|labels|annotations)$/;

/** What a target names: a block, or all in a module. */
const verticesUnder = memoizeWeakly((configuration: Configuration) =>
  indexBy(configuration.vertices().values(), ({ name }) => [...groupsOf(name), name]),
);
const failingIn = memoizeWeakly(
  (all: PlanVerdict[]) => new Set(all.map(({ resource }) => resource && blockOf(resource))),
);

/** All that `-target` takes along. */
function neededFor({ configuration }: Scene, targets: Address[]): Vertex[] {
  const needed = new Set(targets.flatMap((target) => verticesUnder(configuration).get(blockOf(target)) ?? []));
  for (const vertex of needed) for (const { on } of vertex.dependencies()) needed.add(on);
  return [...needed];
}

/** What reads the clock or chance changes in the second plan too, and is unknown again. */
function changesAlways(scene: Scene, block: string): boolean {
  const { arguments: all, ignoreChanges } = scene.configuration.declaration(block) ?? {};
  const [instance = block] = scene.instancesOf(block);
  return [...(all?.keys() ?? [])].some(
    (name) =>
      !LABELS.test(name) &&
      ignoreChanges !== 'all' &&
      !ignoreChanges?.some(([ignored]) => ignored === name) &&
      scene
        .evaluator('planned')
        .argument(instance, name)
        ?.impurities()
        .some((impurity) => UNKNOWN_UNTIL_APPLY.includes(impurity.name)),
  );
}

/** Nothing where the first step would fail too, or the second would fail as before. */
export function inTwoSteps(scene: Scene, { targets }: InstancesVerdict, all: PlanVerdict[]): Partial<Advice> {
  const failing = failingIn(all);
  const needed = neededFor(scene, targets);
  const isHopeless = needed.some(
    ({ is, name }) => failing.has(name) || (is === 'resource' && changesAlways(scene, name)),
  );
  if (targets.length === 0 || isHopeless) return {};

  const { tool, instances } = scene.run;
  const aimed = targets.length > MOST_TARGETS ? [...new Set(targets.map(blockOf))] : targets;
  const replaced = targets.filter((target) => instances.get(target)?.action === 'replace');
  const options = joinTexts(aimed.map((target) => say`-target=${addressed(target)}`));
  return {
    alternative: joinTexts(
      those(
        say`Apply ${listed(aimed.map(addressed))} first, and then the rest. That is needed again in each new environment, and with each replacement.`,
        replaced.length > 0 &&
          say`The first step replaces ${listed(replaced.map(addressed))} while the rest still uses the old: read its plan.`,
      ),
    ),
    commands: [terraform(tool, 'apply', say`apply ${options}`), terraform(tool, 'apply', say`apply`)],
  };
}
