import type { Advice, Cause } from '../../model/finding.ts';
import { isOlder } from '../../model/tool.ts';
import { predatesUnknownBlocks } from '../../diagnose/causes/unknown-block.ts';
import type { Particulars } from './particulars.ts';
import { followsContent, issueUrls } from '../../diagnose/offenders.ts';
import { quote } from '../../model/shell.ts';

type Remedy = Omit<Advice, 'provider' | 'tracker' | 'commands'> & { commands?: string[] };

export const planAgain = (command: string): string[] => [
  `${command} plan -out=retry.tfplan`,
  `${command} apply retry.tfplan`,
];

const coreIssue = (issue: number, fixedIn: string) => ({
  urls: issueUrls({ repository: 'hashicorp/terraform', issues: [issue] }),
  fixedIn,
});
const upgrade = (p: Particulars) => `Upgrade ${p.tool.name === 'tofu' ? 'OpenTofu' : 'Terraform'}`;
const lastResort = (p: Particulars) =>
  `As a last resort add ${p.attribute} to ignore_changes, which hides real edits too.`;

/** A reader of a version or a hash wants to notice a change. A reader of anything else needs that very value. */
function preventMissedUnknown(p: Particulars): string {
  const where = p.reference ? ` at ${p.reference}` : '';
  const first = `apply the origin alone first, with ${quote(`-target=${p.originResource}`)}, and the rest after it.`;
  if (!p.triggers) return `Next time, ${first}`;
  return followsContent(p.originAttribute ?? '')
    ? `If ${p.originAttribute} only marks a change${where}, use what changed (${p.triggers}) instead. Otherwise ${first}`
    : `When you change ${p.triggers}, ${first} Or, where you can, build the value from the arguments${where}.`;
}

