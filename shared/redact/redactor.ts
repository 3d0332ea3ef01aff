import type { Address } from '../model/address.ts';
import type { Contrast } from '../model/finding.ts';
import type { Path, Step } from '../model/path.ts';
import { formatValue, isPrimitive, markSensitive, NULL, object, string, type Value } from '../model/value.ts';
import type { Masked, MaskOptions } from './mask.ts';
import { PLACEHOLDER, placeholderOf } from './placeholder.ts';
import { merge, search } from './search.ts';
import type { Secret, Span } from './secrets.ts';
import { MARKED, type Sign, signWithin } from './signs.ts';

/** What counts as a secret. */
export interface Rules {
  find(text: string): Span[];
  /** The secret that a whole value is, given the name and the sign of its position. */
  whole(text: string, name: string, sign?: Sign): Secret | undefined;
  /** Whether this is the name of a block, an attribute or a provider, and so no secret where it stands alone. */
  isName(text: string): boolean;
}

/** Fields of the model that hold one of our own words. Every other string is masked, so a new field cannot leak. */
const OWN_WORDS = new Set(
  'kind cause confidence stage stages action progress outcome format tone blame look level role'.split(' '),
);
const VALUE_KINDS = new Set<unknown>([
  'null',
  'bool',
  'number',
  'string',
  'sequence',
  'object',
  'unknown',
  'unrecorded',
]);
const PLACEHOLDERS = new RegExp(PLACEHOLDER, 'g');

/** Names, expressions and log lines repeat, so answers are kept for a while. */
const RECENT = { length: 2000, count: 20_000 };

/** Where a value stands. */
interface Position {
  name: string;
  sign?: Sign;
  /** Set while the value is a whole instance. */
  owner?: Address;
}

function stepInto(parent: Value, step: Step, { name, sign, owner }: Position): Position {
  return { name: typeof step === 'string' ? step : name, sign: signWithin(parent, step, sign, owner) };
}

const isContrast = (data: object): data is Contrast => 'path' in data && 'from' in data && 'to' in data;
const looksSame = ({ from, to }: Contrast): boolean => formatValue(from.value) === formatValue(to.value);

/** Replaces secrets by placeholders in texts, values and any part of the model. */
export class Redactor {
  readonly #used = new Map<string, Masked>();
  readonly #recent = new Map<string, string>();
  readonly #except: Set<string>;
  readonly #rules: Rules;
  readonly #key: Uint8Array;
  #last?: { value: Value; at: Position; masked: Value };

  constructor(rules: Rules, { key, except }: MaskOptions) {
    this.#rules = rules;
    this.#key = key;
    this.#except = new Set(except);
  }

  masked(): Masked[] {
    return [...this.#used.values()];
  }

  #isExcepted({ text }: Secret): boolean {
    return this.#except.size > 0 && this.#except.has(placeholderOf(this.#key, text));
  }

  #hide({ text, reason }: Secret): string {
    const masked = this.#used.get(text) ?? { placeholder: placeholderOf(this.#key, text), reason };
    this.#used.set(text, masked);
    return masked.placeholder;
  }

  text(text: string): string {
    if (text.length > RECENT.length) return this.#replaced(text);
    if (this.#recent.size > RECENT.count) this.#recent.clear();
    const masked = this.#recent.get(text) ?? this.#replaced(text);
    this.#recent.set(text, masked);
    return masked;
  }

  #replaced(text: string): string {
    const found = search(text, this.#rules.find);
    if (found.length === 0) return text;
    const taken = new Set<number>();
    for (const { 0: placeholder, index } of text.matchAll(PLACEHOLDERS)) {
      for (let i = 0; i < placeholder.length; i++) taken.add(index + i);
    }
    const wanted = found.filter(
      ({ start, end, secret }) => !(taken.has(start) && taken.has(end - 1)) && !this.#isExcepted(secret),
    );
    let [result, from] = ['', 0];
    for (const { start, end, secret } of merge(text, wanted)) {
      if (this.#isExcepted(secret)) continue;
      result += text.slice(from, start) + this.#hide(secret) + text.slice(start, end).replace(/[^\n]+/g, '');
      from = end;
    }
    return result + text.slice(from);
  }

  #name(text: string): string {
    return this.#rules.isName(text) ? text : this.text(text);
  }

  #value(value: Value, at: Position): Value {
    const position = value.sensitive ? { ...at, sign: MARKED } : at;
    if (isPrimitive(value)) {
      const text = String(value.value);
      const secret = this.#rules.whole(text, position.name, position.sign);
      const masked = secret && !this.#isExcepted(secret) ? this.#hide(secret) : this.text(text);
      return masked === text ? value : markSensitive(string(masked));
    }
    const inner = (step: Step, part: Value) => this.#value(part, stepInto(value, step, position));
    switch (value.kind) {
      // Most values hold no secret, and are passed on as they are.
      case 'sequence': {
        const items = value.items.map((item, index) => inner(index, item));
        return items.every((item, index) => item === value.items[index]) ? value : { ...value, items };
      }
      case 'object': {
        const members = Object.entries(value.members).map(
          ([key, part]) => [this.#name(key), inner(key, part)] as const,
        );
        return members.every(([key, part]) => part === value.members[key])
          ? value
          : { ...value, members: object(members).members };
      }
      case 'unrecorded':
        return value.shown ? { ...value, shown: this.#value(value.shown, position) } : value;
      default:
        return value;
    }
  }

  /** The stages of an instance that does not change are one value, which is masked once. */
  #top(value: Value, at: Position): Value {
    if (this.#last?.value !== value || this.#last.at !== at) this.#last = { value, at, masked: this.#value(value, at) };
    return this.#last.masked;
  }

  /** A copy of any plain data of the model. */
  model<T>(data: T): T {
    return this.#part(data, '', { name: '' }) as T;
  }

  #part(data: unknown, field: string, at: Position): unknown {
    if (typeof data === 'string') return OWN_WORDS.has(field) && /^[a-z-]+$/.test(data) ? data : this.#name(data);
    if (typeof data !== 'object' || data === null) return data;
    if (Array.isArray(data)) return data.map((item) => this.#part(item, field, at));
    if ('kind' in data && VALUE_KINDS.has(data.kind)) return this.#top(data as Value, at);
    const position = positionOf(data) ?? at;
    const masked: Record<string, unknown> = { ...data };
    for (const key in masked) masked[key] = this.#part(masked[key], key, position);
    return isContrast(data) && isContrast(masked) && looksSame(masked) && !looksSame(data)
      ? this.#apart(masked, data)
      : masked;
  }

  /** Two spellings of one secret get one placeholder, yet the spelling may be the very fault. */
  #apart(masked: Contrast, original: Contrast): Contrast {
    const side = ({ stage, value }: Contrast['from']) => ({
      stage,
      value: markSensitive(string(this.#hide({ text: formatValue(value), reason: 'differs only within a secret' }))),
    });
    return { ...masked, from: side(original.from), to: side(original.to) };
  }
}

/** Where the values inside a resource, a contrast or an output stand. */
function positionOf(data: {
  address?: Address;
  resource?: Address | null;
  path?: Path | string;
  name?: string;
}): Position | undefined {
  const path = Array.isArray(data.path) ? data.path : data.name ? [data.name] : undefined;
  const start = { name: '', owner: data.address ?? data.resource ?? undefined };
  if (path) return path.reduce<Position>((position, step) => stepInto(NULL, step, position), start);
  return data.address ? start : undefined;
}
