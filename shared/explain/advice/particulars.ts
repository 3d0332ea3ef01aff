import { itself, type Judged } from '../../diagnose/verdict.ts';
import { terraform } from '../../model/command.ts';
import type { Contrast } from '../../model/finding.ts';
import { addressed, attributed, listed, named, say } from '../../model/text.ts';
import { hasUnknown } from '../../model/value.ts';
import { providerOf } from '../../trace/providers.ts';
import { toolText } from '../wording.ts';
import { planAgain, untaint } from './retry.ts';

/** The names that the sentences about one finding are made of. */
export function particularsOf({ symptom, verdict }: Judged, triggers: readonly Contrast[]) {
  const { scene, resource, attribute } = symptom;
  const culprit = verdict.cause === 'missed-unknown' ? verdict.origin?.resource : resource;
  const accused = 'breaches' in symptom ? (symptom.errors[0]?.breaches[0]?.provider ?? undefined) : undefined;
  const provider = culprit ? providerOf(scene, culprit) : accused;
  const self = itself(symptom);
  const { origin } = verdict;
  const own = attribute === null ? undefined : attributed(attribute);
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
    subject: self ? say`${{ ref: self }}` : (own ?? (symptom.errors[0]?.source ? say`a local value` : say`a resource`)),
    originRef: origin,
    origin: origin ? say`${{ ref: origin }}` : say`the origin`,
    originResource: origin ? addressed(origin.resource) : say`another resource`,
    originAttribute: origin ? say`${{ path: origin.path }}` : say`the attribute`,
    reference: verdict.route?.[0]?.place,
    triggers: triggers.length > 0 ? listed(triggers.map(({ path }) => [{ path }])) : undefined,
    isOrderFlipped: symptom.errors.some(({ breaches }) => breaches[0]?.problem === 'replacement-order'),
    isConfiguredUnknown: symptom.values.some(({ from }) => from.stage === 'configured' && hasUnknown(from.value)),
    planAgain: planAgain(scene),
    planOnly: terraform(scene.run.tool, 'plan', say`plan`),
    untaint: resource !== null && scene.run.instances.get(resource)?.tainted ? [untaint(scene, resource)] : [],
    isTainted: resource !== null && (scene.run.instances.get(resource)?.tainted ?? false),
  };
}

export type Particulars = ReturnType<typeof particularsOf>;
