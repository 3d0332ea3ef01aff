import { CAUSE_WORDS } from '../explain/wording.ts';
import { uniqueBy } from '../model/collections.ts';
import type { Cause, Contrast, Finding, Kind } from '../model/finding.ts';
import { overlaps, samePath } from '../model/path.ts';
import { formatHop, refsOverlap, whole, type Ref } from '../model/ref.ts';
import { formatText } from '../model/text.ts';
import { faultEdges, victimsOf } from './fault-line.ts';
import { cardFor, sketchLoop } from './loop.ts';
import type { GraphSource } from './request.ts';
import { BLANK, type Mark, type Sketch, type SketchEdge } from './sketch.ts';
import { changes } from './walk.ts';

const AT_VICTIM: Record<Exclude<Kind, 'cycle'>, string> = {
  'inconsistent-plan': 'differs from the plan',
  'inconsistent-result': 'came back other than planned',
  'invalid-plan': 'planned against its configuration',
  'perpetual-diff': 'changes in every plan',
  'stale-value': 'still holds the old value',
  'invalid-instances': 'cannot be planned',
  'prevented-destroy': 'is protected from being destroyed',
};

const AT_ORIGIN: Partial<Record<Cause, string>> = {
  'missed-unknown': 'should have been unknown',
  'unknown-block': 'hides how many blocks there are',
  'impure-input': 'writes the file during the apply',
  contested: 'manages the same thing',
  'deferred-read': 'is read only during the apply',
  'unknown-input': 'is unknown until the apply',
  'sensitive-input': 'is sensitive',
  'forced-replacement': 'sets off the replacements',
};

/** More suspects than this would bury the victim; the finding lists them all. */
const MOST_SUSPECTS = 4;

/** The fault lines of some findings, from the findings alone. */
export function sketchFindings(findings: Finding[]): Sketch {
  const parts = findings.flatMap((finding) => [
    sketchFinding(finding),
    ...sketchStart(finding),
    ...sketchSuspects(finding),
  ]);
  return {
    ...BLANK,
    sentence: formatText(findings[0]?.headline ?? []),
    addresses: parts.flatMap(({ addresses }) => addresses),
    edges: parts.flatMap(({ edges }) => edges),
    marks: parts.flatMap(({ marks }) => marks),
    unnamed: parts.flatMap(({ unnamed }) => unnamed),
  };
}

/** The fault lines, with the changes that set their origins off and those that follow from their victims. */
export function sketchStories(source: GraphSource, findings: Finding[]): Sketch {
  const sketch = sketchFindings(findings);
  const triggers = uniqueBy(findings, ({ story }) => story)
    .flatMap(({ triggers }) => triggers)
    .flatMap((contrast): Mark[] => {
      const ref = refOf(contrast);
      return ref ? [{ ref, contrast, role: 'trigger' }] : [];
    });
  const upstream = triggers.flatMap(({ ref }) =>
    source
      .edgesInto(ref.resource)
      .filter(({ from, to }) => to.path.length > 0 && refsOverlap(to, ref) && changes(source, from))
      .map((edge) => ({ ...edge, to: ref })),
  );

  const fallout = findings.flatMap((finding) => finding.fallout);
  const involved = new Set([...fallout, ...findings.flatMap(victimsOf)].map(({ resource }) => resource));
  const downstream = fallout.flatMap((ref) =>
    source.edgesInto(ref.resource).filter(({ from, to }) => involved.has(from.resource) && refsOverlap(to, ref)),
  );
  return {
    ...sketch,
    edges: [...sketch.edges, ...upstream, ...downstream],
    marks: [...sketch.marks, ...triggers, ...fallout.map((ref): Mark => ({ ref, role: 'fallout' }))],
  };
}

function sketchFinding(finding: Finding): Sketch {
  const { id, resource, origin, cause, kind, hops } = finding;
  if (kind === 'cycle') return sketchLoop(finding);
  const victims = victimsOf(finding).map((ref): Mark => ({
    ref,
    role: origin?.resource === resource ? 'both' : 'victim',
    silent: kind === 'stale-value' || kind === 'perpetual-diff',
    remark: AT_VICTIM[kind],
    contrast: contrastOf(ref, finding.victimValues),
  }));
  const origins: Mark[] =
    origin && origin.resource !== resource
      ? [
          {
            ref: origin,
            role: 'origin',
            remark: cause ? AT_ORIGIN[cause] : undefined,
            contrast: contrastOf(origin, finding.originValues),
          },
        ]
      : [];
  const last = hops.at(-1);
  const unnamed = resource
    ? []
    : [{ id, context: 'No resource is named', title: last ? formatHop(last) : 'An expression' }];
  return { ...BLANK, edges: faultEdges(finding), marks: [...origins, ...victims], unnamed };
}

/** A function or a variable that a count or a key comes from. */
function sketchStart(finding: Finding): Sketch[] {
  const {
    id,
    kind,
    cause,
    origin,
    hops: [first],
  } = finding;
  if (kind !== 'invalid-instances' || !cause || origin || !first || first.is === 'meta') return [];
  const from = whole(`${id} start`);
  const remark = cause === 'impure-input' ? 'has no result until the apply' : AT_ORIGIN[cause];
  const edges = victimsOf(finding).map((to): SketchEdge => ({ from, to, look: 'missed' }));
  return [
    { ...BLANK, edges, marks: [{ ref: from, role: 'origin', remark }], unnamed: [cardFor(first, from.resource)] },
  ];
}

function sketchSuspects(finding: Finding): Sketch[] {
  if (finding.confidence !== 'undetermined') return [];
  const [to = whole(finding.id as string)] = victimsOf(finding);
  return finding.suspects.slice(0, MOST_SUSPECTS).map(({ cause, origin, reason }, rank) => {
    const named = origin && origin.resource !== finding.resource;
    const from = named ? origin : whole(`${finding.id} suspect ${rank}`);
    const edge: SketchEdge = { from, to, look: 'suspected' };
    return {
      ...BLANK,
      edges: [edge],
      marks: [{ ref: from, role: 'suspect', remark: named ? undefined : formatText(reason) }],
      unnamed: named ? [] : [{ id: from.resource, context: `Suspect ${rank + 1}`, title: CAUSE_WORDS[cause] }],
    };
  });
}

const refOf = ({ resource, path }: Contrast): Ref | undefined => (resource ? { resource, path } : undefined);

const contrastOf = (ref: Ref, contrasts: Contrast[]): Contrast | undefined =>
  contrasts.find(({ path }) => samePath(path, ref.path)) ?? contrasts.find(({ path }) => overlaps(path, ref.path));
