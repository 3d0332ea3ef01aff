import type { Judged } from '../../diagnose/verdict.ts';
import type { Contrast } from '../../model/finding.ts';
import { formatPath } from '../../model/path.ts';
import { formatPlace } from '../../model/place.ts';
import { quote } from '../../model/shell.ts';
import { enumerate } from '../../model/words.ts';
import { commandOf, formatProvider, formatTool } from '../../model/tool.ts';
import { hasUnknown } from '../../model/value.ts';
import { providerOf } from '../../trace/providers.ts';
import { nameOf } from '../../trace/surprises.ts';

/** The names that the sentences about one finding are made of. */
export function particularsOf({ symptom, verdict }: Judged, triggers: readonly Contrast[]) {
  const { scene, resource, attribute } = symptom;
  const culprit = verdict.cause === 'missed-unknown' ? verdict.origin?.resource : resource;
  const accused = 'breaches' in symptom ? (symptom.errors[0]?.breaches[0]?.provider ?? undefined) : undefined;
  const provider = culprit ? providerOf(scene, culprit) : accused;
  const place = verdict.route?.[0]?.place;
  return {
    kind: symptom.kind,
    tool: scene.run.tool,
    command: commandOf(scene.run.tool),
    core: formatTool(scene.run.tool),
    provider,
    providerName: provider ? formatProvider(provider) : 'The provider',
    call: verdict.call,
    victim: resource ?? 'the resource',
    victimWord: resource === null ? undefined : quote(resource),
    attribute: attribute ?? 'the object',
    subject:
      resource === null
        ? (attribute ?? 'a local value')
        : nameOf({ resource, path: attribute === null ? [] : [attribute] }),
    origin: verdict.origin ? nameOf(verdict.origin) : undefined,
    originResource: verdict.origin?.resource,
    originAttribute: verdict.origin ? formatPath(verdict.origin.path) : undefined,
    reference: place && formatPlace(place),
    triggers: enumerate(triggers.map(({ path }) => formatPath(path))),
    isOrderFlipped: symptom.errors.some(({ breaches }) => breaches[0]?.problem === 'replacement-order'),
    isConfiguredUnknown: symptom.values.some(({ from }) => from.stage === 'configured' && hasUnknown(from.value)),
    isTainted: resource !== null && (scene.run.instances.get(resource)?.tainted ?? false),
  };
}

export type Particulars = ReturnType<typeof particularsOf>;
