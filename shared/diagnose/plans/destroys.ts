// Instance cannot be destroyed.
import type { Expansion } from '../../config/evaluator.ts';
import { blockOf, formatKey, groupsOf, parseAddress, resourceOf, type Address } from '../../model/address.ts';
import type { Diagnostic } from '../../model/apply.ts';
import { groupBy, memoize, uniqueBy } from '../../model/collections.ts';
import type { Contrast, Suspect } from '../../model/finding.ts';
import { formatPath, type Path } from '../../model/path.ts';
import { refOf, topOf, whole, type Hop, type Ref } from '../../model/ref.ts';
import { addressed, listed, say, those, type Text } from '../../model/text.ts';
import { hasUnknown, UNRECORDED } from '../../model/value.ts';
import type { Forecast } from '../../trace/changes/forecast.ts';
import { movesOf } from '../../trace/changes/moves.ts';
import { isChanging, replacementChain, valueIn, type Forcing } from '../../trace/changes/upstream.ts';
import type { Scene } from '../../trace/scene.ts';
import { compare } from '../../values/compare.ts';
import { differences } from '../../values/differences.ts';
import { settlePlanBy } from './gaps.ts';
import { stopAt, type DestroyVerdict } from './verdict.ts';

/** A longer list of suspects helps nobody. */
const MOST_RIVALS = 50;

type Judgement = Omit<DestroyVerdict, 'kind' | 'resource' | 'errors'>;

function contrastAt({ run }: Scene, { resource, path }: Ref): Contrast[] {
  const instance = run.instances.get(resource);
  if (!instance || path.length === 0) return [];
  const side = (stage: 'prior' | 'planned') => ({ stage, value: valueIn(instance, stage, path) });
  return [{ resource, path, from: side('prior'), to: side('planned') }];
}

function hopsOf(scene: Scene, chain: Forcing[]): Hop[] {
  return chain.flatMap(({ at, reads }, i): Hop[] => {
    const isTriggered = reads && !('via' in reads);
    const own = stopAt(scene, at);
    const stop: Hop = isTriggered
      ? { is: 'meta', block: at.resource, name: 'replace_triggered_by', place: own.place }
      : own;
    if (i === 0 || !reads) return [stop];
    const isPassedOn = reads.path.length > 0 && reads.path[0] !== chain[i - 1]?.at.path[0];
    return [...(isPassedOn ? [stopAt(scene, reads)] : []), ...('via' in reads ? reads.via : []), stop];
  });
}

function whyFirst({ run }: Scene, { resource, path }: Ref): Text {
  const reason = run.instances.get(resource)?.change?.reason;
  if (reason === 'replace_because_tainted') return say`${addressed(resource)} is tainted.`;
  if (reason === 'replace_by_request') return say`The plan was asked to replace ${addressed(resource)}.`;
  if (path.length === 0)
    return say`Nothing that ${addressed(resource)} reads changes, so one of its own arguments was edited, or it is tainted.`;
  return say`${{ ref: { resource, path } }} changes although no resource that it reads does: it was edited, or a value that it is made from was.`;
}

