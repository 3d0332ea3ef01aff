import { blockOf, isData } from '../../model/address.ts';
import { uniqueBy } from '../../model/collections.ts';
import { terraform } from '../../model/command.ts';
import type { Risk } from '../../model/finding.ts';
import { formatPath, lastName, overlaps } from '../../model/path.ts';
import { formatRef, refOf, type Ref } from '../../model/ref.ts';
import type { Instance } from '../../model/run.ts';
import { addressed, attributed, joinTexts, listed, say, type Text } from '../../model/text.ts';
import { child, leaves, NULL, valueAt, type Value } from '../../model/value.ts';
import type { ChangedAttribute } from '../../runs/standing.ts';
import { countWord } from '../../trace/origins/footprint.ts';
import { exposedTo, readersOf, type Wanted } from '../../trace/origins/readers.ts';
import { isConfigured, plannedValue } from '../../trace/origins/surprises.ts';
import { providerOf } from '../../trace/providers.ts';
import type { Scene } from '../../trace/scene.ts';
import { compare, isBlank, keysOf, textsOf } from '../../values/compare.ts';
import { differences } from '../../values/differences.ts';
import type { Memory } from '../memory.ts';
import { followsContent, issueUrls, offenderOf } from '../offenders.ts';
import { editsOf, renewalOf, stopRenewing } from './restless.ts';
import { countsWrites, isContent, isLabelling, movesWith } from './signs.ts';

/** What has been seen counts for more than what the plan shows, and that for more than a name. */
const WEIGHTS = { seen: 8, shown: 4, named: 1 };

interface Ground {
  text: Text;
  weight: number;
}

/** A computed attribute that a plan holds as unchanged, with the edits of its instance. */
interface Output {
  attribute: Ref;
  value: Value;
  instance: Instance;
  edits: ChangedAttribute[];
}

const names = (edits: ChangedAttribute[]) => listed(edits.map(({ name }) => attributed(name)));
const ground = (kind: keyof typeof WEIGHTS, text: Text): Ground[] => [{ text, weight: WEIGHTS[kind] }];

/** A path brings its own boundaries: `/ops/` is in `user/ops/ann`. */
const embeds = (text: string, part: string): boolean =>
  /^\/(.*\/)?$/.test(part) ? text.startsWith('arn:') && text.includes(part) : countWord(text, part) > 0;

function embedding({ value, instance, edits }: Output, scene: Scene): Ground[] {
  const prior = (name: string) => child(instance.at('prior')?.value ?? NULL, name);
  const steady = [...(scene.configuration.declaration(instance.address)?.arguments.keys() ?? [])]
    .filter((argument) => !edits.some(({ name }) => name === argument))
    .flatMap((argument) => textsOf(prior(argument) ?? NULL));
  const isEmbedded = ({ before }: { before: Value }) =>
    before.kind === 'string' &&
    (before.value.length > 2 || before.value === '/') &&
    !steady.includes(before.value) &&
    textsOf(value).some((text) => embeds(text, before.value));
  const found = edits.filter(
    (edit) => !isLabelling(edit) && differences(prior(edit.name) ?? edit.before, edit.after).some(isEmbedded),
  );
  return found.length > 0 ? ground('shown', say`It embeds the old value of ${names(found)}, which changes.`) : [];
}

function switching({ attribute, value, edits }: Output): Ground[] {
  const name = String(attribute.path[0]);
  const stem = (word: string) => word.split('_')[0];
  const found = edits.filter((edit) => !isLabelling(edit) && stem(edit.name) === stem(name) && isBlank(edit.before));
  return isBlank(value) && name.includes('_') && found.length > 0
    ? ground('shown', say`It is empty, and the plan turns on ${names(found)}.`)
    : [];
}

/** The version of a chart or an engine counts no writes, nor does one that is empty. */
const isRelease = ({ attribute, value }: Output) =>
  /version$/.test(lastName(attribute.path)) && value.kind === 'string' && /^(v?\d+\.\d|$)/.test(value.value);

function naming(output: Output): Ground[] {
  const { attribute, edits } = output;
  const found = isRelease(output) ? [] : edits.filter((edit) => movesWith(attribute, edit));
  const content = found.filter(({ name }) => isContent(name));
  if (found.length === 0) return [];
  if (countsWrites(attribute))
    return ground('shown', say`It moves with every write of its object, and the plan changes ${names(found)}.`);
  return content.length > 0
    ? ground(
        'shown',
        say`An attribute of this name follows its object's content, and the plan changes ${names(content)}.`,
      )
    : ground(
        'named',
        say`An attribute of this name often moves with its object, and the plan changes ${names(found)}.`,
      );
}

function reputation({ attribute, edits }: Output, scene: Scene): Ground[] {
  const offender = offenderOf(attribute, 'missed-unknown', providerOf(scene, attribute.resource).version);
  return offender && !edits.every(isLabelling)
    ? ground('shown', say`It is known for this: ${{ url: issueUrls(offender)[0] ?? '' }}.`)
    : [];
}

