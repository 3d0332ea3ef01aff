import type { Address } from '../model/address.ts';
import type { Masked } from '../model/analysis.ts';
import { memoize } from '../model/collections.ts';
import type { Contrast } from '../model/finding.ts';
import type { Step } from '../model/path.ts';
import { formatValue, isPrimitive, markSensitive, NULL, object, string, type Value } from '../model/value.ts';
import type { MaskOptions } from './mask.ts';
import { PLACEHOLDER, placeholderOf } from './placeholder.ts';
import type { Policy, Position } from './policy.ts';
import { merge, search } from './secrets/search.ts';
import type { Secret, Span } from './secrets/secrets.ts';
import { MARKED, signWithin, type Sign } from './secrets/signs.ts';

/** What counts as a secret. */
export interface Rules {
  find(text: string): Span[];
  /** The secret that a whole value is, given the name and the sign of its position. */
  whole(text: string, name: string, sign?: Sign): Secret | undefined;
  /** Whether this is the name of a block, an attribute or a provider, and so no secret where it stands alone. */
  isName(text: string): boolean;
  /** What the user chose to mask, which alone is looked for in a name. */
  findChosen(text: string): Span[];
}

const PLACEHOLDERS = new RegExp(PLACEHOLDER, 'g');
const IS_PLACEHOLDER = new RegExp(`^${PLACEHOLDER}$`);
/** A name with more digits than this may hold an account id. */
export const PLAIN_NAME = /^[A-Za-z_/-]+\d{0,3}[A-Za-z_-]*$/;

/** Names, expressions and log lines repeat, so answers are kept for a while. */
const RECENT = { length: 2000, count: 20_000 };

/** What surrounds a value. */
interface Setting {
  name: string;
  sign?: Sign;
  /** Set while the value is a whole instance. */
  owner?: Address;
}

function stepInto(parent: Value, step: Step, { name, sign, owner }: Setting): Setting {
  return { name: typeof step === 'string' ? step : name, sign: signWithin(parent, step, sign, owner) };
}

const looksSame = ({ from, to }: Contrast): boolean => formatValue(from.value) === formatValue(to.value);

/** Replaces secrets by placeholders. */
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

  masked(further: Secret[] = []): Masked[] {
    for (const secret of further) this.#hide(secret);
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

  /** A password such as `postgres` must not tear up `aws_db_instance.postgres`, which would also give it away. */
  #name(text: string): string {
    return PLAIN_NAME.test(text) && this.#rules.findChosen(text).length === 0 ? text : this.text(text);
  }

  #step(text: string): string {
    return this.#rules.isName(text) ? text : this.text(text);
  }

  #value(value: Value, at: Setting): Value {
    const position = value.sensitive ? { ...at, sign: MARKED } : at;
    if (isPrimitive(value)) {
      const text = String(value.value);
      const secret = this.#rules.whole(text, position.name, position.sign);
      const masked =
        secret && !this.#isExcepted(secret) && !IS_PLACEHOLDER.test(text) ? this.#hide(secret) : this.text(text);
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
          ([key, part]) => [this.#step(key), inner(key, part)] as const,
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
    if (this.#last?.value !== value || this.#last.at !== at) {
      const start: Setting = { name: '', owner: at.resource ?? undefined };
      const setting = at.path.reduce((outer, step) => stepInto(NULL, step, outer), start);
      this.#last = { value, at, masked: this.#value(value, setting) };
    }
    return this.#last.masked;
  }

  readonly policy: Policy = {
    name: memoize((name) => this.#name(name)),
    key: (key) => this.text(key),
    path: (path) => path.map((step) => (typeof step === 'string' ? this.#step(step) : step)),
    file: (file) => this.text(file),
    code: (code) => this.text(code),
    foreign: (text) => this.text(text),
    note: (text) => this.text(text),
    id: (id) => id,
    value: (value, at) => this.#top(value, at),
    contrast: (masked, original) =>
      looksSame(masked) && !looksSame(original) ? this.#apart(masked, original) : masked,
  };

  /** Two spellings of one secret get one placeholder, yet the spelling may be the very fault. */
  #apart(masked: Contrast, original: Contrast): Contrast {
    const side = ({ stage, value }: Contrast['from']) => ({
      stage,
      value: markSensitive(string(this.#hide({ text: formatValue(value), reason: 'differs only within a secret' }))),
    });
    return { ...masked, from: side(original.from), to: side(original.to) };
  }
}