function judgeReplacement(evidence: Scene, forecast: Forecast, victim: Address): Judgement {
  const scene = forecast.scene();
  const { run, configuration } = scene;
  const all = replacementChain(scene, victim);
  // An object that is new replaces nothing: the edit is in what reads it.
  const chain = all.filter(
    ({ at }, i) => i > 0 || all.length === 1 || run.instances.get(at.resource)?.action !== 'create',
  );
  const [first = whole(victim), last = whole(victim)] = [chain[0]?.at, chain.at(-1)?.at];
  const forcing = (address: Address) => run.instances.get(address)?.change?.forcedBy ?? [];
  const isTriggered = run.instances.get(victim)?.change?.reason === 'replace_by_triggers';
  const attributes = uniqueBy(
    [last.path, ...forcing(victim), isTriggered ? ['replace_triggered_by'] : []],
    formatPath,
  ).filter(({ length }) => length > 0);
  const shared = {
    cause: 'forced-replacement' as const,
    attributes,
    hops: hopsOf(scene, chain),
    victimValues: contrastAt(scene, last),
  };

  const isGiven = contrastAt(scene, last).every(({ to }) => !hasUnknown(to.value));
  const isBare = !configuration.declaration(victim);
  const others = isBare
    ? forecast
        .changing()
        .slice(0, MOST_RIVALS)
        .filter(({ address }) => address !== victim)
    : [];
  if (isBare && (others.length > 0 || !isGiven || isTriggered)) {
    const suspects = others
      .filter(({ action }) => action === 'replace')
      .map(({ address }): Suspect => ({
        cause: 'forced-replacement',
        origin: whole(address),
        reason: say`It is replaced in the same plan.`,
      }));
    const grounds = [say`The plan replaces it. Whether another change leads to that is not in these files.`];
    return { ...shared, confidence: 'likely', origin: null, grounds, suspects, settle: settlePlanBy(scene) };
  }
  const upstream = all.slice(0, -1).map(({ at }) => at.resource);
  if (upstream.length > 0 && evidence.run.plans.length === 0 && !evidence.run.before) {
    const suspects = [...upstream, victim].map((address): Suspect => ({
      cause: 'forced-replacement',
      origin: whole(address),
      reason:
        address === victim
          ? say`One of its own arguments may have been edited.`
          : say`It may be replaced, and the protected object reads it.`,
    }));
    const grounds = [say`Its address is still in the configuration. These files do not show what changes.`];
    return {
      ...shared,
      hops: [stopAt(scene, whole(victim))],
      victimValues: [],
      confidence: 'likely',
      origin: null,
      grounds,
      suspects,
      settle: settlePlanBy(evidence),
    };
  }
  const isShown = ({ at: { resource } }: Forcing) =>
    forecast.isRecorded(resource) &&
    run.instances.get(resource)?.action === 'replace' &&
    new Set(forcing(resource).map(([name]) => name)).size <= 1;
  const isProven =
    configuration.declaration(victim) &&
    all.every(isShown) &&
    run.instances.get(first.resource)?.change?.reason !== 'replace_by_triggers';
  const between = chain.slice(1, -1).map(({ at }) => addressed(at.resource));
  return {
    ...shared,
    confidence: isProven ? 'proven' : 'likely',
    origin: refOf(first),
    originValues: chain.length > 1 ? contrastAt(scene, first) : [],
    grounds: those(
      whyFirst(scene, first),
      chain.length > 1 &&
        say`That reaches ${{ ref: topOf(last) }}${between.length > 0 ? say` through ${listed(between)}` : []}.`,
      forecast.isRecorded(victim)
        ? last.path.length > 0 && say`The plan says that ${{ path: last.path }} forces the replacement.`
        : say`The plan leaves ${addressed(victim)} out, so what forces its replacement is worked out from the configuration.`,
    ),
    settle: forecast.isRecorded(victim) || attributes.length > 0 ? undefined : settlePlanBy(scene),
  };
}

/** Where each later instance of a `count` takes the values of the next: the one that left, and those after it. */
function shiftBefore({ run }: Scene, victim: Address): Address[] | undefined {
  const last = parseAddress(victim)?.key;
  if (typeof last !== 'number') return undefined;
  const at = (index: number) => run.instances.get(resourceOf(victim) + formatKey(index));
  const takesNext = (index: number) => {
    const [own, next] = [at(index), at(index + 1)];
    const edits =
      own && isChanging(own) && own.action !== 'delete'
        ? differences(valueIn(own, 'prior'), valueIn(own, 'planned'))
        : [];
    const given = edits.filter(({ after }) => after.kind !== 'unknown' && after.kind !== 'unrecorded');
    const held = (path: Path) => (next?.at('prior') ? valueIn(next, 'prior', path) : UNRECORDED);
    return given.length > 0 && given.every(({ path, after }) => compare(after, held(path)) !== 'different');
  };
  if (at(last + 1)) return undefined;
  let first = last;
  while (takesNext(first - 1)) first--;
  if (first === last) return undefined;
  return Array.from({ length: last - first + 1 }, (_, i) => resourceOf(victim) + formatKey(first + i));
}

