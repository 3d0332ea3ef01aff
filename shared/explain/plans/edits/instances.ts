// The edits that let a count or a for_each be planned.
import type { Expansion } from '../../../config/evaluator.ts';
import { showsState } from '../../../diagnose/plans/gaps.ts';
import type { InstancesVerdict } from '../../../diagnose/plans/verdict.ts';
import { blockOf, formatKey, groupsOf } from '../../../model/address.ts';
import { groupBy } from '../../../model/collections.ts';
import { formatHop } from '../../../model/ref.ts';
import { named, say } from '../../../model/text.ts';
import { isOlder } from '../../../model/tool.ts';
import { children, hasUnknown } from '../../../model/value.ts';
import { forecastOf } from '../../../trace/changes/forecast.ts';
import { isDependsOn } from '../../../trace/changes/waits.ts';
import type { Scene } from '../../../trace/scene.ts';
import { withoutEntries } from './depends-on.ts';
import { flagsFor } from './flag.ts';
import { mapForSet, otherKeys } from './keys.ts';
import { addMoves, partsOf, siteAt, type Rewrite, type Site } from './source.ts';
import { MOST_TRIALS, sceneWith } from './trial.ts';

const callsIn = ({ attribute }: Site, name: string) =>
  (attribute ? partsOf(attribute.expression) : [])
    .filter((part) => part.is === 'call')
    .filter((call) => call.name === name);

/** `try` gives up on all of a value if any part is unknown. `lookup` does not. */
function lookupForTry(site: Site): Rewrite[] {
  return callsIn(site, 'try').flatMap((call) => {
    const [wanted, fallback, more] = call.arguments.map((argument) => site.file.textOf(argument));
    const [, holder, name] = /^([\w-]+\.[\w.-]+)\.([\w-]+)$/.exec(wanted ?? '') ?? [];
    if (!holder || !fallback || more) return [];
    const says = say`Use lookup in place of try, whose result is unknown as soon as any value inside it is.`;
    return [{ patches: [site.file.replace(call, `lookup(${holder}, "${name}", ${fallback})`)], says }];
  });
}

/** How many are left after sifting is unknown; how many there were is not. */
function unsifted(site: Site): Rewrite[] {
  return ['compact', 'distinct', 'toset', 'sort'].flatMap((name) =>
    callsIn(site, name).flatMap((call) =>
      call.arguments.map((list) => ({
        patches: [site.file.replace(call, site.file.textOf(list))],
        says: say`Leave out ${named(name)}, which needs every value. That gives the same number of items as long as none is empty or repeated.`,
      })),
    ),
  );
}

