// The causes that need no search, each with its sentence.
import type { Impurity } from '../config/evaluator.ts';
import { blockOf, type Address } from '../model/address.ts';
import { formatPath, lastName } from '../model/path.ts';
import { formatPlace } from '../model/place.ts';
import { whole, type Hop, type Ref } from '../model/ref.ts';
import { addressed, listed, named, say, type Text } from '../model/text.ts';
import { formatValue } from '../model/value.ts';
import { handleOf } from '../trace/owned.ts';
import type { Scene } from '../trace/scene.ts';
import type { Difference } from '../values/differences.ts';
import { argumentsOf, subjectOf, type Cause } from './ground.ts';

/** Where a cause starts that lies in an instance, or in one of its arguments. */
export function startingAt({ configuration }: Scene, ref: Ref): Pick<Cause, 'hops' | 'place'> {
  const place = handleOf(configuration, ref.resource, ref.path[0]?.toString())?.place;
  return { place, hops: [{ is: 'attribute', ref, place }] };
}

/** A block by where it is written, so that all calls of its module share it. */
export function sourceOf({ configuration }: Scene, address: Address): string {
  const place = configuration.declaration(address)?.place;
  return place ? formatPlace(place) : blockOf(address);
}

export const orElse = (suspects: Text[]): Text =>
  suspects.length > 0 ? say`, or else ${listed(suspects)} changed` : [];

export function editedArgument(scene: Scene, at: Ref, { before, after }: Difference, suspects: Text[]): Cause {
  const declaration = scene.configuration.declaration(at.resource);
  const [kin, name] = [sourceOf(scene, at.resource), String(at.path[0])];
  const start = { reason: 'edit' as const, ...startingAt(scene, at) };
  if (declaration?.arguments.has(name)) {
    const tell = (starts: Ref[]) =>
      say`${subjectOf(starts)} sets ${argumentsOf(starts)} differently${orElse(suspects)}.`;
    return { ...start, key: `${kin} ${name}`, kin, tell };
  }
  if (declaration) {
    const tell = (starts: Ref[]) =>
      say`${subjectOf(starts)} no longer sets ${argumentsOf(starts)}, or its provider has another default.`;
    return { ...start, key: `${kin} ${name}`, kin, tell };
  }
  // Without the configuration, only equal differences show that two changes share an edit.
  const key = `${lastName(at.path)} ${formatValue(before)} ${formatValue(after)}`;
  return {
    ...start,
    key,
    kin: '',
    tell: (starts) => say`A new value for ${argumentsOf(starts)} of ${subjectOf(starts)}.`,
  };
}

export const editedProvider = (scene: Scene, at: Ref, suspects: Text[]): Cause => {
  const provider = scene.run.instances.get(at.resource)?.provider.name ?? '';
  return {
    reason: 'edit',
    key: `provider ${provider}`,
    hops: [{ is: 'provider', module: [], name: provider }],
    tell: () => say`The provider ${named(provider)} has other default tags or labels${orElse(suspects)}.`,
  };
};

export const remarked = (scene: Scene, resource: Address): Cause => ({
  reason: 'edit',
  key: 'marks',
  ...startingAt(scene, whole(resource)),
  tell: (starts) => say`A value of ${subjectOf(starts)} becomes sensitive, or stops being so. It stays the same.`,
});

export function drifted(scene: Scene, resource: Address, { path, after }: Difference, isUndone: boolean): Cause {
  const [ref, kin] = [{ resource, path }, `drift ${blockOf(resource)}`];
  return {
    reason: 'drift',
    key: `${kin} ${formatPath(path)} ${formatValue(after)}`,
    kin,
    ...startingAt(scene, ref),
    tell: (starts) =>
      isUndone
        ? say`${argumentsOf(starts)} of ${subjectOf(starts)} changed outside Terraform, and this plan overwrites that.`
        : say`${{ ref }} changed outside Terraform, and what reads it follows.`,
    advice: isUndone ? say`To keep the outside change, write it into the configuration before you apply.` : undefined,
  };
}

export const vanished = (scene: Scene, resource: Address): Cause => ({
  reason: 'drift',
  key: `gone ${blockOf(resource)}`,
  ...startingAt(scene, whole(resource)),
  tell: (starts) => say`The refresh found ${subjectOf(starts)} gone, and this plan creates it again.`,
});

export const readAnew = (scene: Scene, ref: Ref): Cause => ({
  reason: 'drift',
  key: `read ${sourceOf(scene, ref.resource)}`,
  ...startingAt(scene, ref),
  tell: () =>
    say`${addressed(ref.resource)} gives another value than before: what it reads changed outside Terraform, unless it or its reader was edited.`,
});

export function everNew({ name, place }: Impurity, at: Ref): Cause {
  const call: Hop = { is: 'call', module: [], name, place };
  return {
    reason: 'recurring',
    key: `call ${formatPlace(place)}`,
    place,
    hops: [call, { is: 'attribute', ref: at }],
    tell: (starts) => say`${{ hop: call }} gives ${argumentsOf(starts)} a new value in every plan.`,
    advice: say`Take the value from a resource that keeps it, such as time_static or random_uuid, or ignore its changes.`,
  };
}

export const respelled = (scene: Scene, at: Ref): Cause => ({
  reason: 'recurring',
  key: `respelled ${sourceOf(scene, at.resource)} ${at.path[0]}`,
  ...startingAt(scene, at),
  tell: (starts) =>
    say`${argumentsOf(starts)} of ${subjectOf(starts)} differs only in spelling or order. Unless that was edited, the provider rewrites it, and every plan will have it.`,
  advice: say`Write the value as the provider stores it.`,
});

const REQUESTS = {
  replace: (subject: Text) => say`-replace asks to replace ${subject}.`,
  tainted: (subject: Text) => say`${subject} is tainted, so it is replaced.`,
  deposed: (subject: Text) => say`An earlier replacement of ${subject} left its old object behind.`,
  destroy: () => say`This plan was asked to destroy what the configuration still declares.`,
};

export const requested = (scene: Scene, resource: Address, how: keyof typeof REQUESTS): Cause => ({
  reason: 'requested',
  key: how === 'destroy' ? how : `${how} ${blockOf(resource)}`,
  ...(how === 'destroy' ? { hops: [] } : startingAt(scene, whole(resource))),
  tell: (starts) => REQUESTS[how](subjectOf(starts)),
});

export const UNEXPLAINED: Cause = {
  reason: null,
  key: 'unexplained',
  hops: [],
  tell: (starts) => say`These files do not say why ${subjectOf(starts)} changes.`,
};
