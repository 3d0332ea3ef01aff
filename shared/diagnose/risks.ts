import { isBlank } from '../diff/compare.ts';
import { differences } from '../diff/differences.ts';
import { changedAttributes } from '../diff/runs/standing.ts';
import { blockOf, isData } from '../model/address.ts';
import { uniqueBy } from '../model/collections.ts';
import { formatRef, type Risk } from '../model/finding.ts';
import type { Instance } from '../model/run.ts';
import { commandOf, isOlder } from '../model/tool.ts';
import { child, isPrimitive, leaves, NULL, type Value } from '../model/value.ts';
import { providerOf } from './advice/facts.ts';
import { issueUrls, offenderOf } from './advice/offenders.ts';
import { quote } from './advice/shell.ts';
import { isConfigured } from './causes/missed-unknown.ts';
import type { Memory } from './investigation.ts';
import type { Scene } from './scene.ts';
import { exposedLeaves, readersOf } from './trace/readers.ts';
import { nameOf, plannedValue, refOf, type Attribute } from './trace/surprises.ts';
import { enumerate } from './wording.ts';

type Edit = ReturnType<typeof changedAttributes>[number];

/** Names of attributes that follow an object's content. */
const MOVES_WITH_CONTENT =
  /(^|_)(version(_id)?|revision(_id)?|generation|serial|etag|hash|checksum|digest|fingerprint|md5\w*|sha\d+\w*|crc32c?|size|outputs?|(last_)?(modified|updated)(_\w+)?|qualified_\w*arn)($|_)/;
const LABELS = /^(tags|tags_all|labels)$/;

const texts = (value: Value): string[] =>
  leaves(value).flatMap(([, leaf]) => (isPrimitive(leaf) ? [String(leaf.value)] : []));

/** Whether a text holds a part as a whole word: `web` is in `role/web`, and not in `cobweb`. */
function embeds(text: string, part: string): boolean {
  const at = text.indexOf(part);
  return at >= 0 && !/[\w-]/.test(text[at - 1] ?? '') && !/[\w-]/.test(text[at + part.length] ?? '');
}

function groundsFor(scene: Scene, attribute: Attribute, instance: Instance, edits: Edit[], memory?: Memory): string[] {
  const name = String(attribute.path[0]);
  const value = plannedValue(scene, attribute);
  const substantial = edits.filter((edit) => !LABELS.test(edit.name));
  const resting = [...(scene.configuration.declaration(instance.address)?.arguments.keys() ?? [])].filter(
    (argument) => !edits.some((edit) => edit.name === argument),
  );
  const steady = resting.flatMap((argument) => texts(child(instance.at('prior')?.value ?? NULL, argument) ?? NULL));
  const prior = (edit: Edit) => child(instance.at('prior')?.value ?? NULL, edit.name) ?? edit.before;
  const embedded = substantial.filter((edit) =>
    differences(prior(edit), edit.after)
      .flatMap(({ before }) =>
        before.kind === 'string' && before.value.length > 2 && !steady.includes(before.value) ? [before.value] : [],
      )
      .some((old) => texts(value).some((text) => embeds(text, old))),
  );
  const stem = (word: string) => word.split('_')[0];
  const switched = isBlank(value)
    ? substantial.filter((edit) => name.includes('_') && stem(edit.name) === stem(name) && isBlank(edit.before))
    : [];
  const offender = substantial.length > 0 ? offenderOf(attribute, 'missed-unknown') : undefined;
  const isFixed = offender?.fixedIn && !isOlder(providerOf(scene, instance.address).version ?? '0', offender.fixedIn);
  const names = (found: Edit[]) => enumerate(found.map((edit) => edit.name));
  const surprised = memory?.surprises.some(
    (ref) => blockOf(ref.resource) === blockOf(attribute.resource) && /^[\w-]+/.exec(ref.attribute ?? '')?.[0] === name,
  );
  return [
    embedded.length > 0 && `It embeds the old value of ${names(embedded)}, which changes.`,
    switched.length > 0 && `It is empty, and the plan turns on ${names(switched)}.`,
    substantial.length > 0 &&
      MOVES_WITH_CONTENT.test(name) &&
      `An attribute of this name usually moves with the object, and the plan changes ${names(substantial)}.`,
    offender && !isFixed && `It is known for this: ${issueUrls(offender)[0]}.`,
    surprised && 'It changed against its plan in an earlier run of this directory.',
  ].filter((ground) => typeof ground === 'string');
}

/** The computed attributes that a plan holds as known, that something reads, and that its apply is likely to change. */
export function risksOf(scene: Scene, memory?: Memory): Risk[] {
  const { run } = scene;
  const updated = [...run.instances.values()].filter(({ action }) => action === 'update');
  const isAffected = (address: string) =>
    !isData(address) && !['delete', 'forget'].includes(run.instances.get(address)?.action ?? '');
  const risks = updated.flatMap((instance) => {
    const { address: resource, change } = instance;
    const edits = change
      ? changedAttributes(change).filter(({ name }) => isConfigured(scene, { resource, path: [name] }))
      : [];
    const read =
      edits.length > 0 ? readersOf(scene, { resource, path: [] }, isAffected).flatMap(({ sources }) => sources) : [];
    const wholly = read.some(({ path }) => path.length === 0)
      ? leaves(plannedValue(scene, { resource, path: [] })).map(([path]) => ({ resource, path }))
      : [];
    const attributes = uniqueBy(
      [...read, ...wholly]
        .filter(({ path }) => path.length > 0)
        .map(({ path }) => ({ resource, path: path.slice(0, 1) })),
      nameOf,
    );
    return attributes
      .filter((attribute) => !isConfigured(scene, attribute) && plannedValue(scene, attribute).kind !== 'unknown')
      .flatMap((attribute): Risk[] => {
        const grounds = groundsFor(scene, attribute, instance, edits, memory);
        const exposed =
          grounds.length > 0
            ? readersOf(scene, attribute, isAffected).filter(
                (reader) => exposedLeaves(scene, reader, attribute).length > 0,
              )
            : [];
        const readers = [...new Set(exposed.map((reader) => reader.resource))];
        const silent = readers.filter((address) => (run.instances.get(address)?.action ?? 'no-op') === 'no-op');
        const wayAround = `Apply it first, then plan again: ${commandOf(run.tool)} apply ${quote(`-target=${resource}`)}`;
        const victims = [...readers.filter((address) => !silent.includes(address)), ...silent];
        return readers.length > 0
          ? [{ origin: refOf(attribute), victims, silent, reason: grounds.join(' '), wayAround }]
          : [];
      });
  });
  const fails = ({ victims, silent }: Risk) => Number(victims.length > silent.length);
  return risks.sort((a, b) => fails(b) - fails(a) || formatRef(a.origin).localeCompare(formatRef(b.origin)));
}
