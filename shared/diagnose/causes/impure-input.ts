import type { Impurity } from '../../config/evaluator.ts';
import { isSourceFile } from '../../config/modules/files.ts';
import type { Place } from '../../model/place.ts';
import { addressed, named, say, type Text } from '../../model/text.ts';
import { hasUnknown } from '../../model/value.ts';
import { attributeAt } from '../../runs/stages.ts';
import { isIgnored } from '../../trace/origins/readers.ts';
import { descend } from '../../trace/origins/spots.ts';
import { isConfigured } from '../../trace/origins/surprises.ts';
import { builderOf, writerOf, type Writer } from '../../trace/origins/writers.ts';
import { differences } from '../../values/differences.ts';
import {
  argumentOf,
  argumentsOf,
  declarationOf,
  failingParts,
  type FailedCheck,
  type Recurrence,
  type Verdict,
} from '../verdict.ts';
import { candidatesFor } from './missed-unknown.ts';

export const readsFile = ({ name }: Pick<Impurity, 'name'>) => /^(file|templatefile)/.test(name);
export const isEverNew = ({ name }: Impurity) => ['timestamp', 'plantimestamp', 'uuid', 'bcrypt'].includes(name);
const describe = ({ name, place }: Impurity) => say`${{ name }}() at ${{ place }}`;

/** The calls behind a failure. Where an error names only a line, such as that of a local, those that pass it. */
function callsBehind(failure: FailedCheck): Impurity[] {
  const { scene, resource, errors } = failure;
  const source = errors[0]?.source;
  if (!failure.breaches.some(({ call }) => call)) return failingParts(failure).flatMap((part) => part.impurities());
  const isThere = (place: Place) => source && place.file.endsWith(source.file) && place.line === source.line;
  const users = resource === null ? scene.evaluator('planned').instances() : [resource];
  return users
    .flatMap((user) => argumentsOf({ scene, resource: user }).map(({ traced }) => traced.impurities()))
    .flatMap((calls) => (calls.some(({ place }) => isThere(place)) ? calls : []))
    .filter((call) => isThere(call.place) || isEverNew(call));
}

function fromFile(isProven: boolean, writer: Writer | undefined, ground: Text): Verdict[] {
  const deed = writer?.isCertain ? 'writes that file' : 'runs a command that may write that file';
  return [
    {
      cause: 'impure-input',
      confidence: isProven && (writer?.isCertain ?? true) ? 'proven' : 'likely',
      origin: writer ?? null,
      grounds: [ground, ...(writer ? [say`${addressed(writer.resource)} ${deed}, and was applied in between.`] : [])],
    },
  ];
}

/** Some releases run the clock and chance inside a template when planning, where they should be unknown. */
function restlessTemplate({ breaches }: FailedCheck, calls: Impurity[]): Verdict[] {
  const isInTemplate = ({ place }: Impurity) => !isSourceFile(place.file);
  const call = calls.find((found) => isEverNew(found) && found.name !== 'plantimestamp' && isInTemplate(found));
  const isStated = breaches.some((breach) => breach.call === 'templatefile');
  if (!call || !(isStated || breaches.some(({ problem }) => problem === 'changed'))) return [];
  const grounds = [say`The template calls ${describe(call)}, which gives a new result every time.`];
  return [
    {
      cause: 'impure-input',
      confidence: isStated ? 'proven' : 'likely',
      origin: null,
      call: call.name,
      place: call.place,
      grounds,
    },
  ];
}

/** A provider may hash a file itself, into an attribute that is not configured. */
function hashedByProvider(failure: FailedCheck): Verdict[] {
  const { scene, resource, breaches } = failure;
  const isChanged = breaches.some(({ problem }) => problem === 'changed' || problem === 'sensitive');
  const handed = isChanged && !argumentOf(failure) ? argumentsOf(failure) : [];
  const writer = handed.map(({ traced }) => writerOf(scene, traced, resource)).find((found) => found);
  const ground = say`The resource is given the path of a file, which its provider reads when it plans.`;
  return writer ? fromFile(false, writer, ground) : [];
}

/** Something outside the configuration gave one result for the plan, and another for the apply. */
export function changedInput(failure: FailedCheck): Verdict[] {
  const { scene, resource, breaches } = failure;
  const calls = callsBehind(failure);
  const restless = restlessTemplate(failure, calls);
  if (restless.length > 0) return restless;

  const reads = calls.filter(readsFile);
  const writers = reads.flatMap((read) => writerOf(scene, read.arguments[0], resource) ?? []);
  const isOneWriter = new Set(writers.map((writer) => writer.resource)).size <= 1;
  const [writer] = writers;
  const stated = breaches.find(({ call }) => call)?.call;
  if (stated) {
    const ground = say`Terraform itself saw ${named(stated)}() give one result when planning and another when applying.`;
    return readsFile({ name: stated })
      ? fromFile(isOneWriter, writer ?? builderOf(scene, resource), ground)
      : [{ cause: 'impure-input', confidence: 'likely', origin: null, call: stated, grounds: [ground] }];
  }

  // A template that could be rendered from these files is taken to be the one that was planned.
  const isRendered = failingParts(failure).every(({ value }) => value.kind !== 'unrecorded');
  const read = reads.find(({ name }) => writer || name !== 'templatefile' || !isRendered);
  if (!read || breaches.every(({ problem }) => problem === 'became-unknown')) return hashedByProvider(failure);
  const hasRivals = candidatesFor(failure).some((candidate) => !isConfigured(scene, candidate));
  if (hasRivals && !writer) return [];
  const ground = say`The value comes from ${describe(read)}, which reads the file once to plan and again to apply.`;
  return fromFile(writer !== undefined && isOneWriter && !hasRivals, writer ?? builderOf(scene, resource), ground);
}

/** `timestamp()` and its kin give a new value in every plan. */
export function everNewValue(recurrence: Recurrence): Verdict[] {
  const { scene, resource, victim, attribute, before, after } = recurrence;
  if (attribute === null || attributeAt(victim, 'planned', attribute).kind === 'null') return [];
  const [call] = differences(before, after).flatMap((part) => {
    const path = [attribute, ...part.path];
    const isUnforeseen = hasUnknown(part.after) || part.after.kind === 'unrecorded';
    const traced = descend(scene.evaluator('planned'), { resource, path })?.traced;
    const calls = isIgnored(declarationOf(recurrence), path) ? [] : (traced?.impurities() ?? []);
    return calls.filter((found) => isEverNew(found) && (isUnforeseen || found.name === 'plantimestamp'));
  });
  if (!call) return [];
  const grounds = [say`The value comes from ${describe(call)}, which gives a new result every time.`];
  return [{ cause: 'impure-input', confidence: 'proven', origin: null, call: call.name, place: call.place, grounds }];
}
