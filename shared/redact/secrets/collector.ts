import { type Address, typeOf } from '../../model/address.ts';
import { groupBy, memoize } from '../../model/collections.ts';
import { embeddedJson } from '../../model/json.ts';
import type { Step } from '../../model/path.ts';
import { shownBy, type Value } from '../../model/value.ts';
import { accountsIn, findGenerated, findPassphrases } from './looks.ts';
import { ARGUMENT, EXTRA, findNamed, findPatterns, HOME, PATTERNS } from './patterns.ts';
import { search } from './search.ts';
import { type Secret, Secrets } from './secrets.ts';
import { looksRandom, MARKED, type Sign, signWithin } from './signs.ts';
import { distinct, partOf } from './versions.ts';

/** Attributes by which others refer to a resource. */
const IDENTIFIER =
  /(?:^|_)(?:arn|id|name|etag|hash|md5|sha\d*|base64sha\d+|digest|fingerprint|version|revision|self_link|endpoint|address)$/;
const WORDS = /^[a-z_-]+$/;
const DIGEST = /^(?:[\da-f]{32,128}|[A-Za-z\d+/]{22,86}==?)$/;
const SEPARATED = /[:=@%>\s]|projects\/|subscriptions\//;
/** In JSON, a name is found beside a single value. Several, or a label that follows its value, need the structure. */
const SECRET_COLLECTION =
  /(?:key|token|secret|password|credential)s?"\s*:\s*[[{]|",\s*"name"\s*:\s*"\w*(?:key|token|secret|pass)/i;
/** The lines of a key or a certificate, which logs print apart. */
const ENCODED_LINE = /^[A-Za-z\d+/=]{32,}$/gm;
/** How much text before a secret must agree for another version of the value to have one there too. */
const CONTEXT = 12;

/** Gathers secrets from values and texts. */
export class Collector {
  readonly secrets = new Secrets();
  /** Of attributes, blocks and providers. */
  readonly names = new Set<string>();
  /** All that looks like a hash. */
  readonly digests = new Set<string>();
  readonly #texts = new Set<string>();
  readonly #identifiers = new Set<string>();
  /** The values of names and ids at any depth, marked or not. Their look says nothing. */
  readonly #labels = new Set<string>();
  /** Secrets, unless they turn out to be copies of identifiers. */
  readonly #doubtful = new Map<string, { secret: Secret; names: Set<string> }>();
  /** The texts that one position has held, where they differ. */
  readonly #changes: { name: string; texts: string[] }[] = [];
  readonly #isIdentifier = memoize((name: string) => IDENTIFIER.test(name));
  /** The secrets of the instance that is being read. */
  readonly #held = new Set<string>();

  text(text: string): void {
    this.#texts.add(text);
  }

  /** A text that a person wrote: configuration, variables or a template. */
  written(text: string): void {
    this.text(text);
    for (const { secret } of findGenerated(text)) this.#guess(secret);
    for (const secret of accountsIn(text)) this.#guess(secret);
  }

  /** Takes all versions of an instance together: what one marks is a secret in the others too. */
  instance(address: Address, all: Value[]): void {
    this.#held.clear();
    for (const part of [...address.split(/[."]/), ...(address.match(/[A-Za-z]+/g) ?? [])]) this.#identifiers.add(part);
    const versions = distinct(all);
    this.#visit(versions, '', undefined, address);
    // The id of a random string is the string.
    const isRandom = typeOf(address).startsWith('random_');
    for (const version of versions) {
      for (const name in version.kind === 'object' ? version.members : {}) {
        this.names.add(name);
        const member = !isRandom && this.#isIdentifier(name) ? partOf(version, name) : undefined;
        if (member?.kind === 'string' && !this.#held.has(member.value)) this.#identifiers.add(member.value);
      }
    }
  }

  /** A variable, an output or a setting. */
  named(name: string, versions: Value[], sign?: Sign, owner?: Address): void {
    this.#visit(versions, name, sign, owner);
  }

  #visit(versions: Value[], name: string, above?: Sign, owner?: Address): void {
    const sign = !above?.firm && versions.some(({ sensitive }) => sensitive) ? MARKED : above;
    let texts: string[] | undefined;
    for (const written of versions) {
      const version = shownBy(written);
      if (version.kind === 'object') {
        for (const key in version.members)
          this.#enter(versions, written, key, key, signWithin(version, key, sign, owner));
      } else if (version.kind === 'sequence') {
        for (const index of version.items.keys()) this.#enter(versions, written, index, name, sign);
      } else if (version.kind === 'string' || (version.kind === 'number' && sign)) {
        if (versions.length > 1) (texts ??= []).push(version.value);
        this.#texts.add(version.value);
        if (this.#isIdentifier(name)) this.#labels.add(version.value);
        if (sign?.holds(version.value)) this.add(version.value, name, sign);
        const inside = SECRET_COLLECTION.test(version.value) && embeddedJson(version);
        if (inside) this.#visit([inside], name);
      }
    }
    if (texts && texts.length > 1) this.#changes.push({ name, texts });
  }

  /** The first version that has a part visits it for all. */
  #enter(versions: Value[], version: Value, step: Step, name: string, sign?: Sign): void {
    const parts: Value[] = [];
    for (const other of versions) {
      const part = partOf(other, step);
      if (part && parts.length === 0 && other !== version) return;
      if (part) parts.push(part);
    }
    this.#visit(distinct(parts), name, sign);
  }

  add(text: string, name: string, sign: Sign): void {
    const secret = { text, reason: sign.reason };
    this.#held.add(text);
    for (const [line] of text.includes('\n') ? text.matchAll(ENCODED_LINE) : [])
      this.secrets.add({ ...secret, text: line });
    // A mark covers a whole map, and so its plain words too. Terraform prints those that are instance keys.
    if (sign.firm && !(sign.total && WORDS.test(text))) this.secrets.add(secret, name);
    else this.#suspect(secret, name);
    const inside = embeddedJson({ kind: 'string', value: text });
    if (inside)
      this.#visit([inside], name, sign.firm ? { ...sign, firm: false } : { ...sign, holds: looksRandom, total: false });
  }

  #guess(secret: Secret): void {
    if (!this.#labels.has(secret.text)) this.#suspect(secret, '');
  }

  #suspect(secret: Secret, name: string): void {
    const known = this.#doubtful.get(secret.text) ?? { secret, names: new Set<string>() };
    this.#doubtful.set(secret.text, { ...known, names: known.names.add(name) });
  }

  /** Draws the conclusions that need all that has been gathered so far. */
  settle(): void {
    const find = (text: string) => [...findPatterns(text, PATTERNS), ...findNamed(text)];
    // Without a separator a text can only be a token as a whole, which its pattern finds again wherever it stands.
    const telling = [...this.#texts].filter((text) => SEPARATED.test(text));
    // Each layer of escapes costs a pass, so the few texts that have any are searched apart.
    const groups = [...groupBy(telling, (text) => /[\\%&]/.test(text)).values()];
    // The marks end whatever a pattern has begun, so that none reaches from one text into the next.
    for (const { secret } of groups.flatMap((texts) => search(texts.join('\n";\n'), find))) {
      // Elsewhere, a user's name, a script or a plain argument is ordinary text.
      const isOrdinary = secret.reason === ARGUMENT ? !looksRandom(secret.text) : [HOME, EXTRA].includes(secret.reason);
      if (!isOrdinary) this.secrets.add(secret);
    }
    for (const text of this.#texts) {
      if (DIGEST.test(text)) this.digests.add(text);
      for (const { secret } of search(text, findPassphrases)) this.#guess(secret);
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
