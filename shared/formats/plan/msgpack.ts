// Values in a binary plan. The provider's schema is not there, so a number that no float holds exactly stays a string.
import { Decoder, ExtData } from '@msgpack/msgpack';
import { checkDepth, fromJson } from '../../model/json.ts';
import { number, object, sequence, UNKNOWN, type Value } from '../../model/value.ts';
import { withType } from '../values.ts';

/** The library rejects a key named `__proto__`, so that one is read under another name. */
const PROTO = '\0proto';

const text = new TextDecoder();
const decoder = new Decoder({
  useBigInt64: true,
  keyDecoder: {
    canBeCached: (length) => length === '__proto__'.length,
    decode: (bytes, start, length) => text.decode(bytes.subarray(start, start + length)).replace('__proto__', PROTO),
  },
});

export const fromMsgpack = (bytes: Uint8Array): Value => convert(decoder.decode(bytes), 0);

function convert(data: unknown, depth: number): Value {
  if (typeof data === 'bigint') return number(data);
  if (typeof data !== 'object' || data === null) return fromJson(data);
  if (data instanceof ExtData) return UNKNOWN;
  checkDepth(depth);
  if (!Array.isArray(data)) {
    return object(
      Object.entries(data).map(([key, part]) => [key === PROTO ? '__proto__' : key, convert(part, depth + 1)]),
    );
  }
  // A value of dynamic type follows its type, the only thing that is ever sent as binary.
  if (data[0] instanceof Uint8Array) return withType(convert(data[1], depth + 1), JSON.parse(text.decode(data[0])));
  return sequence(data.map((item) => convert(item, depth + 1)));
}
