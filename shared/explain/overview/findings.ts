import type { Judged } from '../../diagnose/verdict.ts';
import type { Diagnostic } from '../../model/apply.ts';
import { groupBy, uniqueBy } from '../../model/collections.ts';
import { CONFIDENCES, type Contrast, type Finding, type Quote } from '../../model/finding.ts';
import { idOf } from '../../model/id.ts';
import { formatPath, type Path } from '../../model/path.ts';
import { formatPlace } from '../../model/place.ts';
import { formatRef, refOf, topOf, type Hop, type Ref } from '../../model/ref.ts';
import { say } from '../../model/text.ts';
import { hasUnrecorded, markSensitive, type Value } from '../../model/value.ts';
import { attributeAt } from '../../runs/stages.ts';
import { changedAttributes, type ChangedAttribute } from '../../runs/standing.ts';
import { descend } from '../../trace/origins/spots.ts';
import { isConfigured } from '../../trace/origins/surprises.ts';
import { providerOf } from '../../trace/providers.ts';
import { carrying } from '../../trace/remote/traffic.ts';
import type { Scene } from '../../trace/scene.ts';
import { adviceFor } from '../advice/advice.ts';
import { headlineOf } from '../advice/headlines.ts';
import { particularsOf } from '../advice/particulars.ts';

/** Errors beyond these on one finding say nothing new. */
const MOST_QUOTES = 12;
const MOST_EXCHANGES = 6;

export function quotesOf(errors: Diagnostic[]): Quote[] {
  const quotes = errors.map(({ summary, detail, place }) => ({ place, text: `Error: ${summary}\n\n${detail}` }));
  return uniqueBy(quotes, ({ text }) => text).slice(0, MOST_QUOTES);
}

/** An origin in the victim itself is one story, however many of its attributes take part. */
function originKey({ symptom, verdict: { cause, origin, toldWith } }: Judged): string {
  if (!origin) return `${cause} ${cause === 'provider-config' ? '' : (toldWith ?? symptom.resource)}`;
  return `${cause} ${origin.resource === symptom.resource ? origin.resource : formatRef(topOf(origin))}`;
}

/** Victims without an origin are one story where one line of the configuration is at fault. */
const storyKey = (judged: Judged): string =>
  judged.verdict.place ? `${judged.verdict.cause} ${formatPlace(judged.verdict.place)}` : originKey(judged);

/** Folds the verdicts on single attributes into findings, those of one story together. */
export function findingsOf(judged: readonly Judged[]): Finding[] {
  const groups = groupBy(judged, (one) => `${one.symptom.kind} ${one.symptom.resource} ${originKey(one)}`);
  const findings = [...groups].flatMap(([key, group]) => {
    const [lead] = group.toSorted(
      (a, b) => CONFIDENCES.indexOf(a.verdict.confidence) - CONFIDENCES.indexOf(b.verdict.confidence),
    );
    return lead ? [toFinding(idOf(key), lead, [lead, ...group.filter((other) => other !== lead)])] : [];
  });
  const stories = [...groupBy(findings, ({ story }) => story).values()];
  const isSilent = ({ kind }: Finding) => Number(kind === 'stale-value');
  return stories.flatMap((story) =>
    story.sort((a, b) => isSilent(a) - isSilent(b) || ((a.resource ?? '') < (b.resource ?? '') ? -1 : 1)),
  );
}

function toFinding(id: string, lead: Judged, group: Judged[]): Finding {
  const { symptom, verdict } = lead;
  const { scene, kind, resource } = symptom;
  const { cause, confidence, origin, among } = verdict;
  const triggers = cause === 'missed-unknown' && origin ? triggersOf(scene, origin) : [];
  const particulars = particularsOf(lead, triggers);
  const headline = headlineOf(cause, particulars);
  const victimValues = uniqueBy(group.flatMap(valuesOf), (values) => JSON.stringify(values));
  const attributes = group.flatMap(({ symptom }) =>
    symptom.values.length > 0 ? symptom.values.map(({ path }) => path) : symptom.attribute ? [[symptom.attribute]] : [],
  );
  const hops = hopsOf(lead, attributes[0]);
  return {
    id,
    story: idOf(storyKey(lead)),
    kind,
    resource,
    attributes: uniqueBy(attributes, formatPath).filter((path) => path.length > 0),
    cause,
    confidence,
    origin: origin && refOf(origin),

    headline: among ? say`${headline} It is one of ${among} such attributes, which are not all named.` : headline,
    grounds: verdict.grounds,
    hops,
    triggers,
    originValues: verdict.originValues ?? [],
    victimValues,
    fallout: uniqueBy(
      group.flatMap(({ verdict }) => verdict.fallout ?? []),
      formatRef,
    ),
    suspects: uniqueBy(
      group.flatMap(({ verdict }) => verdict.suspects ?? []),
      ({ cause, origin, reason }) =>
        `${cause} ${origin?.resource === resource ? '' : JSON.stringify(origin ?? reason)}`,
    ),
    settle: verdict.settle,
    accused:
      resource !== null && symptom.errors.some(({ summary }) => summary.startsWith('Provider'))
        ? providerOf(scene, resource)
        : undefined,
    errors: quotesOf(group.flatMap(({ symptom }) => symptom.errors)),
    log: origin ? warningsAbout(scene, origin) : [],
    exchanges: carrying(
      verdict.exchanges ?? [],
      victimValues.map(({ path, from, to }) => ({ path, values: [from.value, to.value] })),
    ).slice(-MOST_EXCHANGES),
    advice: adviceFor(lead, particulars),
  };
}

