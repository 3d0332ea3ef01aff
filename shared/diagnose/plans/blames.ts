// From what keeps a count or a key from being planned, to what is to blame for that.
import type { Dependency } from '../../config/dependencies.ts';
import type { Expansion, Obstacle, Source } from '../../config/evaluator.ts';
import { UNKNOWN_UNTIL_APPLY } from '../../config/functions/outside.ts';
import { blockOf, isData, typeOf, type Address } from '../../model/address.ts';
import { uniqueBy } from '../../model/collections.ts';
import type { Cause } from '../../model/finding.ts';
import { formatHop, refOf, type Hop, type Ref } from '../../model/ref.ts';
import type { Name } from '../../model/strings.ts';
import { children, hasUnknown, valueAt } from '../../model/value.ts';
import type { Forecast } from '../../trace/changes/forecast.ts';
import type { Wait } from '../../trace/changes/waits.ts';
import type { Scene } from '../../trace/scene.ts';
import { stopAt } from './verdict.ts';

/** The plan or the configuration shows it; or it holds if nothing else was applied; or nothing rules it out. */
const BASES = ['shown', 'foreseen', 'possible'] as const;

export interface Blame {
  cause: Cause;
  origin: Ref | null;
  basis: (typeof BASES)[number];
  /** From the origin onwards, without the victim. */
  hops: Hop[];
  targets: Address[];
  waits?: Wait[];
  call?: Name;
}

/** The marks that a provider's schema gives are in no console text, so the name has to do. */
const SOUNDS_SECRET =
  /secret|password|token|private_key|sensitive|^(?:vault_\w+\.data(?:_json)?|aws_ssm_parameters?\w*\.values?)$/;

const weakest = (...bases: Blame['basis'][]) => BASES.findLast((basis) => bases.includes(basis)) ?? 'shown';

/** Of an object that is used whole, the attribute that is unknown. */
function narrowed(ref: Ref, { value }: Obstacle): Ref {
  const unknown = ref.path.length > 0 ? [] : children(value).filter(([, part]) => hasUnknown(part));
  const [name] = unknown.find(([step]) => step === 'id') ?? unknown[0] ?? [];
  return name === undefined ? refOf(ref) : { resource: ref.resource, path: [name] };
}

/** The attributes that a `count` or `for_each` names, through locals and modules, whether or not they decide it. */
function mentionedBy(scene: Scene, { block, by, place }: Expansion): Source[] {
  const own = scene.configuration.vertices().get(blockOf(block))?.dependencies() ?? [];
  const ways = new Map<Dependency, Hop[]>(
    own.filter(({ hop }) => hop?.is === 'meta' && hop.name === by).map((one) => [one, []]),
  );
  const found: Source[] = [];
  for (const [{ on, attribute }, via] of ways) {
    if (on.is === 'resource') {
      const path = [attribute ?? 'id'];
      found.push(...scene.instancesOf(on.name).map((resource) => ({ resource, path, place, via, guard: false })));
    } else for (const next of on.dependencies()) if (next.hop && !ways.has(next)) ways.set(next, [next.hop, ...via]);
  }
  return found;
}

