// The one telling of the findings. The terminal, the reports, annotations and the explorer only lay it out.
import type { Overview } from '../model/analysis.ts';
import { groupBy, uniqueBy } from '../model/collections.ts';
import type { Contrast, Finding } from '../model/finding.ts';
import { formatRef, type Hop, type Ref } from '../model/ref.ts';
import type { Id } from '../model/strings.ts';
import { distinctTexts, listed, say, type Text } from '../model/text.ts';
import type { Tool } from '../model/tool.ts';
import { toolText } from './wording.ts';

type StopRole = 'starts' | 'fails' | 'stale' | 'recurs' | 'cut';

export interface Stop {
  hop: Hop;
  role?: StopRole;
  values: Contrast[];
}

/** One victim's fault line. */
export interface StoryLine {
  finding: Finding;
  stops: Stop[];
}

/** The findings of one origin. It is derived whenever it is told, and never stored. */
export interface Story extends Pick<Finding, 'headline' | 'confidence' | 'triggers' | 'settle' | 'advice'> {
  id: Id;
  /** The finding that speaks for all. */
  lead: Finding;
  /** Whose bug it is, no more surely than the evidence allows. */
  blame: Text;
  /** That the error names the wrong provider, where that is proven. */
  acquittal?: Text;
  grounds: Text[];
  /** Most likely first. */
  suspects: Text[];
  fallout: Ref[];
  lines: StoryLine[];
}

export const STOP_WORDS = {
  starts: 'starts here',
  fails: 'fails here',
  stale: 'still holds the old value',
  recurs: 'keeps changing',
  cut: 'cut the loop here',
} as const satisfies Record<StopRole, string>;

export const victimRole = ({ kind }: Pick<Finding, 'kind'>): StopRole =>
  kind === 'stale-value' ? 'stale' : kind === 'perpetual-diff' ? 'recurs' : 'fails';

export function storiesOf({ findings, tool }: Pick<Overview, 'findings' | 'tool'>): Story[] {
  return [...groupBy(findings, ({ story }) => story)].flatMap(([id, told]) => {
    const [lead] = told;
    if (!lead) return [];
    const { headline, confidence, triggers, settle, advice } = lead;
    return {
      ...{ id, lead, headline, confidence, triggers, settle, advice },
      blame: blameOf(lead, tool),
      acquittal: acquittalOf(lead, told),
      grounds: distinctTexts(told.filter((one) => one.confidence === confidence).flatMap(({ grounds }) => grounds)),
      suspects: lead.suspects.map(({ origin, reason }) =>
        origin && origin.resource !== lead.resource ? say`${{ ref: origin }}. ${reason}` : reason,
      ),
      fallout: uniqueBy(
        told.flatMap(({ fallout }) => fallout),
        formatRef,
      ),
      lines: told.map((finding) => ({ finding, stops: stopsOf(finding) })),
    };
  });
}

export function stopsOf(finding: Finding): Stop[] {
  const { kind, hops, cut, originValues, victimValues, fallout } = finding;
  const isOwn = ({ resource, path }: Contrast) =>
    !fallout.some((ref) => ref.resource === resource && ref.path[0] === path[0]);
  return hops.map((hop, index): Stop => {
    if (index === cut) return { hop, role: 'cut', values: [] };
    if (kind === 'cycle') return { hop, values: [] };
    if (index === hops.length - 1) return { hop, role: victimRole(finding), values: victimValues.filter(isOwn) };
    return index === 0 ? { hop, role: 'starts', values: originValues } : { hop, values: [] };
  });
}

function blameOf({ advice: { blame, provider }, confidence, cause }: Finding, tool: Tool): Text {
  if (!cause || !blame) return say`The evidence does not settle where this starts.`;
  const where = {
    provider: provider ? say`the provider ${{ provider }}` : say`a provider`,
    core: say`${toolText({ name: tool.name })} itself`,
    configuration: say`the configuration`,
  }[blame];
  return say`This ${confidence === 'proven' ? 'starts' : 'probably starts'} in ${where}.`;
}

/** The built-in provider is Terraform itself, and nobody would report to it. */
function acquittalOf({ advice: { blame, provider } }: Finding, told: Finding[]): Text | undefined {
  if (blame === 'provider' && !provider) return undefined;
  const cleared = distinctTexts(
    told.flatMap(({ accused, confidence }) =>
      confidence === 'proven' && accused && accused.name !== provider?.name && accused.namespace !== 'builtin'
        ? [say`${{ provider: { ...accused, version: undefined } }}`]
        : [],
    ),
  );
  return cleared.length > 0
    ? say`The error blames ${listed(cleared)}, which ${cleared.length > 1 ? 'are' : 'is'} not at fault.`
    : undefined;
}
