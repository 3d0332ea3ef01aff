import { blockOf, isData, type Address } from '../model/address.ts';
import { terraform } from '../model/command.ts';
import type { Risk } from '../model/finding.ts';
import { formatRef, refOf, type Ref } from '../model/ref.ts';
import type { Instance } from '../model/run.ts';
import { addressed, attributed, joinTexts, listed, say, those, type Text } from '../model/text.ts';
import { isOlder } from '../model/tool.ts';
import { child, NULL } from '../model/value.ts';
import { changedAttributes } from '../runs/standing.ts';
import { countWord } from '../trace/footprint.ts';
import { providerOf } from '../trace/providers.ts';
import { exposedTo, readersOf } from '../trace/readers.ts';
import type { Scene } from '../trace/scene.ts';
import { isConfigured, plannedValue } from '../trace/surprises.ts';
import { isBlank, keysOf, textsOf } from '../values/compare.ts';
import { differences } from '../values/differences.ts';
import type { Memory } from './memory.ts';
import { followsContent, issueUrls, offenderOf } from './offenders.ts';

type Edit = ReturnType<typeof changedAttributes>[number];

const LABELS = /^(tags|tags_all|labels)$/;

/** A path brings its own boundaries: `/ops/` is in `user/ops/ann`. */
const embeds = (text: string, part: string): boolean =>
  /^\/(.*\/)?$/.test(part) ? text.startsWith('arn:') && text.includes(part) : countWord(text, part) > 0;

function groundsFor(scene: Scene, attribute: Ref, instance: Instance, edits: Edit[], memory?: Memory): Text[] {
  const name = String(attribute.path[0]);
  const value = plannedValue(scene, attribute);
  const substantial = edits.filter((edit) => !LABELS.test(edit.name));
  const resting = [...(scene.configuration.declaration(instance.address)?.arguments.keys() ?? [])].filter(
    (argument) => !edits.some((edit) => edit.name === argument),
  );
  const steady = resting.flatMap((argument) => textsOf(child(instance.at('prior')?.value ?? NULL, argument) ?? NULL));
  const prior = (edit: Edit) => child(instance.at('prior')?.value ?? NULL, edit.name) ?? edit.before;
  const embedded = substantial.filter((edit) =>
    differences(prior(edit), edit.after)
      .flatMap(({ before }) =>
        before.kind === 'string' && (before.value.length > 2 || before.value === '/') && !steady.includes(before.value)
          ? [before.value]
          : [],
      )
      .some((old) => textsOf(value).some((text) => embeds(text, old))),
  );
  const stem = (word: string) => word.split('_')[0];
  const switched = isBlank(value)
    ? substantial.filter((edit) => name.includes('_') && stem(edit.name) === stem(name) && isBlank(edit.before))
    : [];
  const offender = substantial.length > 0 ? offenderOf(attribute, 'missed-unknown') : undefined;
  const isFixed = offender?.fixedIn && !isOlder(providerOf(scene, instance.address).version ?? '0', offender.fixedIn);
  const names = (found: Edit[]) => listed(found.map((edit) => attributed(edit.name)));
  const surprised = memory?.surprises.some(
    (ref) => blockOf(ref.resource) === blockOf(attribute.resource) && ref.path[0] === name,
  );
  return those(
    embedded.length > 0 && say`It embeds the old value of ${names(embedded)}, which changes.`,
    switched.length > 0 && say`It is empty, and the plan turns on ${names(switched)}.`,
    substantial.length > 0 &&
      followsContent(name) &&
      say`An attribute of this name usually moves with the object, and the plan changes ${names(substantial)}.`,
    offender && !isFixed && say`It is known for this: ${{ url: issueUrls(offender)[0] ?? '' }}.`,
    surprised && say`It changed against its plan in an earlier run of this directory.`,
  );
}

/** The top-level attributes of an instance that something reads, that the provider computes and the plan knows. */
function knownOutputs(scene: Scene, resource: Address): Ref[] {
  const whole = { resource, path: [] };
  const paths = readersOf(scene, whole, isKept(scene)).flatMap(({ sources }) => sources.map(({ path }) => path));
  const names = paths.some((path) => path.length === 0) ? keysOf(plannedValue(scene, whole)) : [];
  return [...new Set([...paths.flatMap((path) => path.slice(0, 1)), ...names])]
    .map((name) => ({ resource, path: [name] }))
    .filter((attribute) => !isConfigured(scene, attribute) && plannedValue(scene, attribute).kind !== 'unknown');
}

const isKept =
  ({ run }: Scene) =>
  (address: Address) =>
    !['delete', 'forget', 'read'].includes(run.instances.get(address)?.action ?? '');

/** A data source that was read for the plan hands the old value on to its own readers, without an error. */
function riskOf(scene: Scene, attribute: Ref, grounds: Text[]): Risk[] {
  const { run } = scene;
  const readersOfValue = (read: Ref) => exposedTo(scene, read, isKept(scene)).map(({ resource }) => resource);
  const direct = readersOfValue(attribute);
  const failing = new Set(
    direct.filter((address) => !isData(address) && (run.instances.get(address)?.action ?? 'no-op') !== 'no-op'),
  );
  const indirect = direct.filter(isData).flatMap((resource) => readersOfValue({ resource, path: [] }));
  const silent = [...new Set([...direct, ...indirect])].filter((address) => !isData(address) && !failing.has(address));
  const victims = [...failing, ...silent];
  const first = terraform(run.tool, 'apply', say`apply -target=${addressed(attribute.resource)}`);
  const wayAround = say`Apply it first, then plan again: ${{ command: first }}`;
  return victims.length > 0
    ? [{ origin: refOf(attribute), victims, silent, reason: joinTexts(grounds), wayAround }]
    : [];
}

/** The computed attributes that a plan holds as known, that something reads, and that its apply is likely to change. */
export function risksOf(scene: Scene, memory?: Memory): Risk[] {
  const risks = [...scene.run.instances.values()].flatMap((instance) => {
    const { address: resource, change } = instance;
    const changed = change?.action === 'update' ? changedAttributes(change) : [];
    const edits = changed.filter(({ name }) => isConfigured(scene, { resource, path: [name] }));
    return (edits.length > 0 ? knownOutputs(scene, resource) : []).flatMap((attribute) => {
      const grounds = groundsFor(scene, attribute, instance, edits, memory);
      return grounds.length > 0 ? riskOf(scene, attribute, grounds) : [];
    });
  });
  const fails = ({ victims, silent }: Risk) => Number(victims.length > silent.length);
  return risks.sort((a, b) => fails(b) - fails(a) || formatRef(a.origin).localeCompare(formatRef(b.origin)));
}
