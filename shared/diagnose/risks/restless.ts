// Whether an instance changes in every run, because the clock or chance has a say in it.
import type { Impurity } from '../../config/evaluator.ts';
import type { Address } from '../../model/address.ts';
import { topOf, type Ref } from '../../model/ref.ts';
import { say, type Text } from '../../model/text.ts';
import { changedAttributes, type ChangedAttribute } from '../../runs/standing.ts';
import { isIgnored } from '../../trace/origins/readers.ts';
import { descend } from '../../trace/origins/spots.ts';
import { isConfigured } from '../../trace/origins/surprises.ts';
import type { Scene } from '../../trace/scene.ts';
import { differences } from '../../values/differences.ts';
import { isEverNew } from '../causes/impure-input.ts';
import { movesWith } from './signs.ts';

/** The arguments that a plan changes. */
export function editsOf(scene: Scene, resource: Address): ChangedAttribute[] {
  const change = scene.run.instances.get(resource)?.change;
  const changed = change && change.action !== 'create' ? changedAttributes(change) : [];
  return changed.filter(({ name }) => isConfigured(scene, { resource, path: [name] }));
}

/** For each changed part of an argument, the call that renews it: its own, or one in an argument that it reads. */
function renewalsOf(scene: Scene, resource: Address, edit: ChangedAttribute, depth = 0): (Impurity | undefined)[] {
  const upstream = (source: Ref) =>
    editsOf(scene, source.resource)
      .filter(({ name }) => depth < 3 && name === topOf(source).path[0])
      .flatMap((theirs) => renewalsOf(scene, source.resource, theirs, depth + 1));
  return differences(edit.before, edit.after).map((part) => {
    const path = [edit.name, ...part.path];
    if (isIgnored(scene.configuration.declaration(resource), path)) return undefined;
    const traced = descend(scene.evaluator('planned'), { resource, path })?.traced;
    return traced?.impurities().find(isEverNew) ?? traced?.sources().flatMap(upstream).find(Boolean);
  });
}

interface Renewal {
  call: Impurity;
  /** The argument that it feeds. */
  fed: Ref;
}

/** The call that sets an attribute off in every run: nothing else changes, or the attribute moves with what it feeds. */
export function renewalOf(scene: Scene, attribute: Ref): Renewal | undefined {
  const { resource } = attribute;
  const parts = editsOf(scene, resource).flatMap((edit) =>
    renewalsOf(scene, resource, edit).map((call) => ({ call, edit })),
  );
  const isAll = parts.every(({ call }) => call);
  const { call, edit } = parts.find((part) => part.call && (isAll || movesWith(attribute, part.edit))) ?? {};
  return call && edit && { call, fed: { resource, path: [edit.name] } };
}

export const stopRenewing = ({ call: { name, place }, fed }: Renewal): Text =>
  say`${{ name }}() at ${{ place }} changes ${{ ref: fed }} in every run, so neither another apply nor -target gets past this. Put a fixed value or a variable in its place, then plan and apply.`;