export function judgeDestroys(evidence: Scene, forecast: Forecast, errors: Diagnostic[]): DestroyVerdict[] {
  const { evaluator } = forecast;
  const moves = memoize(() => new Map(movesOf(forecast.scene(), true).pairs.map((pair) => [pair.from, pair])));
  const created = memoize(() =>
    groupBy(
      forecast.changing().filter(({ action }) => action === 'create'),
      ({ address }) => blockOf(address),
    ),
  );
  const expansionsOf = memoize((block: string) => new Map(evaluator.expansions(block).map((one) => [one.block, one])));
  const given = memoize(({ instances }: Expansion) => new Set(instances));
  const around = (address: Address) => [...groupsOf(address), address];
  /** The `count` and `for_each` of an instance's modules, then its own. */
  const repeated = (address: Address) =>
    around(address).flatMap((group) => expansionsOf(blockOf(group)).get(resourceOf(group)) ?? []);
  const isSurelyDeclared = (address: Address) =>
    forecast.isDeclared(address) && repeated(address).every(({ instances }) => instances);
  const isTeardown = memoize(() =>
    [...evidence.run.instances.values()].some(
      ({ address, action, change }) =>
        action === 'delete' &&
        !change?.reason &&
        (isSurelyDeclared(address) || !evidence.configuration.declaration(address)),
    ),
  );

  function judgeLoss(scene: Scene, victim: Address): Judgement {
    const lost = repeated(victim).find((one) => !around(victim).some((group) => given(one).has(group)));
    const hop: Hop[] = lost
      ? [{ is: 'meta', block: lost.block, name: lost.by, place: lost.place, expression: lost.text }]
      : [];
    const [move, shift] = [moves().get(victim), shiftBefore(scene, victim)];
    const [successor, another] = created().get(blockOf(victim)) ?? [];
    return {
      cause: 'address-change',
      successor: another ? undefined : successor?.address,
      confidence: forecast.isRecorded(victim) || lost?.instances ? 'proven' : 'likely',
      origin: null,
      attributes: [],
      hops: [...hop, stopAt(scene, whole(victim))],
      move,
      shift,
      grounds: those(
        say`The configuration no longer gives this address, so the object at it would be destroyed.`,
        move && say`The plan would create the same object as ${addressed(move.to)}.`,
        shift?.[0] !== undefined &&
          say`It is the item of ${addressed(shift[0])} that left the list. Each later instance takes the values of the next, and the last is left over.`,
      ),
    };
  }

  function judge(victim: Address | null): Judgement {
    const scene = forecast.scene();
    const instance = scene.run.instances.get(victim ?? '');
    const open: Judgement = {
      cause: null,
      confidence: 'undetermined',
      origin: null,
      attributes: [],
      grounds: [],
      hops: victim ? [stopAt(scene, whole(victim))] : [],
    };
    if (victim && instance?.action !== 'replace' && !instance?.change?.reason && isTeardown())
      return {
        ...open,
        confidence: 'likely',
        isTeardown: true,
        grounds: [say`The plan destroys what the configuration still declares, as a plan to destroy does.`],
      };
    if (victim && instance?.action === 'delete') return judgeLoss(scene, victim);
    if (victim && (instance?.action === 'replace' || isSurelyDeclared(victim)))
      return judgeReplacement(evidence, forecast, victim);
    const suspects: Suspect[] = [
      {
        cause: 'forced-replacement',
        origin: null,
        reason: say`An argument that cannot change in place may have changed.`,
      },
      { cause: 'address-change', origin: null, reason: say`Its key or index may have gone away.` },
    ];
    const grounds = [say`These files do not show what the plan would do to it.`];
    return {
      ...open,
      grounds,
      suspects: victim?.includes('[') === false ? suspects.slice(0, 1) : suspects,
      settle: settlePlanBy(scene),
    };
  }

  return uniqueBy(errors, ({ resource }) => resource).map((error) => {
    const resource = error.resource ?? null;
    return { kind: 'prevented-destroy', resource, errors: [error], ...judge(resource) };
  });
}
