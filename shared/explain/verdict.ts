import { typeOf } from '../model/address.ts';
import type { Overview } from '../model/analysis.ts';
import { command } from '../model/command.ts';
import type { Finding, Kind } from '../model/finding.ts';
import { joinTexts, listed, named, say, those, type Text } from '../model/text.ts';
import { formatProvider, formatTool } from '../model/tool.ts';
import type { Story } from './story.ts';
import { CAUSE_WORDS, KIND_WORDS } from './wording.ts';
// What a report says in its own words. All else comes from the findings.

/** The resource type and attribute at fault, without names, positions or map keys: the same in everyone's run. */
export function subjectOf({ origin, resource, attributes }: Finding): { type?: string; attribute?: string } {
  const address = origin?.resource ?? resource;
  const [attribute] = origin?.path ?? attributes[0] ?? [];
  return { type: address ? typeOf(address) : undefined, attribute: attribute?.toString() };
}

export function titleOf(finding: Finding): string {
  const { type, attribute } = subjectOf(finding);
  if (finding.kind === 'cycle') return `Cycle: ${CAUSE_WORDS[finding.cause ?? 'circular-reference']}`;
  const what =
    finding.cause && finding.kind !== 'invalid-instances' ? CAUSE_WORDS[finding.cause] : KIND_WORDS[finding.kind];
  return `${[type, attribute].filter(Boolean).join('.') || 'An expression'}: ${what}`;
}

export function duplicateKey(finding: Finding): string {
  const { type, attribute } = subjectOf(finding);
  const provider = finding.advice.provider?.name ?? type?.split('_')[0];
  return [provider, type, attribute, finding.cause ?? finding.kind].map((part) => part ?? '-').join('/');
}

export const victimOf = ({ kind, resource, attributes }: Finding): Text =>
  kind === 'cycle'
    ? say`The loop`
    : resource
      ? listed((attributes.length > 0 ? attributes : [[]]).map((path) => [{ ref: { resource, path } }]))
      : say`an expression that the evidence does not name`;

/** As `terraform version` prints them. */
export function versionsOf({ tool, providers }: Pick<Overview, 'tool' | 'providers'>): string {
  const line = (text: string, version?: string) => (version ? text : `${text} (version not in these files)`);
  return [
    line(formatTool(tool), tool.version),
    ...providers.map((provider) =>
      line(`+ provider ${formatProvider(provider)}`, provider.name === 'terraform' ? tool.version : provider.version),
    ),
  ].join('\n');
}

const EXPECTED: Record<Kind, (victim: Text) => Text> = {
  'inconsistent-plan': (victim) => say`The apply carries out what was planned for ${victim}.`,
  'inconsistent-result': (victim) => say`After the apply, the state holds what was planned for ${victim}.`,
  'invalid-plan': (victim) => say`The plan for ${victim} agrees with the configuration.`,
  'perpetual-diff': (victim) => say`A plan right after a successful apply shows no change to ${victim}.`,
  'stale-value': (victim) => say`One apply brings ${victim} up to date.`,
  'invalid-instances': (victim) => say`The plan can tell which instances ${victim} gives.`,
  cycle: () => say`The changes can be put in an order.`,
  'prevented-destroy': () => say`The plan keeps the protected object.`,
};

export function expectedOf(finding: Finding): Text {
  const { cause, origin, kind } = finding;
  const outcome = EXPECTED[kind](victimOf(finding));
  return cause === 'missed-unknown' && origin
    ? say`The plan shows ${{ ref: origin }} as unknown until after the apply, so that whatever reads it waits for the new value. ${outcome}`
    : outcome;
}

const MAKE_BUNDLE = command('keep', say`faultline report . --format zip --out incident.zip`);

/** For a maintainer to paste into the thread. */
export const replyOf = ({ lead, headline, blame, acquittal, advice, settle }: Story): Text =>
  joinTexts(
    those(
      say`Thanks for the report.`,
      headline,
      blame,
      acquittal,
      advice.tracker !== undefined &&
        lead.cause !== null &&
        say`It belongs in the tracker of ${named(advice.tracker)}.`,
      advice.knownIssue?.fixedIn !== undefined &&
        say`An earlier report of this was fixed in ${{ version: advice.knownIssue.fixedIn }}.`,
      settle && say`What would settle it: ${settle.what}`,
      ...(settle?.commands ?? []).map((one) => say`Run ${{ command: one }}.`),
      settle &&
        say`Such files hold secrets, so please send only the bundle that ${{ command: MAKE_BUNDLE }} makes of them.`,
      say`For now: ${advice.workaround}`,
    ),
  );
