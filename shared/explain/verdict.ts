// What a report says in its own words. All else comes from the findings.
import { typeOf } from '../model/address.ts';
import type { Overview } from '../model/analysis.ts';
import { formatRef, type Finding, type Kind } from '../model/finding.ts';
import { parsePath } from '../model/path.ts';
import { formatProvider, formatTool, type Tool } from '../model/tool.ts';
import { enumerate } from '../model/words.ts';
import { CAUSE_WORDS, KIND_WORDS } from './wording.ts';

/** The resource type and attribute at fault, without names, positions or map keys: the same in everyone's run. */
export function subjectOf({ origin, resource, attributes }: Finding): { type?: string; attribute?: string } {
  const address = origin?.resource ?? resource;
  const [attribute] = parsePath(origin ? origin.attribute : (attributes[0] ?? null));
  return { type: address ? typeOf(address) : undefined, attribute: attribute?.toString() };
}

export function titleOf(finding: Finding): string {
  const { type, attribute } = subjectOf(finding);
  const what = finding.cause ? CAUSE_WORDS[finding.cause] : KIND_WORDS[finding.kind];
  return `${[type, attribute].filter(Boolean).join('.') || 'An expression'}: ${what}`;
}

export function duplicateKey(finding: Finding): string {
  const { type, attribute } = subjectOf(finding);
  const provider = finding.advice.provider?.name ?? type?.split('_')[0];
  return [provider, type, attribute, finding.cause ?? finding.kind].map((part) => part ?? '-').join('/');
}

export const victimOf = ({ resource, attributes }: Finding): string =>
  resource
    ? enumerate((attributes.length > 0 ? attributes : [null]).map((attribute) => formatRef({ resource, attribute })))
    : 'an expression that the evidence does not name';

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

const EXPECTED: Record<Kind, (victim: string) => string> = {
  'inconsistent-plan': (victim) => `The apply carries out what was planned for ${victim}.`,
  'inconsistent-result': (victim) => `After the apply, the state holds what was planned for ${victim}.`,
  'invalid-plan': (victim) => `The plan for ${victim} agrees with the configuration.`,
  'perpetual-diff': (victim) => `A plan right after a successful apply shows no change to ${victim}.`,
  'stale-value': (victim) => `One apply brings ${victim} up to date.`,
};

export function expectedOf(finding: Finding): string {
  const { cause, origin, kind } = finding;
  const outcome = EXPECTED[kind](victimOf(finding));
  return cause === 'missed-unknown' && origin
    ? `The plan shows ${formatRef(origin)} as unknown until after the apply, so that whatever reads it waits for the new value. ${outcome}`
    : outcome;
}

/** Whose bug it is, no more surely than the evidence allows. */
export function blameOf({ advice, accused, confidence, cause }: Finding, tool: Tool): string {
  const starts = confidence === 'proven' ? 'This starts' : 'This probably starts';
  if (!cause || !advice.blame) return 'The evidence does not settle where this starts.';
  const where = {
    provider: advice.provider ? `the provider ${formatProvider(advice.provider)}` : 'a provider',
    core: `${formatTool({ name: tool.name })} itself`,
    configuration: 'the configuration',
  }[advice.blame];
  const isCleared =
    accused && (advice.blame !== 'provider' || (advice.provider && accused.name !== advice.provider.name));
  return `${starts} in ${where}${isCleared ? `, not in the provider ${formatProvider({ ...accused, version: undefined })}` : ''}.`;
}

/** For a maintainer to paste into the thread. */
export function replyOf(finding: Finding, tool: Tool): string {
  const { advice, settle, headline } = finding;
  const request = settle && [
    `What would settle it: ${settle.what.replace(/\.?$/, '.')}`,
    ...settle.commands.map((command) => `Run \`${command}\`.`),
    'Such files hold secrets, so please send only the bundle that `faultline report . --format zip --out incident.zip` makes of them.',
  ];
  return [
    'Thanks for the report.',
    headline,
    blameOf(finding, tool),
    ...(advice.tracker && finding.cause ? [`It belongs in the tracker of ${advice.tracker}.`] : []),
    ...(advice.knownIssue?.fixedIn ? [`An earlier report of this was fixed in ${advice.knownIssue.fixedIn}.`] : []),
    ...(request ?? []),
    `For now: ${advice.workaround}`,
  ].join(' ');
}
