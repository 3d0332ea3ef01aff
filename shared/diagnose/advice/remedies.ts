import type { Advice, Cause } from '../../model/finding.ts';
import { isOlder } from '../../model/tool.ts';
import { predatesUnknownBlocks } from '../causes/unknown-block.ts';
import type { Facts } from './facts.ts';
import { followsContent, issueUrls } from './offenders.ts';
import { quote } from './shell.ts';

type Remedy = Omit<Advice, 'provider' | 'tracker' | 'commands'> & { commands?: string[] };

export const planAgain = (command: string): string[] => [
  `${command} plan -out=retry.tfplan`,
  `${command} apply retry.tfplan`,
];

const coreIssue = (issue: number, fixedIn: string) => ({
  urls: issueUrls({ repository: 'hashicorp/terraform', issues: [issue] }),
  fixedIn,
});
const upgrade = (f: Facts) => `Upgrade ${f.tool.name === 'tofu' ? 'OpenTofu' : 'Terraform'}`;
const lastResort = (f: Facts) => `As a last resort add ${f.attribute} to ignore_changes, which hides real edits too.`;

/** A reader of a version or a hash wants to notice a change. A reader of anything else needs that very value. */
function preventMissedUnknown(f: Facts): string {
  const where = f.reference ? ` at ${f.reference}` : '';
  const first = `apply the origin alone first, with ${quote(`-target=${f.originResource}`)}, and the rest after it.`;
  if (!f.triggers) return `Next time, ${first}`;
  return followsContent(f.originAttribute ?? '')
    ? `If ${f.originAttribute} only marks a change${where}, use what changed (${f.triggers}) instead. Otherwise ${first}`
    : `When you change ${f.triggers}, ${first} Or, where you can, build the value from the arguments${where}.`;
}