function history({ attribute: { resource, path } }: Output, _: Scene, memory?: Memory): Ground[] {
  return memory?.surprises.some((ref) => blockOf(ref.resource) === blockOf(resource) && overlaps(ref.path, path))
    ? ground('seen', say`It changed against its plan in an earlier run of this directory.`)
    : [];
}

const GROUNDS: ((output: Output, scene: Scene, memory?: Memory) => Ground[])[] = [
  history,
  embedding,
  switching,
  naming,
  reputation,
];

/** The parts of an instance that something reads, that the provider computes and that the plan leaves as they are. */
function outputsOf(scene: Scene, instance: Instance, edits: ChangedAttribute[]): Output[] {
  const resource = instance.address;
  const planned = (path: Ref['path']) => plannedValue(scene, { resource, path });
  const sources = readersOf(scene, { resource, path: [] }, isKept).flatMap((reader) => reader.sources);
  const pathsOf = (some: Ref[]) =>
    uniqueBy(some, formatRef).flatMap(({ path }) =>
      path.length > 0 ? [path] : keysOf(planned([])).map((name) => [name]),
    );
  // Whoever takes a whole block takes the counters in it. Whoever only picks from it, as one() does, takes none.
  const inner = pathsOf(sources.filter(({ guard }) => !guard)).flatMap((path) =>
    leaves(planned(path))
      .filter(([below]) => !followsContent(lastName(path)) && followsContent(lastName(below)))
      .map(([below]) => [...path, ...below]),
  );
  const isLeftAlone = ({ attribute: { path }, value }: Output) => {
    const prior = valueAt(instance.change?.before() ?? NULL, path) ?? NULL;
    return value.kind !== 'unknown' && (compare(prior, value) !== 'different' || (isBlank(prior) && isBlank(value)));
  };
  return uniqueBy([...pathsOf(sources), ...inner], formatPath)
    .map((path) => ({ attribute: { resource, path }, value: planned(path), instance, edits }))
    .filter((output) => isLeftAlone(output) && !isConfigured(scene, output.attribute));
}

const isKept: Wanted = ({ run }, address) =>
  !['delete', 'forget', 'read'].includes(run.instances.get(address)?.action ?? '');

/** A data source that was read for the plan hands the old value on to its own readers, without an error. */
function riskOf(scene: Scene, attribute: Ref, grounds: Ground[]): { risk: Risk; weight: number }[] {
  const { run } = scene;
  const readersOfValue = (read: Ref) =>
    exposedTo(scene, read, isKept)
      .filter(
        ({ sources }) =>
          read.path.length < 2 || sources.some(({ guard, path }) => !guard || path.length >= read.path.length),
      )
      .map(({ resource }) => resource);
  const direct = readersOfValue(attribute);
  const failing = new Set(
    direct.filter((address) => !isData(address) && (run.instances.get(address)?.action ?? 'no-op') !== 'no-op'),
  );
  const indirect = direct.filter(isData).flatMap((resource) => readersOfValue({ resource, path: [] }));
  const silent = [...new Set([...direct, ...indirect])].filter((address) => !isData(address) && !failing.has(address));
  const victims = [...failing, ...silent];
  if (victims.length === 0) return [];
  const first = terraform(run.tool, 'apply', say`apply -target=${addressed(attribute.resource)}`);
  const renewal = renewalOf(scene, attribute);
  const weight = grounds.reduce((total, one) => total + one.weight, 0);
  const risk = {
    origin: refOf(attribute),
    victims,
    silent,
    likely: weight > WEIGHTS.named,
    reason: joinTexts(grounds.map(({ text }) => text)),
    wayAround: renewal ? stopRenewing(renewal) : say`Apply it first, then plan again: ${{ command: first }}`,
  };
  return [{ risk, weight }];
}

/** What a plan holds as known, something reads, and its apply may change. The best founded first, then the most harmful. */
export function risksOf(scene: Scene, memory?: Memory): Risk[] {
  const risks = [...scene.run.instances.values()].flatMap((instance) => {
    const edits = instance.change?.action === 'update' ? editsOf(scene, instance.address) : [];
    return (edits.length > 0 ? outputsOf(scene, instance, edits) : []).flatMap((output) => {
      const grounds = GROUNDS.flatMap((find) => find(output, scene, memory));
      return grounds.length > 0 ? riskOf(scene, output.attribute, grounds) : [];
    });
  });
  const fails = ({ victims, silent }: Risk) => Number(victims.length > silent.length);
  return risks
    .sort(
      (a, b) =>
        b.weight - a.weight ||
        fails(b.risk) - fails(a.risk) ||
        formatRef(a.risk.origin).localeCompare(formatRef(b.risk.origin)),
    )
    .map(({ risk }) => risk);
}
