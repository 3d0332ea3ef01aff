// Whether an object that a plan creates is one that it destroys, judged by content.
import type { Evaluator } from '../../config/evaluator.ts';
import { isData, type Address } from '../../model/address.ts';
import { embeddedJson } from '../../model/json.ts';
import { lastName, type Path } from '../../model/path.ts';
import type { Instance } from '../../model/run.ts';
import {
  child,
  children,
  hasUnknown,
  isPrimitive,
  isUnshown,
  leaves,
  NULL,
  object,
  type Value,
} from '../../model/value.ts';
import { isBlank, textsOf } from '../../values/compare.ts';
import { differences, type Difference } from '../../values/differences.ts';
import { countWord } from '../origins/footprint.ts';
import type { Scene } from '../scene.ts';
import { valueIn } from './upstream.ts';

/** Arguments that say which object is meant, with most providers. */
const NAMING = /(?:^|_)(?:name|identifier|filename|bucket|path|cidr_block|prefix|email|url|domain)$|^(?:key|alias)$/;
/** Arguments that say where it lives, or whose it is. */
const PLACING = /(?:^|_)(?:id|arn|role|user|group|namespace|project|zone|region|location|parent|type|engine)$/;
/** What people tell objects apart by. */
const LABELLING = /^(?:Name|description|comment|title)$/;

export interface Likeness {
  /** What the new object is given and the old one does not hold. */
  edits: Difference[];
  /** What both hold, as `traitsOf` spells it. */
  shared: string[];
  /** They have one name. */
  isNamedAlike: boolean;
  /** They have two names, or live in two places. */
  isOther: boolean;
}

/** A name deep inside a block is that of a part, such as a container or a rule. */
const isNaming = (path: Path): boolean =>
  NAMING.test(lastName(path)) && (path.length === 1 || ['metadata', 'input'].includes(String(path[0])));
export const isNameOrLabel = (path: Path): boolean => LABELLING.test(lastName(path)) || NAMING.test(lastName(path));

function traitsIn(value: Value, at: Path): [Path, string][] {
  return leaves(value, at).flatMap(([path, leaf]): [Path, string][] => {
    const inner = embeddedJson(leaf) ?? (leaf.kind === 'unrecorded' ? leaf.shown : undefined);
    if (inner) return traitsIn(inner, path);
    if (!isPrimitive(leaf) || isBlank(leaf)) return [];
    return [[path, `${path.filter((step) => typeof step === 'string').join('.')}=${String(leaf.value).trim()}`]];
  });
}

/** What a value says, one text for each leaf, whatever the order of its items. */
export const traitsOf = (value: Value): string[] => traitsIn(value, []).map(([, trait]) => trait);

/** What an instance is given by its plan. */
export interface Content {
  value: Value;
  /** The arguments that are written out; undefined without the configuration. */
  written?: Set<string>;
  /** The arguments that read another resource. */
  linking: Set<string>;
  /** It reads an object that is new, so that no old one can have held the same. */
  readsNew: boolean;
}

/** `evaluator` reads the old objects, and so tells what the plan leaves unknown. */
export function contentOf(scene: Scene, instance: Instance, evaluator: Evaluator, isNew: (source: Address) => boolean) {
  const names = scene.configuration.declaration(instance.address)?.arguments.keys();
  const content: Content = { value: NULL, written: names && new Set(names), linking: new Set(), readsNew: false };
  const members = children(valueIn(instance, 'planned')).map(([step, planned]): [string, Value] => {
    const name = String(step);
    const traced = evaluator.argument(instance.address, name);
    const sources = traced?.sources().filter(({ guard, resource }) => !guard && !isData(resource)) ?? [];
    if (sources.length > 0) content.linking.add(name);
    content.readsNew ||= sources.some(({ resource }) => isNew(resource));
    return [name, traced && hasUnknown(planned) ? traced.value : planned];
  });
  return { ...content, value: object(members) };
}

/** Text marks all of a new object as changed, so only what it shows can differ. */
function editsBetween(before: Value, after: Value, at: Path): Difference[] {
  return differences(before, after, 'json', at).filter((part) => {
    if (part.after.kind === 'unknown' || isUnshown(part.after) || isUnshown(part.before)) return false;
    return String(traitsOf(part.before).sort()) !== String(traitsOf(part.after).sort());
  });
}

export function likenessOf(old: Value, { value, written, linking, readsNew }: Content): Likeness {
  const names = new Set([...children(value), ...children(old)].map(([name]) => String(name)));
  const held = new Set(traitsOf(old));
  const given = [...names].filter((name) => written?.has(name) ?? true);
  // A provider fills in what is not written, so there only a blank or a default can be compared.
  const edits = given.flatMap((name) =>
    editsBetween(child(old, name) ?? NULL, child(value, name) ?? NULL, [name]).filter(
      ({ path, after }) => !isBlank(after) || (written && path.length <= 2),
    ),
  );
  const dropped = [...names]
    .filter((name) => written && !written.has(name) && !name.endsWith('_all'))
    .flatMap((name) => editsBetween(child(old, name) ?? NULL, child(value, name) ?? NULL, [name]));
  const shared = given
    .flatMap((name) => traitsIn(child(value, name) ?? NULL, [name]))
    .filter(([, one]) => held.has(one));
  const id = textsOf(child(old, 'id') ?? NULL).join();
  const tellsApart = ({ path, before }: Difference) =>
    (before.kind === 'string' && before.value !== '' && countWord(id, before.value) > 0) ||
    isNaming(path) ||
    (path.length === 1 && PLACING.test(lastName(path)) && !/.+_type$/.test(lastName(path))) ||
    (path[0] === 'metadata' && PLACING.test(lastName(path))) ||
    linking.has(String(path[0]));
  return {
    edits: [...edits, ...dropped],
    shared: shared.map(([, trait]) => trait),
    isNamedAlike: shared.some(([path]) => isNaming(path)),
    isOther: readsNew || [...edits, ...dropped].some(tellsApart),
  };
}
