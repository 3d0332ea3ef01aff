// What to do about a plan that fails: an edit first, and something to type second.
import type { CycleVerdict, DestroyVerdict, InstancesVerdict, PlanVerdict } from '../../diagnose/plans/verdict.ts';
import { parseAddress } from '../../model/address.ts';
import { terraform } from '../../model/command.ts';
import type { Advice } from '../../model/finding.ts';
import { addressed, named, say, type Text } from '../../model/text.ts';
import { isOlder } from '../../model/tool.ts';
import { isOwned } from '../../trace/owned.ts';
import type { Scene } from '../../trace/scene.ts';
import { cutLoop, rewriteOrder } from './edits/cycles.ts';
import { rewriteDestroy } from './edits/destroys.ts';
import { rewriteInstances } from './edits/instances.ts';
import { editsOf, type Rewrite } from './edits/source.ts';
import { inTwoSteps } from './targets.ts';

/** `cut` is a position among the verdict's hops. */
type Remedy = Pick<Advice, 'workaround'> & Partial<Advice> & { cut?: number };

/** The edits are written in the language of 0.12 and later. */
const editOr = ({ run }: Scene, rewrite: Rewrite | undefined, inWords: Text): Remedy =>
  rewrite && !isOlder(run.tool.version, '0.12')
    ? { workaround: rewrite.says, edits: editsOf(rewrite.patches) }
    : { workaround: inWords };

function inWords({ cause, by, call, waits, origin }: InstancesVerdict): Text {
  if (cause === 'impure-input')
    return say`Replace ${named(call ?? '')}() with a value that the plan knows, such as a variable, or use it only in values.`;
  if (cause === 'sensitive-input')
    return say`Keys become part of addresses, in every plan and log. If they are no secret, say so: nonsensitive(keys(…)) for a map, looking each value up by its key, or nonsensitive(…) for a set. Otherwise use other keys.`;
  if (cause === 'deferred-read') {
    const where = waits[0]?.hop.place;
    return say`Let ${addressed(origin?.resource ?? '')} be read in the plan: take the depends_on or the reference away${where ? say` at ${{ place: where }}` : []}, or read it elsewhere and pass its result in.`;
  }
  return by === 'count'
    ? say`Make the count from what is known before the apply, such as a flag or the length of a list that you write out.`
    : say`Make the keys from what is known before the apply, such as names that you write out, and keep unknown values under them.`;
}

function forInstances(scene: Scene, verdict: InstancesVerdict, all: PlanVerdict[], tries: boolean): Remedy {
  const own = verdict.hops.findLast(({ place }) => isOwned(place));
  const where =
    own?.place && own !== verdict.hops.at(-1)
      ? say` The last line of your own that it passes is ${{ place: own.place }}.`
      : [];
  return {
    ...editOr(scene, tries ? rewriteInstances(scene, verdict) : undefined, say`${inWords(verdict)}${where}`),
    ...inTwoSteps(scene, verdict, all),
  };
}

const forOrder = (scene: Scene, verdict: CycleVerdict): Remedy => ({
  ...editOr(scene, rewriteOrder(scene, verdict), say`Give all of these create_before_destroy, or none.`),
  alternative: say`Split the change: first apply what stops using an object, then what replaces or removes it. If a provider's configuration reads one of them, remove that provider's resources first.`,
  cut: verdict.order && verdict.hops.length - 1,
});

