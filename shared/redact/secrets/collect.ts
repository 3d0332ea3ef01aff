import type { Investigation } from '../../explain/investigation.ts';
import { type Address, blockOf } from '../../model/address.ts';
import type { Apply } from '../../model/apply.ts';
import type { Piece } from '../../model/evidence.ts';
import type { Path } from '../../model/path.ts';
import type { Plan } from '../../model/plan.ts';
import type { State } from '../../model/state.ts';
import { isOlder } from '../../model/tool.ts';
import { object, sequence, type Value } from '../../model/value.ts';
import type { Scene } from '../../trace/scene.ts';
import { Collector } from './collector.ts';
import { collectDerived, collectDigests } from './derived.ts';
import { collectLiterals } from './literals.ts';
import { signOf } from './signs.ts';

const GENERATED_FILE = /\.terraform\.lock\.hcl$/;

/** The smallest instance that has this value at this path. */
const nest = (path: Path, value: Value): Value =>
  path.reduceRight((inner, step) => (typeof step === 'number' ? sequence([inner]) : object([[step, inner]])), value);

/** What a run's plan JSON holds too, marks included, and so needs no decoding: most of a large run. */
function repeatedIn(scenes: Scene[]): { plans: Set<Plan>; objects: Map<State, Set<Address>> } {
  const repeated = { plans: new Set<Plan>(), objects: new Map<State, Set<Address>>() };
  for (const { run } of scenes) {
    const json = run.plans.find(({ form }) => form === 'json');
    // Older plans lack marks, or the changes that the refresh found.
    if (!json || isOlder(json.tool?.version, '0.15.4')) continue;
    for (const plan of run.plans) if (plan.form === 'binary') repeated.plans.add(plan);
    const untouched = new Set(json.changes().flatMap(({ address, action }) => (action === 'no-op' ? address : [])));
    for (const { address } of json.drift()) untouched.delete(address);
    for (const state of [run.before, run.after]) if (state) repeated.objects.set(state, untouched);
  }
  return repeated;
}

/** Reads every piece of the evidence, of whichever run. */
export function collect({ evidence, scenes, overview }: Investigation): Collector {
  const collector = new Collector();
  // A binary plan keeps the configuration as it was planned, which may differ from that on disk.
  const planned = scenes.flatMap(({ configuration }) =>
    [...configuration.texts].filter(([file, text]) => evidence.texts.get(file) !== text),
  );
  const texts = [...evidence.texts, ...planned];
  const signOfVariable = collectLiterals(collector, texts);
  const repeated = repeatedIn(scenes);
  const instances = new Map<Address, (() => Value)[]>();
  const version = (address: Address, value: () => Value) =>
    instances.get(address)?.push(value) ?? instances.set(address, [value]);
  const named = (name: string, ...versions: Value[]) => collector.named(name, versions, signOf(name));

  function readState(state: State, skip?: Set<Address>) {
    for (const stored of state.objects)
      if (stored.deposed || !skip?.has(stored.address)) version(stored.address, () => stored.value());
    for (const [name, value] of state.outputs) named(name, value);
  }

  function readPlan(plan: Plan) {
    const changes = plan.changes();
    for (const change of [...changes, ...plan.drift()]) {
      version(change.address, () => change.before());
      if (change.action !== 'no-op') version(change.address, () => change.after());
    }
    for (const { name, before, after } of plan.outputs()) named(name, before, after);
    for (const [name, value] of plan.variables ?? []) collector.named(name, [value], signOfVariable(name));
    const prior = plan.priorState?.();
    if (prior) readState(prior, new Set(changes.map(({ address }) => address)));
  }

  function readApply({ operations, diagnostics, tolerated = [] }: Apply) {
    for (const { address, idBefore, idAfter, replanned } of operations) {
      collector.text(`${idBefore} ${idAfter}`);
      if (replanned) for (const value of [replanned.before, replanned.after]) version(address, () => value);
    }
    for (const { summary, detail, breaches, attempts, resource } of [...diagnostics, ...tolerated]) {
      collector.text(`${summary}\n${detail}`);
      for (const { path, planned, found, resource } of breaches) {
        for (const value of [planned, found]) if (value) version(resource ?? '', () => nest(path, value));
      }
      for (const { before, after } of Object.values(attempts ?? {})) {
        for (const value of [before, after]) version(resource ?? '', () => value);
      }
    }
  }

  function read(piece: Piece) {
    switch (piece.is) {
      case 'state':
        return readState(piece, repeated.objects.get(piece));
      case 'plan':
        return repeated.plans.has(piece) || readPlan(piece);
      case 'apply':
        return readApply(piece);
      case 'backend':
        return named('', piece.settings);
      case 'snippet':
        return collector.text(piece.text);
      case 'command':
        collector.text(`{${piece.args.map((argument) => JSON.stringify(argument)).join(', ')}}`);
        for (const { sent, received = '' } of piece.exchanges) collector.text(`${sent}\n${received}`);
    }
  }

  for (const piece of evidence.files.flatMap(({ pieces }) => pieces)) read(piece);
  for (const [address, versions] of instances)
    collector.instance(
      address,
      versions.map((value) => value()),
    );

  for (const [file, text] of texts) if (!GENERATED_FILE.test(file)) collector.written(text);
  for (const { text } of overview.findings.flatMap(({ log }) => log)) collector.text(text);
  const declared = scenes.flatMap(({ configuration }) => configuration.declarations().map(({ block }) => block));
  for (const block of new Set([...declared, ...[...instances.keys()].map(blockOf)]))
    for (const name of block.split('.')) collector.names.add(name);
  for (const { name } of overview.providers) collector.names.add(name);
  collector.settle();

  const faulty = new Set(overview.findings.flatMap(({ resource, origin }) => [resource ?? '', origin?.resource ?? '']));
  const tainted = scenes.flatMap((scene) => collectDerived(collector, scene, faulty));
  collector.settle();
  collectDigests(collector, new Set([...tainted, ...collector.secrets.all().map(({ text }) => text)]));
  return collector;
}
