// The types that an analysis is made of, each taken apart until a policy can judge it.
import { formatAddress, parseAddress, type Address, type InstanceKey, type ModuleStep } from '../../model/address.ts';
import { memoize } from '../../model/collections.ts';
import { DEEDS, type Command } from '../../model/command.ts';
import type { Path, Step } from '../../model/path.ts';
import type { Place } from '../../model/place.ts';
import { META, NAMED, type Hop, type Ref } from '../../model/ref.ts';
import type { Code, File, Foreign, Id, Name, Ordinal, Time, Url, Version } from '../../model/strings.ts';
import type { Piece, Text } from '../../model/text.ts';
import { isPublicHost, type Provider } from '../../model/tool.ts';
import type { Value } from '../../model/value.ts';
import type { Policy, Position } from '../policy.ts';
import { amount, checked, each, fields, matching, oneOf, optional, type Shape } from './shape.ts';

const string =
  <T extends string>(through: (text: T) => T = (text) => text): Shape<T> =>
  (data) =>
    through(checked(data, typeof data === 'string'));

/** A version or a time is read from the user's files, so only what has its form passes for one. */
const VERSION = /^\d+(\.\d+){0,3}(-(alpha|beta|rc|dev)[\d.]*)?$/;
const TIME = /^[\dTZ:.+/ -]+$/;

export type Vocabulary = ReturnType<typeof vocabulary>;

export function vocabulary(policy: Policy) {
  const name = string<Name>(policy.name);
  const foreign = string<Foreign>(policy.foreign);
  const inForm = <T extends string>(form: RegExp) =>
    string<T>((text) => (form.test(text) ? text : (policy.foreign(text) as T)));
  const version = inForm<Version>(VERSION);
  const time = inForm<Time>(TIME);
  const url = matching<Url>(/^https:\/\/github\.com\/[\w./#-]+$/);
  const file = string<File>(policy.file);
  const codeIn = (within?: File) => string<Code>((text) => policy.code(text, within));
  const code = codeIn();

  const key = optional<InstanceKey>((data) => (typeof data === 'number' ? data : string(policy.key)(data)));
  const step: Shape<ModuleStep> = (data) => ({ name: name(data?.name), key: key(data.key) });
  const address = string<Address>(
    memoize((text) => {
      const parts = parseAddress(text);
      if (!parts) return policy.foreign(text as string) as string;
      const type = parts.type === 'module' ? parts.type : name(parts.type);
      return formatAddress({ ...parts, ...step(parts), module: parts.module.map(step), type });
    }),
  );

  const steps = each<Step>((data) => checked(data, typeof data === 'string' || typeof data === 'number'));
  const pathIn =
    (resource?: Address | null): Shape<Path> =>
    (data) =>
      policy.path(steps(data), resource);
  const path = pathIn();
  const place = fields<Place>({ file, line: optional(amount) });
  const ref: Shape<Ref> = (data) => ({ resource: address(data?.resource), path: pathIn(data.resource)(data.path) });

  const providerWith = (owner: Shape<string>) =>
    fields<Provider>({ name, namespace: optional(owner), host: optional(owner), version: optional(version) });
  // A private registry and its namespaces are named after their owner.
  const [publicProvider, privateProvider] = [providerWith(name), providerWith(string(policy.key))];
  const provider: Shape<Provider> = (data) => (isPublicHost(data?.host) ? publicProvider : privateProvider)(data);

  type HopOf<Is> = Extract<Hop, { is: Is }>;
  const written = { place: optional(place), expression: optional(code) };
  const attributeHop = fields<HopOf<'attribute'>>({ ...written, is: oneOf(['attribute']), ref });
  const metaHop = fields<HopOf<'meta'>>({ ...written, is: oneOf(['meta']), block: address, name: oneOf(META) });
  const namedHop = fields<Exclude<Hop, HopOf<'attribute' | 'meta'>>>({
    ...written,
    is: oneOf(NAMED),
    module: each(step),
    name,
  });
  const hop: Shape<Hop> = (data) =>
    data?.is === 'attribute' ? attributeHop(data) : data?.is === 'meta' ? metaHop(data) : namedHop(data);

  const valueAt =
    (at: Position): Shape<Value> =>
    (value) =>
      policy.value(value, at);

  function piece(data: Piece): Piece {
    checked(data, typeof data === 'object' && data !== null);
    if ('own' in data) return { own: string()(data.own) };
    if ('name' in data) return { name: name(data.name) };
    if ('ref' in data) return { ref: ref(data.ref) };
    if ('path' in data) return { path: path(data.path) };
    if ('hop' in data) return { hop: hop(data.hop) };
    if ('place' in data) return { place: place(data.place) };
    if ('provider' in data) return { provider: provider(data.provider) };
    if ('command' in data) return { command: command(data.command) };
    if ('url' in data) return { url: url(data.url) };
    if ('time' in data) return { time: time(data.time) };
    if ('version' in data) return { version: version(data.version) };
    return 'value' in data ? { value: policy.value(data.value, { path: [] }) } : { foreign: foreign(data.foreign) };
  }
  const text: Shape<Text> = each(piece);
  const command = fields<Command>({ does: oneOf(DEEDS), words: each(text) });

  return {
    ...{ name, foreign, version, url, file, code, address, path, place, ref, provider, hop, valueAt, command },
    codeIn,
    pathIn,
    sentence: text,
    id: string<Id>(policy.id),
    time,
    ordinal: matching<Ordinal>(/^\d+$/),
  };
}
