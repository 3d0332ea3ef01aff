// What to do about a plan that fails: an edit first, and an apply in two steps only where that would work.
import type { CycleVerdict, DestroyVerdict, InstancesVerdict, PlanVerdict } from '../../diagnose/plans/verdict.ts';
import { blockOf } from '../../model/address.ts';
import { terraform, type Command } from '../../model/command.ts';
import type { Advice } from '../../model/finding.ts';
import { addressed, joinTexts, listed, named, say, those, type Text } from '../../model/text.ts';
import { isOwned } from '../../trace/owned.ts';
import type { Scene } from '../../trace/scene.ts';
import { cutLoop, rewriteOrder } from './edits/cycles.ts';
import { rewriteDestroy } from './edits/destroys.ts';
import { rewriteInstances } from './edits/instances.ts';
import { editsOf, type Rewrite } from './edits/source.ts';

/** `cut` is a position among the verdict's hops. */
type Remedy = { rewrite?: Rewrite; otherwise: Text; then?: Text; commands?: Command[]; cut?: number };

/** With more, the command is no longer one to read before typing. */
const MOST_TARGETS = 8;

function inWords({ cause, by, call, waits, origin }: InstancesVerdict): Text {
  if (cause === 'impure-input')
    return say`Replace ${named(call ?? '')}() with a value that the plan knows, such as a variable, or use it only in values.`;
  if (cause === 'sensitive-input')
    return say`If the keys are no secret, loop over nonsensitive(keys(…)) and look each value up by its key.`;
  if (cause === 'deferred-read') {
    const where = waits[0]?.hop.place;
    return say`Let ${addressed(origin?.resource ?? '')} be read in the plan: take the depends_on or the reference away${where ? say` at ${{ place: where }}` : []}, or read it elsewhere and pass its result in.`;
  }
  return by === 'count'
    ? say`Make the count from what is known before the apply, such as a flag or the length of a list that you write out.`
    : say`Make the keys from what is known before the apply, such as names that you write out, and keep unknown values under them.`;
}

function forInstances(scene: Scene, verdict: InstancesVerdict): Remedy {
  const { hops, targets } = verdict;
  const own = hops.findLast(({ place }) => isOwned(place));
  const where =
    own?.place && own !== hops.at(-1) ? say` The last line of your own that it passes is ${{ place: own.place }}.` : [];
  const aimed = targets.length > MOST_TARGETS ? [...new Set(targets.map(blockOf))] : targets;
  const options = joinTexts(aimed.map((target) => say`-target=${addressed(target)}`));
  return {
    rewrite: rewriteInstances(scene, verdict),
    otherwise: say`${inWords(verdict)}${where}`,
    ...(aimed.length > 0 && {
      then: say`Or apply ${listed(aimed.map(addressed))} first, and then the rest. That is needed again in each new environment, and with each replacement.`,
      commands: [
        terraform(scene.run.tool, 'apply', say`apply ${options}`),
        terraform(scene.run.tool, 'apply', say`apply`),
      ],
    }),
  };
}

function forCycle(scene: Scene, verdict: CycleVerdict): Remedy {
  if (verdict.cause === 'replacement-order')
    return {
      rewrite: rewriteOrder(scene, verdict),
      otherwise: say`Give all of these create_before_destroy, or none. Or split the change: first apply what stops using an object, then what replaces or removes it. If a provider's configuration reads one of them, remove that provider's resources first.`,
      cut: verdict.order && verdict.hops.length - 1,
    };
  const cut = cutLoop(scene, verdict);
  const { hop, on, from } = cut?.link ?? {};
  if (!cut || !hop || !on)
    return {
      otherwise: say`Take one of the references between them away. Where each needs the other, as two security groups do, move the rule or attachment into a resource of its own.`,
    };
  const place = hop.place ? say` at ${{ place: hop.place }}` : [];
  return {
    rewrite: cut.rewrite,
    cut: verdict.hops.indexOf(hop),
    otherwise:
      from?.is === 'provider'
        ? say`Configure the provider${place} from values that need none of its own resources, such as a variable.`
        : say`Give ${{ hop }}${place} what it needs from something earlier: a value that is written out, or the part of its source that is outside the loop. A rule or an attachment can move into a resource of its own.`,
    then: cut.frees ? undefined : say`Another loop is left after that, which the next plan or check shows.`,
  };
}

function forDestroy(scene: Scene, verdict: DestroyVerdict, told: PlanVerdict[]): Remedy {
  const { tool, instances } = scene.run;
  const { cause, origin, shift, isTeardown, resource } = verdict;
  const victim = resource ? addressed(resource) : say`the object`;
  const letGo = say`If ${victim} is meant to go, back it up, then turn prevent_destroy off for one apply.`;
  const first = instances.get(origin?.resource ?? '');
  if (isTeardown) return { otherwise: letGo };
  if (first && (first.tainted || first.change?.reason === 'replace_because_tainted'))
    return {
      otherwise: say`If ${addressed(first.address)} is sound, take the taint off.`,
      then: letGo,
      commands: [terraform(tool, 'untaint', say`untaint ${addressed(first.address)}`)],
    };
  if (first?.change?.reason === 'replace_by_request')
    return { otherwise: say`Plan without -replace for ${addressed(first.address)}.`, then: letGo };
  const [left, ...later] = shift ?? [];
  if (shift && left && !verdict.move)
    return {
      otherwise: say`Put the item back, or have the state follow the list: forget ${addressed(left)}, whose object stays but is no longer managed, and move each later instance down. A moved block cannot shift a list.`,
      then: say`With for_each in place of count, removing an item leaves the others alone.`,
      commands: [
        terraform(tool, 'fetch', say`state pull > before.tfstate`),
        terraform(tool, 'other', say`state rm ${addressed(left)}`),
        ...later.map((from, i) =>
          terraform(tool, 'other', say`state mv ${addressed(from)} ${addressed(shift[i] ?? '')}`),
        ),
      ],
    };
  const otherwise =
    cause === 'address-change'
      ? say`To keep the object, put its key back, or add a moved block if it has a new one. To keep it but stop managing it, use state rm.`
      : say`To keep the object, undo the change that the plan marks as forcing its replacement, or list that argument in ignore_changes.`;
  return {
    rewrite: rewriteDestroy(
      scene,
      verdict,
      told.filter((one) => one.kind === 'prevented-destroy'),
    ),
    otherwise,
    then: letGo,
  };
}

/** `told` are all the verdicts of the story that `verdict` leads. */
export function adviseOn(scene: Scene, verdict: PlanVerdict, told: PlanVerdict[]): { advice: Advice; cut?: number } {
  const {
    rewrite,
    otherwise,
    then,
    commands = [],
    cut,
  } = verdict.kind === 'cycle'
    ? forCycle(scene, verdict)
    : verdict.kind === 'prevented-destroy'
      ? forDestroy(scene, verdict, told)
      : forInstances(scene, verdict);
  const workaround = joinTexts(those(rewrite?.says ?? otherwise, then));
  return { advice: { blame: 'configuration', workaround, commands, edits: rewrite && editsOf(rewrite.patches) }, cut };
}
