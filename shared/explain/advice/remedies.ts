import { predatesUnknownBlocks } from '../../diagnose/causes/unknown-block.ts';
import { followsContent, issueUrls } from '../../diagnose/offenders.ts';
import { stopRenewing } from '../../diagnose/risks/restless.ts';
import { terraform, type Command } from '../../model/command.ts';
import type { Advice, ContradictionCause } from '../../model/finding.ts';
import { lastName } from '../../model/path.ts';
import { joinTexts, listed, say, those, type Text } from '../../model/text.ts';
import { isOlder } from '../../model/tool.ts';
import { toolText } from '../wording.ts';
import type { Particulars } from './particulars.ts';
import { at, onlyItsAuthors } from './reach.ts';

type Remedy = Omit<Advice, 'provider' | 'tracker' | 'commands'> & { commands?: Command[] };

const coreIssue = (issue: number, fixedIn: string) => ({
  urls: issueUrls({ repository: 'hashicorp/terraform', issues: [issue] }),
  fixedIn,
});
const upgrade = (p: Particulars) => say`Upgrade ${toolText({ name: p.tool.name })}`;
/** Advice to edit the victim's argument, with the way to it where its block is downloaded. */
const reaching = (p: Particulars, advice: Text) => joinTexts(those(advice, p.reach));
/** A module call takes no `lifecycle` block. */
const lastResort = (p: Particulars) =>
  p.reach ?? say`As a last resort add ${p.toIgnore} to ignore_changes, which hides real edits too.`;

/** A reader of a version or a hash wants to notice a change. A reader of anything else needs that very value. */
function preventMissedUnknown(p: Particulars): Text {
  const where = at(p.reference);
  const setAt = p.triggerLine ? say`, set${at(p.triggerLine)}` : say``;
  const first = say`apply the origin alone first, with ${{ command: terraform(p.tool, 'other', say`apply -target=${p.originResource}`) }}, and the rest after it.`;
  const occasion = p.triggers ? say`When you change ${p.triggers}${setAt}` : say`Next time`;
  if (!p.reference && p.download) return say`${occasion}, ${first} The reference is ${onlyItsAuthors(p.download)}.`;
  if (!p.triggers) return say`${occasion}, ${first}`;
  return followsContent(lastName(p.originRef?.path ?? []))
    ? say`If ${p.originAttribute} only marks a change${where}, use what changed (${p.triggers}${setAt}) instead. Otherwise ${first}`
    : say`${occasion}, ${first} Or, where you can, build the value from the arguments${where}.`;
}

function replaceCall(p: Particulars, call: Text): Text {
  if (p.isCallDownloaded && p.download)
    return say`The call of ${call}() is ${onlyItsAuthors(p.download)}, unless an input turns it off or overrides it.`;
  return p.kind === 'perpetual-diff'
    ? say`Replace ${call}()${at(p.place)} with a variable, or with a time_static or random resource.${p.download ? '' : say` Or add ${p.toIgnore} to ignore_changes.`}`
    : say`Pass the value in as a variable; in a template, the caller's ${call}() will do. Until then every apply can fail the same way.`;
}

function setOnce(
  p: Particulars,
  { entries, setting, place, isModulesOwn }: NonNullable<Particulars['repeated']>,
): Text {
  return isModulesOwn
    ? say`The downloaded module sets ${entries} itself, so take that out of ${setting}${at(place)}. The next plan then removes it from every resource that does not set it: give it to those that need it.`
    : reaching(
        p,
        say`Remove ${entries}${p.download ? '' : at(p.place)}: the resource still gets it from ${setting}${at(place)}.`,
      );
}

function dropDependsOn(p: Particulars): Text {
  if (p.dependsOnLines.length === 0 && p.originDownload)
    return say`What makes ${p.originResource} wait is ${onlyItsAuthors(p.originDownload)}, unless an input that you pass is unknown in every plan.`;
  const owners =
    p.dependsOnLines.length > 0 ? listed(p.dependsOnLines) : say`${p.originResource}, or of the module around it`;
  return say`Drop the depends_on of ${owners}, and refer to the values that it needs instead.`;
}