export const REMEDIES: Record<Cause, (particulars: Particulars) => Remedy> = {
  'missed-unknown': (p) => ({
    blame: 'provider',
    workaround: `Plan and apply again: ${p.origin} now has its new value, so the next plan carries it on.`,
    commands: planAgain(p.command),
    prevention: preventMissedUnknown(p),
    fix:
      `Plan ${p.originAttribute} as unknown whenever ${p.triggers || 'an argument that it depends on'} changes. ` +
      'SDKv2: SetNewComputed in CustomizeDiff (or customdiff.ComputedIf), or ForceNew on the argument. ' +
      'Framework: drop UseStateForUnknown, or set it unknown in ModifyPlan.',
  }),
  'unknown-block': (p) => ({
    blame: predatesUnknownBlocks(p.tool) ? 'core' : 'provider',
    workaround: `Plan and apply again, now that ${p.origin ?? 'the input of the for_each'} is known.`,
    commands: planAgain(p.command),
    prevention: `Give the dynamic ${p.attribute} block a for_each that is known when planning, and keep unknown values inside its content.`,
    fix: 'Leave an unknown block unknown: push no defaults into it.',
    knownIssue: predatesUnknownBlocks(p.tool) ? coreIssue(28424, '0.15.2') : undefined,
  }),
  'impure-input': (p) =>
    p.call
      ? {
          blame: 'configuration',
          workaround:
            p.kind === 'perpetual-diff'
              ? `Replace ${p.call}() with a variable, or with a time_static or random resource. Or add ${p.attribute} to ignore_changes.`
              : `Pass the value in as a variable; in a template, the caller's ${p.call}() will do. Until then every apply can fail the same way.`,
        }
      : {
          blame: 'configuration',
          workaround: 'Plan and apply again, now that the file has its new content.',
          commands: planAgain(p.command),
          prevention: `${p.originResource ? `Use the attributes of ${p.originResource} instead of its file, or build` : 'Build'} the file before planning and carry it to the apply unchanged: depends_on does not delay a function.`,
        },
  contested: (p) => ({
    blame: 'configuration',
    workaround: `Keep one owner: move the setting wholly into ${p.victim} or into ${p.originResource}, or put the inline argument in ignore_changes.`,
  }),
  'deferred-read': (p) => ({
    blame: 'configuration',
    workaround: `Drop the depends_on of ${p.originResource}, or of the module around it, and refer to the values that it needs instead.`,
  }),
  'unstable-replan': (p) => ({
    blame: 'provider',
    workaround: `Plan and apply again, now that the inputs of ${p.victim} are known.`,
    commands: planAgain(p.command),
    prevention: `Apply what ${p.victim} reads first, with -target. If ${p.attribute} overlaps another argument, set only one of the two.`,
    fix: `Treat an unknown input as "may change" when planning ${p.attribute}. SDKv2: test NewValueKnown or GetRawPlan in CustomizeDiff and DiffSuppressFunc. Framework: test IsUnknown in plan modifiers.`,
  }),
  'ignore-changes': (p) => ({
    blame: 'core',
    workaround: `Plan and apply again, or lift ignore_changes on ${p.victim} for the run that replaces it.`,
    commands: planAgain(p.command),
    prevention: `${upgrade(p)}, and list single arguments in ignore_changes.`,
    fix: 'Filter both diffs alike, and never drop an attribute that forces a replacement.',
    knownIssue: isOlder(p.tool.version, '0.7') ? coreIssue(6446, '0.7.0') : undefined,
  }),
  'provider-result': (p) => ({
    blame: 'provider',
    workaround: `The change was made. ${p.isTainted ? `Check ${p.victim}, untaint it so that it is not replaced, and write` : 'Write'} ${p.attribute} as the API returns it, or pin the last provider version that worked.`,
    commands: [...(p.isTainted ? [`${p.command} untaint ${p.victimWord}`] : []), `${p.command} plan`],
    fix: `Return the planned value of ${p.attribute} where the API's means the same, or plan it as unknown: Optional with Computed, semantic equality, a set for unordered data, null kept apart from empty.`,
  }),
  'read-after-write': (p) => ({
    blame: 'provider',
    workaround: `The object may exist without being in the state. If you find it, import it by its ID before you apply again.`,
    commands: p.victimWord ? [`${p.command} import ${p.victimWord} ID`, `${p.command} plan`] : [],
    fix: 'Retry the read that follows a write, and do not clear the id or remove the resource during a create.',
  }),
  'unknown-after-apply': (p) => ({
    blame: 'provider',
    workaround: `Set ${p.attribute} in the configuration if it is optional, or pin the last provider version that worked.`,
    commands: [...(p.isTainted ? [`${p.command} untaint ${p.victimWord}`] : []), `${p.command} plan`],
    fix: `Give ${p.attribute} a value, or null, in both Create and Update.`,
  }),
  'plan-overrides-config': (p) => ({
    blame: 'provider',
    workaround: p.isConfiguredUnknown
      ? `Make ${p.attribute} known when planning: apply what it comes from first, with -target.`
      : `Write ${p.attribute} as the provider plans it, if that is a value that you want. Or pin the last provider version that worked.`,
    fix: `Never rewrite a configured value of ${p.attribute} in the plan, and keep an unknown unknown. A default needs Computed.`,
  }),
  reordered: (p) => ({
    blame: 'provider',
    workaround: `Write the items of ${p.attribute} in the order that the API returns them. ${lastResort(p)}`,
    fix: `Make ${p.attribute} a set, or compare it without regard to order (DiffSuppressFunc, semantic equality).`,
  }),
  normalized: (p) => ({
    blame: 'provider',
    workaround: `Write ${p.attribute} as the API returns it. ${lastResort(p)}`,
    fix: `Compare ${p.attribute} by meaning: DiffSuppressFunc with DiffSuppressOnRefresh, or semantic equality in the framework.`,
  }),
  'not-persisted': (p) => ({
    blame: 'provider',
    workaround: `Remove what the API does not keep from ${p.attribute}. ${lastResort(p)}`,
    fix: 'Keep the prior value in Read for a field that the API never returns, or make it a write-only argument.',
  }),
  'provider-config': (p) => ({
    blame: 'configuration',
    workaround: `Give the provider block a value that is known when planning: a variable${isOlder(p.tool.version, '1.5') ? '' : ', or plantimestamp() in place of timestamp()'}. Until then every apply can fail the same way.`,
  }),
  environment: (p) => ({
    blame: 'configuration',
    workaround: 'Plan and apply in the same directory.',
    commands: planAgain(p.command),
    prevention: `Give ${p.attribute} a relative path: no abspath() and no path.cwd.`,
  }),
  sensitivity: (p) => ({
    blame: 'core',
    workaround: 'Plan and apply once more, so that the marks are known and stored.',
    commands: planAgain(p.command),
    prevention: `${upgrade(p)}, and mark the value in the same way on every path.`,
    fix: 'Treat the mark of an unknown value as unknown too.',
  }),
  'core-bug': (p) => ({
    blame: 'core',
    workaround: `${upgrade(p)}, then plan and apply again. Until then the error can come back.`,
    fix: 'Give the same result when planning and when applying.',
    knownIssue: p.isOrderFlipped && isOlder(p.tool.version, '0.13.3') ? coreIssue(26192, '0.13.3') : undefined,
  }),
};

export const UNSETTLED: Remedy = {
  blame: null,
  workaround: 'Keep the plan, the state and the output first. Planning and applying again then usually succeeds.',
};
