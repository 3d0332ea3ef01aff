import { type Address, typeOf } from '../model/address.ts';
import { embeddedJson } from '../model/json.ts';
import type { Step } from '../model/path.ts';
import { isPrimitive, NULL, type Value } from '../model/value.ts';
import { ARGUMENT, findNamed, findPatterns, HOME, PATTERNS } from './patterns.ts';
import { search } from './search.ts';
import { type Secret, Secrets } from './secrets.ts';
import { looksRandom, MARKED, type Sign, signWithin } from './signs.ts';

/** Attributes by which others refer to a resource. */
const IDENTIFIER =
  /(?:^|_)(?:arn|id|name|etag|hash|md5|sha\d*|base64sha\d+|digest|fingerprint|version|revision|self_link|endpoint|address)$/;
const DIGEST = /^[\da-f]{32,128}$/;
/** The lines of a key or a certificate, which logs print apart. */
const ENCODED_LINE = /^[A-Za-z\d+/=]{32,}$/gm;
/** How much text before a secret must agree for another version of the value to have one there too. */
const CONTEXT = 12;

const shownBy = (value: Value): Value => (value.kind === 'unrecorded' && value.shown) || value;

const NO_STEPS: Step[] = [];
const stepsOf = (value: Value): Iterable<Step> =>
  value.kind === 'object' ? Object.keys(value.members) : value.kind === 'sequence' ? value.items.keys() : NO_STEPS;

function partOf(written: Value, step: Step): Value | undefined {
  const value = shownBy(written);
  if (value.kind === 'object') return Object.hasOwn(value.members, step) ? value.members[step] : undefined;
  return value.kind === 'sequence' && typeof step === 'number' ? value.items[step] : undefined;
}

/** Whether `second` has nothing that `first` lacks, marks included. Most versions of most instances are the same. */
function repeats(second: Value, first: Value | undefined): boolean {
  if (second === first) return true;
  if (second.kind !== first?.kind || (second.sensitive && !first.sensitive)) return false;
  if (isPrimitive(second)) return isPrimitive(first) && second.value === first.value;
  if (second.kind === 'unrecorded') return !second.shown;
  for (const step of stepsOf(second)) if (!repeats(partOf(second, step) ?? NULL, partOf(first, step))) return false;
  return true;
}

const distinct = (versions: Value[]): Value[] =>
  versions.length < 2
    ? versions
    : versions.filter((version, i) => !versions.some((earlier, j) => j < i && repeats(version, earlier)));

/** Gathers secrets from values and texts. */
export class Collector {
  readonly secrets = new Secrets();
  /** Of attributes, blocks and providers. */
  readonly names = new Set<string>();
  /** All that looks like a hash. */
  readonly digests = new Set<string>();
  readonly #texts = new Set<string>();
  readonly #identifiers = new Set<string>();
  /** Secrets, unless they turn out to be copies of identifiers. */
  readonly #doubtful = new Map<string, { secret: Secret; names: Set<string> }>();
  /** The texts that one position has held, where they differ. */
  readonly #changes: { name: string; texts: string[] }[] = [];
  #held = new Set<string>();

  text(text: string): void {
    this.#texts.add(text);
  }

  /** Takes all versions of an instance together: what one marks is a secret in the others too. */
  instance(address: Address, all: Value[]): void {
    this.#held = new Set();
    const versions = distinct(all);
    this.#visit(versions, '', undefined, address);
    // The id of a random string is the string.
    const isRandom = typeOf(address).startsWith('random_');
    for (const version of versions) {
      for (const [name, member] of version.kind === 'object' ? Object.entries(version.members) : []) {
        this.names.add(name);
        if (member.kind !== 'string' || isRandom || !IDENTIFIER.test(name) || this.#held.has(member.value)) continue;
        this.#identifiers.add(member.value);
      }
    }
  }

  /** A variable, an output or a setting. */
  named(name: string, versions: Value[], sign?: Sign, owner?: Address): void {
    this.#visit(versions, name, sign, owner);
  }

  #visit(all: Value[], name: string, above?: Sign, owner?: Address): void {
    const versions = distinct(all);
    const sign = !above?.firm && versions.some((version) => version.sensitive) ? MARKED : above;
    const texts: string[] = [];
    versions.forEach((written, position) => {
      const version = shownBy(written);
      if (version.kind === 'string' || (version.kind === 'number' && sign)) {
        texts.push(version.value);
        this.#texts.add(version.value);
        if (DIGEST.test(version.value)) this.digests.add(version.value);
        if (sign?.holds(version.value)) this.add(version.value, name, sign);
      }
      for (const step of stepsOf(version)) {
        const parts = versions.map((other) => partOf(other, step));
        // The first version that has this part visits it for all.
        if (parts.findIndex(Boolean) < position) continue;
        const inner = signWithin(version, step, sign, owner);
        this.#visit(
          parts.filter((part) => part !== undefined),
          typeof step === 'string' ? step : name,
          inner,
        );
      }
    });
    if (texts.length > 1) this.#changes.push({ name, texts });
  }

  add(text: string, name: string, sign: Sign): void {
    const secret = { text, reason: sign.reason };
    this.#held.add(text);
    for (const [line] of text.includes('\n') ? text.matchAll(ENCODED_LINE) : [])
      this.secrets.add({ ...secret, text: line });
    if (sign.firm) this.secrets.add(secret, name);
    else this.#doubtful.set(text, { secret, names: (this.#doubtful.get(text)?.names ?? new Set<string>()).add(name) });
    const inside = embeddedJson({ kind: 'string', value: text });
    if (inside)
      this.#visit([inside], name, sign.firm ? { ...sign, firm: false } : { ...sign, holds: looksRandom, total: false });
  }

  /** Draws the conclusions that need all that has been gathered so far. */
  settle(): void {
    const find = (text: string) => [...findPatterns(text, PATTERNS), ...findNamed(text)];
    // The quote ends whatever a pattern has begun, so that none reaches from one text into the next.
    for (const { secret } of search([...this.#texts].join('\n"\n'), find)) {
      // Elsewhere, a user's name or a plain argument is an ordinary word.
      if (secret.reason !== HOME && (secret.reason !== ARGUMENT || looksRandom(secret.text))) this.secrets.add(secret);
    }
    this.#texts.clear();
    this.#admit();
    for (const { name, texts } of this.#changes.splice(0)) this.#addReplaced(name, texts);
    this.#admit();
  }

  #admit(): void {
    for (const [text, { secret, names }] of this.#doubtful) {
      if (this.#identifiers.has(text) || /^arn:\S+$/.test(text)) continue;
      for (const name of names) this.secrets.add(secret, name);
    }
    this.#doubtful.clear();
  }

  /** What stands where another version has a secret is one too: the password before it was rotated. */
  #addReplaced(name: string, texts: string[]): void {
    for (const text of texts) {
      for (const { start, end } of this.secrets.find(text)) {
        const before = text.slice(Math.max(0, start - CONTEXT), start);
        for (const other of texts) {
          const from = other.indexOf(before) + before.length;
          const to = end === text.length ? other.length : other.indexOf(text.charAt(end), from);
          if (other === text || !other.includes(before) || other.includes(text.slice(start, end)) || to <= from)
            continue;
          const replaced = other.slice(from, to);
          const isWhole = start === 0 && end === text.length;
          if (isWhole || !/\s/.test(replaced))
            this.add(replaced, name, { ...MARKED, reason: 'in the place of a secret' });
        }
      }
    }
  }
}