export function blamerOf(scene: Scene, forecast: Forecast) {
  const asked = new Map<Address, Blame[]>();

  function blame(obstacle: Obstacle): Blame[] {
    const { attribute, impurity, value, via } = obstacle;
    if (impurity && UNKNOWN_UNTIL_APPLY.includes(impurity.name)) {
      const call: Hop = { is: 'call', module: [], name: impurity.name, place: impurity.place };
      return [
        { cause: 'impure-input', origin: null, basis: 'shown', hops: [call, ...via], targets: [], call: impurity.name },
      ];
    }
    if (!attribute) return [];
    const { resource } = attribute;
    const isUnknown = hasUnknown(value);
    const isSettled =
      forecast.instance(resource)?.action === 'no-op' || (value.kind === 'unrecorded' && value.unchanged);
    if (!isUnknown && isSettled) return [];
    const basis = !isUnknown ? 'possible' : forecast.isRecorded(resource) ? 'shown' : 'foreseen';
    const origin = narrowed(attribute, obstacle);
    const hops = [stopAt(scene, origin), ...via];
    if (!isData(resource)) return [{ cause: 'unknown-input', origin, basis, hops, targets: [resource] }];

    const awaited = argumentsAwaited(resource);
    const waits = forecast.pendingFor(resource);
    const targets = waits.map(({ on }) => on);
    if (awaited.length > 0)
      return awaited.map((first) => ({
        ...first,
        basis: weakest(basis, first.basis),
        hops: [...first.hops, ...hops],
        targets: first.targets.length > 0 ? [...first.targets, ...targets] : [],
      }));
    if (waits.length === 0 && !isUnknown) return [];
    return [{ cause: 'deferred-read', origin, basis: waits.length > 0 ? basis : 'possible', hops, targets, waits }];
  }

  /** Why the arguments of a data source are unknown, if they are. */
  function argumentsAwaited(resource: Address): Blame[] {
    const known = asked.get(resource);
    if (known) return known;
    asked.set(resource, []);
    const all = [...(scene.configuration.declaration(resource)?.arguments.keys() ?? [])].flatMap((name) =>
      (forecast.evaluator.argument(resource, name)?.doubts() ?? [])
        .flatMap(blame)
        .map((found) => ({ ...found, hops: [...found.hops, stopAt(scene, { resource, path: [name] })] })),
    );
    const waitsForArgument = forecast.instance(resource)?.change?.reason === 'read_because_config_unknown';
    const awaited = strongest(
      all.filter(({ basis }) => basis !== 'possible' || waitsForArgument || forecast.pendingFor(resource).length === 0),
    );
    asked.set(resource, awaited);
    return awaited;
  }

  const asMarked = (ref: Ref, via: Hop[], basis: Blame['basis']): Blame => ({
    cause: 'sensitive-input',
    origin: refOf(ref),
    basis,
    hops: [stopAt(scene, ref), ...via],
    targets: [],
  });

  return {
    unknown(expansion: Expansion): Blame[] {
      const found = strongest(expansion.doubts().flatMap(blame));
      if (found.length > 0) return found;
      // Without types we can take for known what Terraform does not, and to 0.11 one unknown item hides a whole list.
      const [deciding = [], all = []] = [expansion.sources(), mentionedBy(scene, expansion)].map((sources) =>
        sources.flatMap((source) => {
          const whole = forecast.instance(source.resource)?.at('planned')?.value;
          const value = whole && valueAt(whole, source.path);
          return value && hasUnknown(value) ? blame({ value, attribute: source, via: source.via }) : [];
        }),
      );
      return (deciding.length > 0 ? deciding : all).map((one) => ({ ...one, basis: 'possible' }));
    },

    sensitive(expansion: Expansion): Blame[] {
      const marked = expansion.marks().flatMap(({ attribute, mark, via }): Blame[] => {
        if (attribute) return [asMarked(attribute, via, 'shown')];
        const hops = uniqueBy([mark ?? [], via].flat(), formatHop);
        return [{ cause: 'sensitive-input', origin: null, basis: 'shown', hops, targets: [] }];
      });
      const attributes = marked.filter(({ origin }) => origin);
      if (attributes.length > 0) return attributes;
      // An output has to be declared sensitive if what it holds is, so that is not where the mark starts.
      const sources = expansion.sources();
      const secret = sources.filter(({ resource, path }) => SOUNDS_SECRET.test(`${typeOf(resource)}.${path[0]}`));
      const passes = (source: Source) =>
        marked.every(({ hops: [first] }) => first && source.via.map(formatHop).includes(formatHop(first)));
      const behind = secret.filter(passes);
      if (behind.length > 0) return behind.map((source) => asMarked(source, source.via, 'foreseen'));
      return marked.length > 0 ? marked : sources.map((source) => asMarked(source, source.via, 'possible'));
    },
  };
}

/** Those with the best basis. No apply helps against a function, so it comes first. */
function strongest(blames: Blame[]): Blame[] {
  const kept = blames.some(({ basis }) => basis !== 'possible')
    ? blames.filter(({ basis }) => basis !== 'possible')
    : blames;
  return kept.toSorted((a, b) => Number(b.cause === 'impure-input') - Number(a.cause === 'impure-input'));
}

/** One for each attribute of a block, however many of its instances take part. */
export const distinctBlames = (blames: Blame[]): Blame[] =>
  uniqueBy(
    blames,
    ({ cause, origin, call }) => `${cause} ${call} ${origin && blockOf(origin.resource)} ${origin?.path[0]}`,
  );
