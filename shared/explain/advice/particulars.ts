import { renewalOf } from '../../diagnose/risks/restless.ts';
import { itself, type Judged } from '../../diagnose/verdict.ts';
import { blockOf } from '../../model/address.ts';
import { uniqueBy } from '../../model/collections.ts';
import { terraform } from '../../model/command.ts';
import type { Contrast } from '../../model/finding.ts';
import { formatPlace } from '../../model/place.ts';
import { addressed, attributed, listed, named, say } from '../../model/text.ts';
import { hasUnknown } from '../../model/value.ts';
import { handleOf, isOwned, type Handle } from '../../trace/owned.ts';
import { providerOf } from '../../trace/providers.ts';
import { aftermathOf } from '../situation/aftermath.ts';
import { toolText } from '../wording.ts';
import { entriesToIgnore } from './ignoring.ts';
import { dependsOnLines, reachOf, spellsOut } from './reach.ts';
import { editForResult, isHidden } from './results.ts';
import { planAgain, untaint } from './retry.ts';
import { keepOneOwner } from './rivalry.ts';

const downloadOf = (handle?: Handle) => (handle?.isDirect ? undefined : handle);

/** The names that the sentences about one finding are made of. */
export function particularsOf({ symptom, verdict }: Judged, triggers: readonly Contrast[]) {
  const { scene, resource, attribute } = symptom;
  const culprit = verdict.cause === 'missed-unknown' ? verdict.origin?.resource : resource;
  const accused = 'breaches' in symptom ? (symptom.errors[0]?.breaches[0]?.provider ?? undefined) : undefined;
  const provider = culprit ? providerOf(scene, culprit) : accused;
  const self = itself(symptom);
  const { origin } = verdict;
  const own = attribute === null ? undefined : attributed(attribute);
  const { configuration } = scene;
  const handle = resource === null ? undefined : handleOf(configuration, resource, attribute ?? undefined);
  const inputs = triggers.map(({ resource, path }) =>
    downloadOf(handleOf(configuration, resource ?? '', String(path[0]))),
  );
  const lines = uniqueBy(
    inputs.map((input) => input?.place),
    (place) => place && formatPlace(place),
  );
  const [repeated] = verdict.repeated ?? [];
  const route = verdict.route?.flatMap(({ place, via }) => [place, ...via.map((hop) => hop.place)]);
  const isTainted = resource !== null && aftermathOf(scene.run).isTainted(resource);
  return {
    kind: symptom.kind,
    tool: scene.run.tool,
    core: toolText(scene.run.tool),
    provider,
    providerName: provider ? say`${{ provider }}` : say`The provider`,
    call: verdict.call === undefined ? undefined : named(verdict.call),
    resource,
    victim: resource === null ? say`the resource` : addressed(resource),
    attribute: own ?? say`the object`,
    toIgnore: entriesToIgnore(symptom.values) ?? own ?? say`the argument`,
    subject: self ? say`${{ ref: self }}` : (own ?? (symptom.errors[0]?.source ? say`a local value` : say`a resource`)),
    originRef: origin,
    origin: origin ? say`${{ ref: origin }}` : say`the origin`,
    originResource: origin ? addressed(origin.resource) : say`another resource`,
    originAttribute: origin ? say`${{ path: origin.path }}` : say`the attribute`,
    /** The first line on the origin's way that is the user's own. */
    reference: route?.find(isOwned),
    /** Of the call or the repetition at fault, where that is the user's own. */
    place: isOwned(verdict.place) ? verdict.place : undefined,
    isCallDownloaded: verdict.place !== undefined && !isOwned(verdict.place),
    /** Set where the victim's block is downloaded. */
    download: downloadOf(handle),
    reach: resource === null ? undefined : reachOf(configuration, resource, attribute ?? undefined),
    dependsOnLines: origin && verdict.cause === 'deferred-read' ? dependsOnLines(configuration, origin.resource) : [],
    originDownload: origin ? downloadOf(handleOf(configuration, origin.resource)) : undefined,
    /** Where the user passes what changed to a downloaded origin. */
    triggerLine: lines.length === 1 ? lines[0] : undefined,
    repeated: repeated && {
      entries: listed((verdict.repeated ?? []).map((path) => [{ path: [attribute ?? '', ...path.slice(-1)] }])),
      isModulesOwn: (verdict.repeated ?? []).some((path) =>
        spellsOut(configuration, resource ?? '', String(path.at(-1))),
      ),
      setting: attributed(repeated[0] ?? ''),
      place: [configuration.providerSetting(blockOf(resource ?? ''), String(repeated[0]))].find(isOwned),
    },
    triggers: triggers.length > 0 ? listed(triggers.map(({ path }) => [{ path }])) : undefined,
    renewal: verdict.cause === 'missed-unknown' && origin ? renewalOf(scene, origin) : undefined,
    keepOneOwner: () => keepOneOwner({ symptom, verdict }),
    isOrderFlipped: symptom.errors.some(({ breaches }) => breaches[0]?.problem === 'replacement-order'),
    isConfiguredUnknown: symptom.values.some(({ from }) => from.stage === 'configured' && hasUnknown(from.value)),
    planAgain: planAgain(scene),
    planOnly: terraform(scene.run.tool, 'plan', say`plan`),
    untaint: isTainted ? [untaint(scene, resource)] : [],
    isTainted,
    isHidden: symptom.values.length > 0 && symptom.values.every(isHidden),
    resultEdit: verdict.cause === 'provider-result' ? editForResult(symptom) : undefined,
  };
}

export type Particulars = ReturnType<typeof particularsOf>;
