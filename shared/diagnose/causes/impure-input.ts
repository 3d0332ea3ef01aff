import type { Impurity, Traced } from '../../config/evaluator.ts';
import { writes } from '../../diff/runs/plans.ts';
import { attributeAt } from '../../diff/stages.ts';
import { formatPlace, type Place } from '../../model/place.ts';
import type { Instance } from '../../model/run.ts';
import { hasUnknown, type Value } from '../../model/value.ts';
import type { Scene } from '../scene.ts';
import { argumentOf, argumentsOf, type Failure, type Recurrence, type Verdict } from '../verdict.ts';
import { candidatesFor, isConfigured } from './missed-unknown.ts';

/** Arguments that name a file to write. */
const TARGET = /^(filename|(output|dest\w*)_(file|path))$/;

const readsFile = ({ name }: Impurity) => /^(file|templatefile)/.test(name);
const isEverNew = ({ name }: Impurity) => ['timestamp', 'plantimestamp', 'uuid', 'bcrypt'].includes(name);
const pathOf = (value?: Value) => (value?.kind === 'string' ? value.value.replace(/^(\.\/)+/, '') : undefined);

/** The instance that this apply changed and that names the file, in an argument or in a provisioner. */
function writerOf(scene: Scene, path: Traced | undefined, reader: string | null): Verdict['origin'] {
  const giver = path
    ?.sources()
    .find(
      ({ resource, path }) =>
        TARGET.test(String(path[0])) && scene.run.instances.get(resource)?.progress === 'finished',
    );
  if (giver) return giver;
  const file = pathOf(path?.value);
  if (!file || !/[./]/.test(file)) return null;
  const isApplied = ({ address, progress }: Instance) => progress === 'finished' && address !== reader;
  for (const { address } of [...scene.run.instances.values()].filter(isApplied)) {
    const declaration = scene.configuration.declaration(address);
    const targets = [...(declaration?.arguments.keys() ?? [])].filter((name) => TARGET.test(name));
    const names = targets.some((name) => pathOf(scene.evaluator('planned').argument(address, name)?.value) === file);
    const runs = declaration?.provisioners.some(({ text }) => text.includes(file.replace(/.*\//, '')));
    if (names || runs) return { resource: address, path: [] };
  }
  return null;
}

/** The calls on a line, such as that of a local, as far as the instances with a planned change use them. */
function callsAt(scene: Scene, source: Place | undefined): Impurity[] {
  return [...scene.run.instances.values()]
    .filter(({ change }) => change && writes(change))
    .flatMap(({ address }) => argumentsOf({ scene, resource: address }).flatMap(({ traced }) => traced.impurities()))
    .filter(({ place }) => source && place.file.endsWith(source.file) && place.line === source.line);
}

/** A file read at plan time, and again after something rewrote it. */
export function changedFile(failure: Failure): Verdict[] {
  const { scene, resource, breaches, errors } = failure;
  const call = breaches.find(({ check }) => check === 'function')?.call;
  const traced = argumentOf(failure);
  const reads = (traced?.impurities() ?? (call ? callsAt(scene, errors[0]?.source) : [])).filter(readsFile);
  const written = reads.map((read) => writerOf(scene, read.arguments[0], resource)).find((writer) => writer);
  const verdict = (confidence: 'proven' | 'likely', origin: Verdict['origin'], ground: string): Verdict[] => [
    {
      cause: 'impure-input',
      confidence,
      origin,
      grounds: [ground, ...(origin ? [`${origin.resource} writes that file, and was applied in between.`] : [])],
    },
  ];
  if (call)
    return verdict(
      'proven',
      written ?? null,
      `Terraform itself saw ${call}() give one result when planning and another when applying.`,
    );

  const [read] = reads.filter(({ name }) => written || name !== 'templatefile' || traced?.value.kind === 'unrecorded');
  if (read && breaches.some(({ problem }) => problem !== 'became-unknown')) {
    const rivals = candidatesFor(failure).filter((candidate) => !isConfigured(scene, candidate));
    if (rivals.length > 0 && !written) return [];
    const ground = `The value comes from ${read.name}() at ${formatPlace(read.place)}, which reads the file once to plan and again to apply.`;
    return verdict(written && rivals.length === 0 ? 'proven' : 'likely', written ?? null, ground);
  }
  // A provider may hash a file itself, into an attribute that is not configured.
  const handed = traced ? [] : argumentsOf(failure).map((argument) => writerOf(scene, argument.traced, resource));
  const writer = handed.find((found) => found);
  return writer
    ? verdict('likely', writer, 'The resource is given the path of a file, which its provider reads when it plans.')
    : [];
}

/** `timestamp()` and its kin give a new value in every plan. */
export function everNewValue(recurrence: Recurrence): Verdict[] {
  const call = argumentOf(recurrence)?.impurities().find(isEverNew);
  const isSet = attributeAt(recurrence.victim, 'planned', recurrence.attribute ?? '').kind !== 'null';
  if (
    !call ||
    !isSet ||
    (call.name !== 'plantimestamp' && !hasUnknown(recurrence.after) && recurrence.after.kind !== 'unrecorded')
  )
    return [];
  const grounds = [
    `The value comes from ${call.name}() at ${formatPlace(call.place)}, which gives a new result every time.`,
  ];
  return [{ cause: 'impure-input', confidence: 'proven', origin: null, grounds }];
}