/** A value that Terraform hides cannot be compared with what came back, and a password must not be dropped. */
const unlessHidden = (p: Particulars, edit: Text): Text =>
  p.isHidden
    ? say`The value is hidden, so no edit of it can be advised. ${p.download ? say`The block is ${onlyItsAuthors(p.download)}.` : lastResort(p)}`
    : say`${edit} ${lastResort(p)}`;

const afterBadResult = (p: Particulars): Text =>
  joinTexts(
    those(
      say`The change was made.`,
      p.isTainted && say`Check ${p.victim}, and untaint it so that it is not replaced.`,
      p.isTainted === undefined &&
        say`If this apply was creating it, it is now tainted: check it, and untaint it so that it is not replaced.`,
      p.resultEdit,
      say`${p.resultEdit ? 'Or' : 'To keep it from coming back,'} upgrade the provider, or pin the last version that worked.`,
    ),
  );

export const REMEDIES: Record<ContradictionCause, (particulars: Particulars) => Remedy> = {
  'missed-unknown': (p) => ({
    blame: 'provider',
    workaround: say`Plan and apply again: ${p.origin} now has its new value, so the next plan carries it on.`,
    commands: p.planAgain,
    prevention: preventMissedUnknown(p),
    fix: say`Plan ${p.originAttribute} as unknown whenever ${p.triggers ?? 'an argument that it depends on'} changes. SDKv2: SetNewComputed in CustomizeDiff (or customdiff.ComputedIf), or ForceNew on the argument. Framework: drop UseStateForUnknown, or set it unknown in ModifyPlan.`,
    ...(p.renewal && { workaround: stopRenewing(p.renewal), commands: [], prevention: undefined }),
  }),
  'unknown-block': (p) => ({
    blame: predatesUnknownBlocks(p.tool) ? 'core' : 'provider',
    workaround: say`Plan and apply again, now that ${p.originRef ? p.origin : 'the input of the for_each'} is known.`,
    commands: p.planAgain,
    prevention: reaching(
      p,
      say`Give the dynamic ${p.attribute} block a for_each that is known when planning, and keep unknown values inside its content.`,
    ),
    fix: say`Leave an unknown block unknown: push no defaults into it.`,
    knownIssue: predatesUnknownBlocks(p.tool) ? coreIssue(28424, '0.15.2') : undefined,
  }),
  'impure-input': (p) =>
    p.call
      ? { blame: 'configuration', workaround: replaceCall(p, p.call) }
      : {
          blame: 'configuration',
          workaround: say`Plan and apply again, now that the file has its new content.`,
          commands: p.planAgain,
          prevention: say`${p.originRef ? say`Use the attributes of ${p.originResource} instead of its file, or build` : 'Build'} the file before planning and carry it to the apply unchanged: depends_on does not delay a function.`,
        },
  contested: (p) => ({ blame: 'configuration', workaround: p.keepOneOwner() }),
  'deferred-read': (p) => ({
    blame: 'configuration',
    workaround: dropDependsOn(p),
  }),
  'unstable-replan': (p) => ({
    blame: 'provider',
    workaround: say`Plan and apply again, now that the inputs of ${p.victim} are known.`,
    commands: p.planAgain,
    prevention: reaching(
      p,
      say`Apply what ${p.victim} reads first, with -target. If ${p.attribute} overlaps another argument, set only one of the two.`,
    ),
    fix: say`Treat an unknown input as "may change" when planning ${p.attribute}. SDKv2: test NewValueKnown or GetRawPlan in CustomizeDiff and DiffSuppressFunc. Framework: test IsUnknown in plan modifiers.`,
  }),
  'ignore-changes': (p) => ({
    blame: 'core',
    workaround: p.download
      ? say`Plan and apply again. Its ignore_changes is ${onlyItsAuthors(p.download)}.`
      : say`Plan and apply again, or lift ignore_changes on ${p.victim} for the run that replaces it.`,
    commands: p.planAgain,
    prevention: say`${upgrade(p)}, and list single arguments in ignore_changes.`,
    fix: say`Filter both diffs alike, and never drop an attribute that forces a replacement.`,
    knownIssue: isOlder(p.tool.version, '0.7') ? coreIssue(6446, '0.7.0') : undefined,
  }),
  'provider-result': (p) => ({
    blame: 'provider',
    workaround: p.resultEdit ? reaching(p, afterBadResult(p)) : afterBadResult(p),
    commands: [...p.untaint, p.planOnly],
    fix: say`Return the planned value of ${p.attribute} where the API's means the same, or plan it as unknown: Optional with Computed, semantic equality, a set for unordered data, null kept apart from empty.`,
  }),
  'read-after-write': (p) => ({
    blame: 'provider',
    workaround: say`The object may exist without being in the state. If you find it, import it by its ID before you apply again.`,
    commands: p.resource ? [terraform(p.tool, 'import', say`import ${p.victim} ID`), p.planOnly] : [],
    fix: say`Retry the read that follows a write, and do not clear the id or remove the resource during a create.`,
  }),
  'unknown-after-apply': (p) => ({
    blame: 'provider',
    // An unknown that the provider owes may well be read-only, and nothing here says that it is not.
    workaround: afterBadResult(p),
    commands: [...p.untaint, p.planOnly],
    fix: say`Give ${p.attribute} a value, or null, in both Create and Update.`,
  }),
  'plan-overrides-config': (p) => ({
    blame: 'provider',
    workaround: p.isConfiguredUnknown
      ? say`Make ${p.attribute} known when planning: apply what it comes from first, with -target.`
      : p.isHidden
        ? say`Upgrade the provider, or pin the last version that worked.`
        : reaching(
            p,
            say`Write ${p.attribute} as the provider plans it, if that is a value that you want. Or pin the last provider version that worked.`,
          ),
    fix: say`Never rewrite a configured value of ${p.attribute} in the plan, and keep an unknown unknown. A default needs Computed.`,
  }),
  reordered: (p) => ({
    blame: 'provider',
    workaround: unlessHidden(p, say`Write the items of ${p.attribute} in the order that the API returns them.`),
    fix: say`Make ${p.attribute} a set, or compare it without regard to order (DiffSuppressFunc, semantic equality).`,
  }),
  normalized: (p) => ({
    blame: 'provider',
    workaround: unlessHidden(p, say`Write ${p.attribute} as the API returns it.`),
    fix: say`Compare ${p.attribute} by meaning: DiffSuppressFunc with DiffSuppressOnRefresh, or semantic equality in the framework.`,
  }),
  'not-persisted': (p) => ({
    blame: 'provider',
    workaround: unlessHidden(p, say`Remove what the API does not keep from ${p.attribute}.`),
    fix: say`Keep the prior value in Read for a field that the API never returns, or make it a write-only argument.`,
  }),
  'provider-config': (p) => ({
    blame: 'configuration',
    workaround: p.repeated
      ? setOnce(p, p.repeated)
      : say`Give the provider block a value that is known when planning: a variable${isOlder(p.tool.version, '1.5') ? '' : ', or plantimestamp() in place of timestamp()'}. Until then every apply can fail the same way.`,
  }),
  environment: (p) => ({
    blame: 'configuration',
    workaround: say`Plan and apply in the same directory.`,
    commands: p.planAgain,
    prevention: reaching(p, say`Give ${p.attribute} a relative path: no abspath() and no path.cwd.`),
  }),
  sensitivity: (p) => ({
    blame: 'core',
    workaround: say`Plan and apply once more, so that the marks are known and stored.`,
    commands: p.planAgain,
    prevention: say`${upgrade(p)}, and mark the value in the same way on every path.`,
    fix: say`Treat the mark of an unknown value as unknown too.`,
  }),
  'core-bug': (p) => ({
    blame: 'core',
    workaround: say`${upgrade(p)}, then plan and apply again. Until then the error can come back.`,
    fix: say`Give the same result when planning and when applying.`,
    knownIssue: p.isOrderFlipped && isOlder(p.tool.version, '0.13.3') ? coreIssue(26192, '0.13.3') : undefined,
  }),
};

export const UNSETTLED: Remedy = {
  blame: null,
  workaround: say`Keep the plan, the state and the output first. Planning and applying again then usually succeeds.`,
};