function forLoop(scene: Scene, verdict: CycleVerdict, tries: boolean): Remedy {
  const cut = cutLoop(scene, verdict, tries);
  if (!cut?.link.hop)
    return {
      workaround: say`Take one of the references between them away. Where each needs the other, as two security groups do, move the rule or attachment into a resource of its own.`,
    };
  const { hop, from, on } = cut.link;
  const place = hop.place ? say` at ${{ place: hop.place }}` : [];
  const how =
    from.is === 'provider'
      ? say`Configure the provider${place} from values that need none of its own resources, such as a variable.`
      : on.is === 'end'
        ? say`Have ${{ hop }}${place} name only the outputs of ${addressed(on.name)} that it needs, and none that waits for it.`
        : say`Stop ${{ hop }}${place} from reading ${addressed(on.name)}: write the value out, or build it from the parts that are outside the loop.${from.is === 'resource' ? ' A rule or an attachment can move into a resource of its own.' : ''}`;
  const rest = cut.frees ? '' : ' Another loop is left after that, which the next plan or check shows.';
  return { ...editOr(scene, cut.rewrite, say`${how}${rest}`), cut: verdict.hops.indexOf(hop) };
}

function forDestroy(scene: Scene, verdict: DestroyVerdict, story: DestroyVerdict[], tries: boolean): Remedy {
  const { tool, instances } = scene.run;
  const { cause, origin, shift, isTeardown, resource, successor } = verdict;
  const letGo = say`If ${resource ? addressed(resource) : 'the object'} is meant to go, back it up, then turn prevent_destroy off for one apply.`;
  const first = instances.get(origin?.resource ?? '');
  if (isTeardown) return { workaround: letGo };
  if (first && (first.tainted || first.change?.reason === 'replace_because_tainted'))
    return {
      workaround: say`${letGo} If ${addressed(first.address)} is sound, take the taint off.`,
      commands: [terraform(tool, 'untaint', say`untaint ${addressed(first.address)}`)],
    };
  if (first?.change?.reason === 'replace_by_request')
    return { workaround: say`Plan without -replace for ${addressed(first.address)}.`, alternative: letGo };
  const [left, ...later] = shift ?? [];
  if (shift && left)
    return {
      workaround: say`Put the item back in the list. Do not just lift the protection: that destroys the object of another item.`,
      alternative: say`Have the state follow the list: forget ${addressed(left)}, whose object stays but is no longer managed, and move each later instance down. A moved block cannot do that.`,
      commands: [
        terraform(tool, 'fetch', say`state pull > before.tfstate`),
        terraform(tool, 'other', say`state rm ${addressed(left)}`),
        ...later.map((from, i) =>
          terraform(tool, 'other', say`state mv ${addressed(from)} ${addressed(shift[i] ?? '')}`),
        ),
      ],
      prevention: say`With for_each in place of count, removing an item leaves the others alone.`,
    };
  const inWords =
    cause === 'address-change'
      ? say`To keep the object, ${typeof parseAddress(resource ?? '')?.key === 'number' && !successor ? 'have the count give its index again' : 'put its key back'}, or add a moved block if it has a new one${successor ? say`, which may be ${addressed(successor)}` : []}. To keep it but stop managing it, use state rm.`
      : say`To keep the object, undo the change that the plan marks as forcing its replacement, or list that argument in ignore_changes.`;
  return { ...editOr(scene, rewriteDestroy(scene, verdict, story, tries), inWords), alternative: letGo };
}

/** `story` are the verdicts that `verdict` leads, and `all` those of the whole plan. Without `tries`, no edit is advised that needs a trial. */
export function adviseOn(
  scene: Scene,
  verdict: PlanVerdict,
  story: PlanVerdict[],
  all: PlanVerdict[],
  tries: boolean,
): { advice: Advice; cut?: number } {
  function remedyOf(): Remedy {
    if (verdict.kind === 'invalid-instances') return forInstances(scene, verdict, all, tries);
    if (verdict.kind === 'cycle')
      return (verdict.cause === 'replacement-order' ? forOrder : forLoop)(scene, verdict, tries);
    return forDestroy(
      scene,
      verdict,
      story.filter((one) => one.kind === 'prevented-destroy'),
      tries,
    );
  }
  const { cut, ...remedy } = remedyOf();
  return { advice: { blame: 'configuration', commands: [], ...remedy }, cut };
}
