import { base64Spellings, unescaped, unwrapped } from './escapes.ts';

export interface Secret {
  text: string;
  reason: string;
}

/** Where a secret stands in a text. */
export interface Span {
  start: number;
  end: number;
  secret: Secret;
}

/** Shorter values turn up by chance, so they are masked only under the name that they were found with. */
const SHORTEST = 8;
/** How many first characters of a spelling the search looks up at every position. */
const WINDOW = 8;
const FILTER_BITS = 18;
/** Each step shifts the oldest of the window's characters out of the 32 bits. */
const roll = (hash: number, code: number): number => (hash << (32 / WINDOW)) ^ code;
const slotOf = (hash: number): number => Math.imul(hash, 0x9e3779b1) >>> (32 - FILTER_BITS);

/** How far a short secret may stand from its name: far enough for a variable's default. */
const REACH = 200;
const LITERAL = /"([^"\n]*)"|[=:>][ \t]*([^\s"&,;<(){}]+)/g;

export const escapeRegExp = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

/** The secrets known by value. One pass over a text finds them all, however many there are. */
export class Secrets {
  readonly #exact = new Map<string, Secret>();
  readonly #spellings = new Map<string, Secret>();
  /** The spellings that begin with each window, by their length. */
  readonly #byWindow = new Map<string, Map<number, string[]>>();
  readonly #filter = new Uint8Array(1 << FILTER_BITS);
  readonly #belowWindow = new Map<string, Secret>();
  readonly #shortByName = new Map<string, Map<string, Secret>>();
  #shortNames?: RegExp;

  add(secret: Secret, name?: string): void {
    if (secret.text.trim().length >= SHORTEST) return this.addAnyLength(secret);
    if (!name || !secret.text.trim()) return;
    this.#shortByName.set(name, (this.#shortByName.get(name) ?? new Map()).set(secret.text, secret));
    this.#shortNames = undefined;
  }

  addAnyLength(secret: Secret): void {
    const { text } = secret;
    if (this.#exact.has(text)) return;
    this.#exact.set(text, secret);
    // The search takes escapes off a text, also those that are part of the secret.
    const once = unescaped(text).text;
    const plain = [text, once, unescaped(once).text].flatMap((form) => [form, form.replaceAll(' ', '+')]);
    for (const spelling of new Set([...plain, ...(text.length >= SHORTEST ? base64Spellings(text) : [])])) {
      this.#index(unwrapped(spelling).text, secret);
    }
  }

  #index(spelling: string, secret: Secret): void {
    if (spelling.length < WINDOW) {
      if (spelling) this.#belowWindow.set(spelling, secret);
    } else if (!this.#spellings.has(spelling)) {
      const window = spelling.slice(0, WINDOW);
      this.#spellings.set(spelling, secret);
      const byLength = this.#byWindow.get(window) ?? new Map<number, string[]>();
      if (!byLength.get(spelling.length)?.push(spelling)) byLength.set(spelling.length, [spelling]);
      this.#byWindow.set(window, byLength);
      this.#filter[slotOf(window.split('').reduce((hash, unit) => roll(hash, unit.charCodeAt(0)), 0))] = 1;
    }
  }

  all(): Secret[] {
    return [this.#exact, ...this.#shortByName.values()].flatMap((secrets) => [...secrets.values()]);
  }

  /** The secret that a whole value is, where it stands under this name. */
  get(text: string, name = ''): Secret | undefined {
    return this.#exact.get(text) ?? this.#shortByName.get(name)?.get(text);
  }

  /** Spans may overlap. */
  find(text: string): Span[] {
    const spans = this.#findShort(text);
    const { text: compact, origin } = unwrapped(text);
    const found = (at: number, length: number, secret: Secret) => {
      const [start, end] = [origin(at), origin(at + length - 1) + 1];
      spans.push({ start, end, secret: this.#exact.get(text.slice(start, end)) ?? secret });
    };
    const filter = this.#filter;
    for (let i = 0, hash = 0, cut = -1; i < compact.length; i++) {
      hash = roll(hash, compact.charCodeAt(i));
      if (filter[slotOf(hash)] === 0) continue;
      const at = i + 1 - WINDOW;
      if (cut < i) cut = compact.includes('…', i) ? compact.indexOf('…', i) : Infinity;
      for (const [length, spellings] of this.#byWindow.get(compact.slice(at, i + 1)) ?? []) {
        const written = compact.slice(at, at + length);
        // A long body in a log is cut off, perhaps in the middle of a secret.
        const begun = cut < at + length && compact.slice(at, cut);
        const secret = this.#spellings.get(written);
        const broken =
          begun && !secret && this.#spellings.get(spellings.find((whole) => whole.startsWith(begun)) ?? '');
        if (secret) found(at, written.length, secret);
        else if (broken) found(at, begun.length, broken);
      }
    }
    for (const [spelling, secret] of this.#belowWindow) {
      for (let at = compact.indexOf(spelling); at >= 0; at = compact.indexOf(spelling, at + 1)) {
        found(at, spelling.length, secret);
      }
    }
    return spans;
  }

  #findShort(text: string): Span[] {
    if (this.#shortByName.size === 0 || !/[:={]/.test(text)) return [];
    const names = () => [...this.#shortByName.keys()].map(escapeRegExp).join('|');
    this.#shortNames ??= new RegExp(`(?<![\\w-])(${names()})"?(?=\\s*[:={])`, 'g');
    return [...text.matchAll(this.#shortNames)].flatMap(({ 0: all, 1: name = '', index }) => {
      const from = index + all.length;
      const near = text.slice(from, from + REACH);
      const scope = /^\s*\{/.test(near) ? near : (near.split('\n')[0] ?? '');
      return [...scope.matchAll(LITERAL)].flatMap(({ 0: literal, 1: quoted, 2: bare, index: at }) => {
        const secret = this.#shortByName.get(name)?.get(quoted ?? bare ?? '');
        const end = from + at + literal.length - (quoted === undefined ? 0 : 1);
        return secret ? [{ start: end - secret.text.length, end, secret }] : [];
      });
    });
  }
}