/** An error shows only one side of a set, and neither of a sensitive value. Evaluation supplies the rest. */
function valuesOf({ symptom, verdict }: Judged): Contrast[] {
  const { scene, resource } = symptom;
  return symptom.values.map((contrast) => {
    const [planned, actual] = (['planned', 'actual'] as const).map((stage) => {
      const found = resource === null ? undefined : descend(scene.evaluator(stage), { resource, path: contrast.path });
      return found?.exact ? found.traced.value : undefined;
    });
    const isReproduced = verdict.cause === 'missed-unknown' && verdict.confidence === 'proven';
    const canSupply =
      isReproduced && contrast.to.value.kind === 'unrecorded' && planned && actual && !hasUnrecorded(actual);
    const [from, to] = canSupply ? [planned, actual] : [contrast.from.value, contrast.to.value];
    // Marks follow evaluation, also where the plan or the error that holds the value has none.
    const isSecret = planned?.sensitive || contrast.from.value.sensitive || contrast.to.value.sensitive;
    const mark = (value: Value) => (isSecret ? markSensitive(value) : value);
    return { ...contrast, from: { ...contrast.from, value: mark(from) }, to: { ...contrast.to, value: mark(to) } };
  });
}

/** The configured changes of the origin's instance. */
function triggersOf(scene: Scene, { resource, path }: Ref): Contrast[] {
  const { run, configuration } = scene;
  const change = run.instances.get(resource)?.change;
  const declared = configuration.declaration(resource)?.arguments;
  const edits = change && change.action !== 'create' ? changedAttributes(change) : [];
  const isEdited = ({ name, after }: ChangedAttribute) =>
    after.kind === 'unknown' ? isConfigured(scene, { resource, path: [name] }) : (declared?.has(name) ?? true);
  const caused = edits.filter((edit) => edit.name !== path[0] && isEdited(edit));
  const side = (stage: 'prior' | 'planned', name: string) => ({
    stage,
    value: attributeAt(run.instances.get(resource), stage, name),
  });
  return caused.map(({ name }) => ({ resource, path: [name], from: side('prior', name), to: side('planned', name) }));
}

function hopsOf({ symptom, verdict: { origin, route = [] } }: Judged, path: Path = []): Hop[] {
  const { scene, resource } = symptom;
  const stop = (ref: Ref): Hop => {
    const declaration = scene.configuration.declaration(ref.resource);
    const written = declaration?.arguments.get(String(ref.path[0]));
    return { is: 'attribute', ref: refOf(ref), place: written?.place ?? declaration?.place, expression: written?.text };
  };
  const source = symptom.errors.find((error) => error.source)?.source;
  const call: Hop[] = source ? [{ is: 'call', module: [], name: '', place: source }] : [];
  const victim = resource === null ? undefined : stop({ resource, path });
  const last = victim ? [{ ...victim, place: victim.place ?? source }] : call;
  if (!origin || origin.resource === resource) return last;
  const between = route.flatMap((step, i) => [...(i > 0 ? [stop(step)] : []), ...step.via]);
  return [stop(origin), ...between, ...last];
}

/** The log's own word that the origin broke its plan. */
const warningsAbout = ({ run }: Scene, { resource, path }: Ref): Quote[] =>
  run.applies
    .flatMap(({ tolerated }) => tolerated ?? [])
    .filter(({ breaches }) => breaches.some((breach) => breach.resource === resource && breach.path[0] === path[0]))
    .map(({ place, summary, detail }) => ({
      place,
      text: detail.includes(summary) ? detail : `${summary}\n${detail}`,
    }));
