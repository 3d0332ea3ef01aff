import { PbfReader } from 'pbf';

const [VARINT, BYTES] = [0, 2];
const decoder = new TextDecoder();

/** A protobuf message, read by field number. Nested messages stay bytes until they are asked for. */
export class Message {
  readonly #numbers = new Map<number, number>();
  readonly #bytes = new Map<number, Uint8Array[]>();

  constructor(bytes: Uint8Array = new Uint8Array()) {
    const reader = new PbfReader(bytes);
    reader.readFields((field) => {
      if (reader.type === VARINT) this.#numbers.set(field, reader.readVarint());
      if (reader.type !== BYTES) return;
      const content = reader.readBytes();
      if (!this.#bytes.get(field)?.push(content)) this.#bytes.set(field, [content]);
    }, undefined);
    if (reader.pos !== bytes.length) throw new Error('a message ends early');
  }

  number(field: number): number | undefined {
    return this.#numbers.get(field);
  }

  count(field: number): number {
    return this.#bytes.get(field)?.length ?? 0;
  }

  bytes(field: number): Uint8Array | undefined {
    return this.#bytes.get(field)?.at(-1);
  }

  string(field: number): string | undefined {
    const bytes = this.bytes(field);
    return bytes && decoder.decode(bytes);
  }

  message(field: number): Message {
    return new Message(this.bytes(field));
  }

  messages(field: number, most = Infinity): Message[] {
    return (this.#bytes.get(field) ?? []).slice(0, most).map((bytes) => new Message(bytes));
  }
}
