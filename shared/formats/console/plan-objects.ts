import { groupBy } from '../../model/collections.ts';
import {
  NULL,
  object,
  sequence,
  UNCHANGED,
  UNKNOWN,
  UNRECORDED,
  type Sequence,
  type Value,
} from '../../model/value.ts';

/** A side is absent for what is added or removed. */
export interface Sides {
  before?: Value;
  after?: Value;
}

export interface Member extends Sides {
  name: string;
  /** An attribute is always there, if only as null. A map's key need not be. */
  form: 'attribute' | 'key' | 'block';
  /** The label of a keyed block. */
  key?: string;
}

/** What the text leaves out of an object: hidden as unchanged, or cut from the paste. */
interface Omissions {
  attributes: boolean;
  blocks: boolean;
  unread: boolean;
}

/** Older releases print an unknown number of blocks as one block with nothing known in it. */
function isPlaceholder({ items: [only, another] }: Sequence): boolean {
  const members = only?.kind === 'object' && !another ? Object.values(only.members) : [];
  const isOpen = (value: Value) =>
    value.kind === 'unknown' ||
    (value.kind === 'sequence' && value.partial === true && value.items.length === 1 && isPlaceholder(value));
  return members.length > 1 && members.every(isOpen);
}

/** For a block that becomes unknown, OpenTofu adds the attributes of the resource in place of showing its own. */
const isMisprinted = ({ before, after }: Member): boolean =>
  after?.kind === 'unknown' &&
  before?.kind === 'object' &&
  Object.values(before.members).every(({ kind }) => kind === 'null');

function blocksOf(blocks: Member[], side: keyof Sides, { blocks: hidden, unread }: Omissions): Value {
  const present = blocks.flatMap(({ key = '', [side]: value }) => (value ? [[key, value] as const] : []));
  if (present.some(([, value]) => value.kind === 'unknown') && blocks[0]?.key === undefined) return UNKNOWN;
  if (side === 'before' && blocks.some(isMisprinted)) return UNRECORDED;
  if (blocks[0]?.key !== undefined) return object(present, unread ? UNRECORDED : hidden ? UNCHANGED : undefined);
  const items = sequence(present.map(([, value]) => value));
  return hidden || unread || isPlaceholder(items) ? { ...items, partial: true } : items;
}

/** Puts the members that a plan shows together as the object before and after. */
export function objectOf(members: Member[], omitted: Omissions): Required<Sides> {
  const rest = omitted.unread ? UNRECORDED : omitted.attributes || omitted.blocks ? UNCHANGED : undefined;
  const named = groupBy(members, ({ name }) => name);
  const build = (side: keyof Sides): Value =>
    object(
      [...named].flatMap(([name, same]): [string, Value][] => {
        if (same[0]?.form === 'block') return [[name, blocksOf(same, side, omitted)]];
        const value = same.find((member) => member[side])?.[side];
        // Left out beside a `rest`, a removed key would read as unchanged.
        return value || same[0]?.form === 'attribute' || rest ? [[name, value ?? NULL]] : [];
      }),
      rest,
    );
  return { before: build('before'), after: build('after') };
}
