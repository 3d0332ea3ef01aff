import type { Address } from '../model/address.ts';
import { embeddedJson } from '../model/json.ts';
import type { Step } from '../model/path.ts';
import type { Value } from '../model/value.ts';
import { ARGUMENT, findNamed, findPatterns, HOME, PATTERNS } from './patterns.ts';
import { search } from './search.ts';
import { type Secret, Secrets } from './secrets.ts';
import { looksRandom, MARKED, type Sign, signWithin } from './signs.ts';

/** Attributes by which others refer to a resource. */
const IDENTIFIER =
  /(?:^|_)(?:arn|id|name|etag|hash|md5|sha\d*|base64sha\d+|digest|fingerprint|version|revision|self_link|endpoint|address)$/;
/** The lines of a key or a certificate, which logs print apart. */
const ENCODED_LINE = /^[A-Za-z\d+/=]{32,}$/gm;
/** How much text before a secret must agree for another version of the value to have one there too. */
const CONTEXT = 12;

/** Gathers secrets from values and texts. */
export class Collector {
  readonly secrets = new Secrets();
  /** Of attributes, blocks and providers. */
  readonly names = new Set<string>();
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
  instance(address: Address, versions: Value[]): void {
    this.#held = new Set();
    this.#visit(versions, '', undefined, address);
    // The id of a random string is the string.
    const isRandom = /(?:^|\.)random_\w+\.[^.]/.test(address);
    for (const version of versions) {
      if (version.kind !== 'object') continue;
      for (const name in version.members) {
        this.names.add(name);
        const member = version.members[name];
        if (member?.kind !== 'string' || isRandom || this.#held.has(member.value)) continue;
        if (IDENTIFIER.test(name)) this.#identifiers.add(member.value);
      }
    }
  }

  /** A variable, an output or a setting. */
  named(name: string, versions: Value[], sign?: Sign): void {
    this.#visit(versions, name, sign);
  }

  #visit(versions: Value[], name: string, above?: Sign, owner?: Address): void {
    const sign = !above?.firm && versions.some((version) => version.sensitive) ? MARKED : above;
    const texts: string[] = [];
    let parts: Map<Step, { parent: Value; versions: Value[] }> | undefined;
    const enter = (parent: Value, step: Step, part: Value) => {
      const known = (parts ??= new Map()).get(step);
      if (known) known.versions.push(part);
      else parts.set(step, { parent, versions: [part] });
    };
    for (const written of versions) {
      const version = written.kind === 'unrecorded' ? (written.shown ?? written) : written;
      if (version.kind === 'object')
        for (const key in version.members) enter(version, key, version.members[key] as Value);
      else if (version.kind === 'sequence') version.items.forEach((item, index) => enter(version, index, item));
      else if (version.kind === 'string' || (version.kind === 'number' && sign)) {
        if (!texts.includes(version.value)) texts.push(version.value);
      }
    }
    for (const text of texts) {
      this.#texts.add(text);
      if (sign?.holds(text)) this.add(text, name, sign);
    }
    if (texts.length > 1) this.#changes.push({ name, texts });
    for (const [step, part] of parts ?? []) {
      const inner = signWithin(part.parent, step, sign, owner);
      this.#visit(part.versions, typeof step === 'string' ? step : name, inner);
    }
  }

  add(text: string, name: string, sign: Sign): void {
    const secret = { text, reason: sign.reason };
    this.#held.add(text);
    for (const [line] of text.includes('\n') ? text.matchAll(ENCODED_LINE) : [])
      this.secrets.add({ ...secret, text: line });
    if (sign.firm) this.secrets.add(secret, name);
    else this.#doubtful.set(text, { secret, names: (this.#doubtful.get(text)?.names ?? new Set<string>()).add(name) });
    const inside = embeddedJson({ kind: 'string', value: text });
    if (inside) this.#visit([inside], name, sign.firm ? { ...sign, firm: false } : { ...sign, holds: looksRandom });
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
