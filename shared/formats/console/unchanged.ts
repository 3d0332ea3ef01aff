import { object, UNRECORDED, type Value } from '../../model/value.ts';

/** For a value whose other side is missing or cut off, so that what it leaves out cannot be called unchanged. */
export function withoutUnchanged(value: Value): Value {
  switch (value.kind) {
    case 'object': {
      const members = Object.entries(value.members).map(([key, member]) => [key, withoutUnchanged(member)] as const);
      return { ...value, ...object(members, value.rest && UNRECORDED) };
    }
    case 'sequence':
      return { ...value, items: value.items.map(withoutUnchanged) };
    case 'unrecorded':
      return {
        ...UNRECORDED,
        ...(value.sensitive && { sensitive: true }),
        ...(value.shown && { shown: withoutUnchanged(value.shown) }),
      };
    default:
      return value;
  }
}