/** The items of a set would become part of addresses, so no edit declares those public. */
function publicKeys(site: Site, { traced, marks }: Expansion): Rewrite[] {
  const { file, attribute } = site;
  if (!attribute) return [];
  const text = file.textOf(attribute.expression);
  if (traced.value.kind === 'sequence' || /^(?:toset|set\w+)\(/.test(text)) {
    const says = say`Make the set a map with keys that are no secret, and the values stay hidden. nonsensitive() would put them into addresses, in every plan and log.`;
    return marks().length > 0 && attribute.name === 'for_each' ? mapForSet(site).map((map) => ({ ...map, says })) : [];
  }
  const map = attribute.expression.is === 'reference' || attribute.expression.is === 'call' ? text : `(${text})`;
  return [
    {
      patches: [file.replace(attribute.expression, `{ for key in nonsensitive(keys(${text})) : key => ${map}[key] }`)],
      says: say`If the keys are no secret, say so with nonsensitive(keys(…)): they become part of addresses, and the values stay hidden.`,
    },
  ];
}

function planTime({ run }: Scene, site: Site | undefined): Rewrite[] {
  if (!site || isOlder(run.tool.version, '1.5')) return [];
  const patches = callsIn(site, 'timestamp').map((call) => site.file.replace(call, 'plantimestamp()'));
  const says = say`Use plantimestamp(), which is known in the plan. The instances are still replaced whenever the result changes: pass the time in as a variable if they should stay.`;
  return patches.length > 0 ? [{ patches, says }] : [];
}

function narrowerWaits({ configuration }: Scene, { waits }: InstancesVerdict): Rewrite | undefined {
  const patches = [...groupBy(waits, ({ hop }) => formatHop(hop)).values()].map((same) => {
    const hop = same[0]?.hop;
    return hop && isDependsOn(hop)
      ? withoutEntries(
          configuration,
          hop,
          same.map(({ on }) => on),
        )
      : undefined;
  });
  const says = say`Narrow the depends_on, so that the data source is read in the plan. That drops the order too: give the resources that must wait a reference to what they need. It cannot work if the data source looks up what this apply creates.`;
  return patches.length > 0 && patches.every((patch) => patch !== undefined) ? { patches, says } : undefined;
}

function candidatesFor(scene: Scene, { cause, hops, by }: InstancesVerdict, expansion: Expansion): Rewrite[] {
  const { configuration } = scene;
  const sites = hops.map(({ place }) => siteAt(configuration, place));
  const victim = sites.at(-1);
  if (cause === 'impure-input') {
    const calls = hops.filter(({ is }, i) => is === 'call' || i === 1).map(({ place }) => siteAt(configuration, place));
    return calls.flatMap((site) => planTime(scene, site));
  }
  if (cause === 'sensitive-input') {
    // Of a module that is not the user's, the argument that it is called with.
    const nearest = sites.findLast((site) => site?.attribute);
    return nearest ? publicKeys(nearest, expansion) : [];
  }
  const onTheWay = sites
    .slice(1)
    .flatMap((site, i) =>
      site
        ? [
            [
              ...lookupForTry(site),
              ...flagsFor(configuration, site, hops.slice(0, i + 1)),
              ...(victim && by === 'for_each' ? otherKeys(site, victim) : by === 'count' ? unsifted(site) : []),
            ],
          ]
        : [],
    );
  return [...(victim ? mapForSet(victim) : []), ...onTheWay.reverse().flat()];
}

const isBlocked = (expansion: Expansion) =>
  expansion.marks().length > 0 || expansion.doubts().some(({ value }) => hasUnknown(value));
const lacksValues = (expansion: Expansion) => expansion.doubts().some(({ value }) => !hasUnknown(value));

/** A plan does not list the instances of the block that it fails at, so only a state or a first apply rules them out. */
const mayHideInstances = ({ run }: Scene): boolean =>
  !showsState(run) &&
  (run.plans.length === 0 ||
    [...run.instances.values()].some(({ action }) => action !== 'create' && action !== 'read'));

/** Objects whose key was their value keep their place under the new keys. */
function keeping(scene: Scene, rewrite: Rewrite, after: Expansion[]): Rewrite {
  const blocks = new Set(after.map(({ block }) => blockOf(block)));
  const existing = new Set(
    [...scene.run.instances.values()]
      .filter(({ action }) => action !== 'create')
      .flatMap(({ address }) => [...groupsOf(address), address])
      .filter((address) => address.endsWith(']') && blocks.has(blockOf(address))),
  );
  const kept = new Set(after.flatMap(({ instances }) => instances ?? []));
  if (rewrite.rekeys && (existing.size > 0 ? kept.size === 0 : mayHideInstances(scene))) {
    const warning = say`Instances that exist under the old keys need a moved block each, or they are destroyed and created again: read the plan.`;
    return { ...rewrite, says: say`${rewrite.says} ${warning}` };
  }
  if (kept.size === 0 || [...existing].every((address) => kept.has(address))) return rewrite;
  const moves = after
    .flatMap(({ block, traced }) =>
      children(traced.value).flatMap(([key, value]) =>
        value.kind === 'string' && !value.sensitive
          ? [{ from: block + formatKey(value.value), to: block + formatKey(key) }]
          : [],
      ),
    )
    .filter(({ from }) => existing.has(from));
  return {
    patches: [
      ...rewrite.patches,
      ...(moves.length > 0 && !isOlder(scene.run.tool.version, '1.1') ? [addMoves(scene.configuration, moves)] : []),
    ],
    says: say`${rewrite.says} Instances exist under the old keys, and any without a moved block would be destroyed and created again: read the plan.`,
  };
}

/** The first edit with which the block can be planned, and that changes nothing where it could be already. */
export function rewriteInstances(scene: Scene, verdict: InstancesVerdict): Rewrite | undefined {
  const { expansion, cause } = verdict;
  if (!expansion || !cause) return undefined;
  if (cause === 'deferred-read') return narrowerWaits(scene, verdict);
  const expansionsIn = (one: Scene) => forecastOf(one).evaluator.expansions(blockOf(expansion.block));
  const before = expansionsIn(scene);
  const fine = before.map((one) => (isBlocked(one) ? undefined : one.instances));
  const mayLackValues = cause !== 'unknown-input' || before.some(lacksValues);
  for (const rewrite of candidatesFor(scene, verdict, expansion).slice(0, MOST_TRIALS)) {
    const edited = sceneWith(scene, rewrite.patches);
    const after = edited ? expansionsIn(edited) : [];
    const holds = (one: Expansion, i: number) =>
      !isBlocked(one) &&
      (fine[i] ? String(one.instances) === String(fine[i]) : one.instances !== undefined || mayLackValues);
    // Where nothing was seen to be unknown before, the trial shows nothing.
    const isTelling = cause === 'sensitive-input' || before.some(isBlocked);
    if (isTelling && after.length > 0 && after.every(holds)) return keeping(scene, rewrite, after);
  }
  return undefined;
}