export const REMEDIES: Record<Cause, (facts: Facts) => Remedy> = {
  'missed-unknown': (f) => ({
    blame: 'provider',
    workaround: `Plan and apply again: ${f.origin} now has its new value, so the next plan carries it on.`,
    commands: planAgain(f.command),
    prevention: preventMissedUnknown(f),
    fix:
      `Plan ${f.originAttribute} as unknown whenever ${f.triggers || 'an argument that it depends on'} changes. ` +
      'SDKv2: SetNewComputed in CustomizeDiff (or customdiff.ComputedIf), or ForceNew on the argument. ' +
      'Framework: drop UseStateForUnknown, or set it unknown in ModifyPlan.',
  }),
  'unknown-block': (f) => ({
    blame: predatesUnknownBlocks(f.tool) ? 'core' : 'provider',
    workaround: `Plan and apply again, now that ${f.origin ?? 'the input of the for_each'} is known.`,
    commands: planAgain(f.command),
    prevention: `Give the dynamic ${f.attribute} block a for_each that is known when planning, and keep unknown values inside its content.`,
    fix: 'Leave an unknown block unknown: push no defaults into it.',
    knownIssue: predatesUnknownBlocks(f.tool) ? coreIssue(28424, '0.15.2') : undefined,
  }),
  'impure-input': (f) =>
    f.call
      ? {
          blame: 'configuration',
          workaround:
            f.kind === 'perpetual-diff'
              ? `Replace ${f.call}() with a variable, or with a time_static or random resource. Or add ${f.attribute} to ignore_changes.`
              : `Pass the value in as a variable; in a template, the caller's ${f.call}() will do. Until then every apply can fail the same way.`,
        }
      : {
          blame: 'configuration',
          workaround: 'Plan and apply again, now that the file has its new content.',
          commands: planAgain(f.command),
          prevention: `${f.originResource ? `Use the attributes of ${f.originResource} instead of its file, or build` : 'Build'} the file before planning and carry it to the apply unchanged: depends_on does not delay a function.`,
        },
  contested: (f) => ({
    blame: 'configuration',
    workaround: `Keep one owner: move the setting wholly into ${f.victim} or into ${f.originResource}, or put the inline argument in ignore_changes.`,
  }),
  'deferred-read': (f) => ({
    blame: 'configuration',
    workaround: `Drop the depends_on of ${f.originResource}, or of the module around it, and refer to the values that it needs instead.`,
  }),
  'unstable-replan': (f) => ({
    blame: 'provider',
    workaround: `Plan and apply again, now that the inputs of ${f.victim} are known.`,
    commands: planAgain(f.command),
    prevention: `Apply what ${f.victim} reads first, with -target. If ${f.attribute} overlaps another argument, set only one of the two.`,
    fix: `Treat an unknown input as "may change" when planning ${f.attribute}. SDKv2: test NewValueKnown or GetRawPlan in CustomizeDiff and DiffSuppressFunc. Framework: test IsUnknown in plan modifiers.`,
  }),
  'ignore-changes': (f) => ({
    blame: 'core',
    workaround: `Plan and apply again, or lift ignore_changes on ${f.victim} for the run that replaces it.`,
    commands: planAgain(f.command),
    prevention: `${upgrade(f)}, and list single arguments in ignore_changes.`,
    fix: 'Filter both diffs alike, and never drop an attribute that forces a replacement.',
    knownIssue: isOlder(f.tool.version, '0.7') ? coreIssue(6446, '0.7.0') : undefined,
  }),
  'provider-result': (f) => ({
    blame: 'provider',
    workaround: `The change was made. ${f.isTainted ? `Check ${f.victim}, untaint it so that it is not replaced, and write` : 'Write'} ${f.attribute} as the API returns it, or pin the last provider version that worked.`,
    commands: [...(f.isTainted ? [`${f.command} untaint ${f.victimWord}`] : []), `${f.command} plan`],
    fix: `Return the planned value of ${f.attribute} where the API's means the same, or plan it as unknown: Optional with Computed, semantic equality, a set for unordered data, null kept apart from empty.`,
  }),
  'read-after-write': (f) => ({
    blame: 'provider',
    workaround: `The object may exist without being in the state. If you find it, import it by its ID before you apply again.`,
    commands: f.victimWord ? [`${f.command} import ${f.victimWord} ID`, `${f.command} plan`] : [],
    fix: 'Retry the read that follows a write, and do not clear the id or remove the resource during a create.',
  }),
  'unknown-after-apply': (f) => ({
    blame: 'provider',
    workaround: `Set ${f.attribute} in the configuration if it is optional, or pin the last provider version that worked.`,
    commands: [...(f.isTainted ? [`${f.command} untaint ${f.victimWord}`] : []), `${f.command} plan`],
    fix: `Give ${f.attribute} a value, or null, in both Create and Update.`,
  }),
  'plan-overrides-config': (f) => ({
    blame: 'provider',
    workaround: f.isConfiguredUnknown
      ? `Make ${f.attribute} known when planning: apply what it comes from first, with -target.`
      : `Write ${f.attribute} as the provider plans it, if that is a value that you want. Or pin the last provider version that worked.`,
    fix: `Never rewrite a configured value of ${f.attribute} in the plan, and keep an unknown unknown. A default needs Computed.`,
  }),
  reordered: (f) => ({
    blame: 'provider',
    workaround: `Write the items of ${f.attribute} in the order that the API returns them. ${lastResort(f)}`,
    fix: `Make ${f.attribute} a set, or compare it without regard to order (DiffSuppressFunc, semantic equality).`,
  }),
  normalized: (f) => ({
    blame: 'provider',
    workaround: `Write ${f.attribute} as the API returns it. ${lastResort(f)}`,
    fix: `Compare ${f.attribute} by meaning: DiffSuppressFunc with DiffSuppressOnRefresh, or semantic equality in the framework.`,
  }),
  'not-persisted': (f) => ({
    blame: 'provider',
    workaround: `Remove what the API does not keep from ${f.attribute}. ${lastResort(f)}`,
    fix: 'Keep the prior value in Read for a field that the API never returns, or make it a write-only argument.',
  }),
  'provider-config': (f) => ({
    blame: 'configuration',
    workaround: `Give the provider block a value that is known when planning: a variable${isOlder(f.tool.version, '1.5') ? '' : ', or plantimestamp() in place of timestamp()'}. Until then every apply can fail the same way.`,
  }),
  environment: (f) => ({
    blame: 'configuration',
    workaround: 'Plan and apply in the same directory.',
    commands: planAgain(f.command),
    prevention: `Give ${f.attribute} a relative path: no abspath() and no path.cwd.`,
  }),
  sensitivity: (f) => ({
    blame: 'core',
    workaround: 'Plan and apply once more, so that the marks are known and stored.',
    commands: planAgain(f.command),
    prevention: `${upgrade(f)}, and mark the value in the same way on every path.`,
    fix: 'Treat the mark of an unknown value as unknown too.',
  }),
  'core-bug': (f) => ({
    blame: 'core',
    workaround: `${upgrade(f)}, then plan and apply again. Until then the error can come back.`,
    fix: 'Give the same result when planning and when applying.',
    knownIssue: f.isOrderFlipped && isOlder(f.tool.version, '0.13.3') ? coreIssue(26192, '0.13.3') : undefined,
  }),
};

export const UNSETTLED: Remedy = {
  blame: null,
  workaround: 'Keep the plan, the state and the output first. Planning and applying again then usually succeeds.',
};
