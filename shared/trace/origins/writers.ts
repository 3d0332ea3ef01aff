import type { Traced } from '../../config/evaluator.ts';
import { blockOf, type Address } from '../../model/address.ts';
import { memoizeWeakly } from '../../model/collections.ts';
import type { Ref } from '../../model/ref.ts';
import type { Value } from '../../model/value.ts';
import type { Scene } from '../scene.ts';

/** An instance that this apply changed, and that may have written a file. */
export interface Writer extends Ref {
  /** It alone is told to write that very file. Otherwise it only runs a command that may. */
  isCertain: boolean;
}

/** Arguments that name a file to write. */
const TARGET = /^(filename|(output|dest\w*)_(file|path))$/;
/** The end of a command line, up to the last slash of a path that it writes to. */
const REDIRECTION = /(>|\s-o|\s--out(put)?|\btee|\bzip( -\w+)*)[\s=]*\S*$/;

const pathOf = (value?: Value) => (value?.kind === 'string' ? value.value.replace(/^(\.\/)+/, '') : undefined);
const wasApplied = ({ run }: Scene, address: Address) => run.instances.get(address)?.progress === 'finished';
const commandsOf = ({ configuration }: Scene, address: Address) =>
  configuration.declaration(address)?.provisioners.map(({ text }) => text) ?? [];

const targetsOf = ({ configuration }: Scene, address: Address) =>
  [...(configuration.declaration(address)?.arguments.keys() ?? [])].filter((name) => TARGET.test(name));

/** All that may have written any file. */
const possibleIn = memoizeWeakly((scene: Scene) =>
  [...scene.run.instances.keys()].filter(
    (address) => wasApplied(scene, address) && targetsOf(scene, address).length + commandsOf(scene, address).length > 0,
  ),
);

const isToldToWrite = (scene: Scene, address: Address, file: string): boolean =>
  targetsOf(scene, address).some((name) => pathOf(scene.evaluator('planned').argument(address, name)?.value) === file);

/** What stands before each mention of the file's name in an instance's provisioners. */
const mentionsOf = (scene: Scene, address: Address, file: string): string[] =>
  commandsOf(scene, address).flatMap((text) =>
    text
      .split(file.replace(/.*\//, ''))
      .slice(0, -1)
      .map((before) => before.slice(-200))
      .filter((before) => !/[\w.-]$/.test(before)),
  );

/** The instance that wrote the file at a path, by the best evidence that points at just one. */
export function writerOf(scene: Scene, path: Traced | undefined, reader: Address | null): Writer | undefined {
  const giver = path
    ?.sources()
    .find(({ resource, path }) => TARGET.test(String(path[0])) && wasApplied(scene, resource));
  if (giver) return { resource: giver.resource, path: [], isCertain: true };
  const file = pathOf(path?.value);
  if (!file || !/[./]/.test(file)) return undefined;

  const applied = possibleIn(scene).filter((address) => address !== reader);
  const told = applied.filter((address) => isToldToWrite(scene, address, file));
  const mentioning = applied.filter((address) => mentionsOf(scene, address, file).length > 0);
  const redirecting = mentioning.filter((address) =>
    mentionsOf(scene, address, file).some((before) => REDIRECTION.test(before)),
  );
  const best = [told, redirecting, mentioning].find((found) => found.length > 0) ?? [];
  const resource = best.find((address) => waitsFor(scene, reader, address)) ?? best[0];
  if (resource === undefined) return undefined;
  const isSameDirectory = best === told || commandsOf(scene, resource).some((text) => text.includes(file));
  return { resource, path: [], isCertain: best.length === 1 && best !== mentioning && isSameDirectory };
}

const waitsFor = ({ configuration }: Scene, reader: Address | null, address: Address): boolean =>
  reader !== null && (configuration.declaration(reader)?.dependsOn.includes(blockOf(address)) ?? false);

/** A build script names no file, so the only provisioner that the reader waits for is taken to have written it. */
export function builderOf(scene: Scene, reader: Address | null): Writer | undefined {
  const [resource, ...others] = possibleIn(scene).filter(
    (address) => waitsFor(scene, reader, address) && commandsOf(scene, address).length > 0,
  );
  return resource !== undefined && others.length === 0 ? { resource, path: [], isCertain: false } : undefined;
}
