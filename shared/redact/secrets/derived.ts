// Values that are made from a secret without holding it. Releases before 0.14 mark none, and later ones only those of
// secrets that they were told about.
import { md5, sha1 } from '@noble/hashes/legacy.js';
import { sha256, sha512 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import type { Evaluator } from '../../config/evaluator.ts';

import { type Address, blockOf } from '../../model/address.ts';
import { groupBy, memoize } from '../../model/collections.ts';
import type { Path } from '../../model/path.ts';
import { type Instance, STAGES } from '../../model/run.ts';
import { child, hasSensitive, leaves, markSensitive, objectFrom, type Value } from '../../model/value.ts';
import type { Scene } from '../../trace/scene.ts';
import type { Collector } from './collector.ts';
import { rootValues } from './literals.ts';
import type { Secrets } from './secrets.ts';
import { ACCOUNT, MARKED } from './signs.ts';

const DERIVED = { ...MARKED, reason: 'made from a secret' };
const DIGEST = /\b[\da-f]{32,128}\b|[A-Za-z\d+/]{43,86}={1,2}/g;
const HASHES = [md5, sha1, sha256, sha512];

/** Plain hashes of these texts, whoever computed them. A guess at the secret in a text can be checked against one. */
export function collectDigests({ secrets, digests }: Collector, texts: Set<string>): void {
  const lengths = new Set([...digests].map(({ length }) => length));
  const isSeen = ({ outputLen }: (typeof HASHES)[number]) =>
    lengths.has(outputLen * 2) || lengths.has(Math.ceil(outputLen / 3) * 4);
  for (const hash of HASHES.filter(isSeen)) {
    for (const text of texts) {
      const bytes = hash(utf8ToBytes(text));
      const spellings = [bytesToHex(bytes), btoa(String.fromCharCode(...bytes))];
      for (const digest of spellings)
        if (digests.has(digest)) secrets.add({ text: digest, reason: 'the hash of a secret' });
    }
  }
}

/** An account id is in most ARNs, and what is made from those is no secret. */
const holdsSecret = (secrets: Secrets, text: string, name: string): boolean =>
  [secrets.get(text, name), ...secrets.find(text).map(({ secret }) => secret)].some(
    (secret) => secret && secret.reason !== ACCOUNT,
  );

function withMarks(secrets: Secrets, value: Value, name: string): Value {
  if (value.kind === 'string') return holdsSecret(secrets, value.value, name) ? markSensitive(value) : value;
  if (value.kind === 'sequence') return { ...value, items: value.items.map((item) => withMarks(secrets, item, name)) };
  if (value.kind !== 'object') return value;
  return { ...value, ...objectFrom(value.members, (member, key) => withMarks(secrets, member, key)) };
}

/** Evaluates as if Terraform had known every secret for one. */
function markingEvaluator({ configuration, world }: Scene, secrets: Secrets): Evaluator {
  const { variables, ...actual } = world('actual');
  const values = new Map([...rootValues(configuration), ...variables]);
  const marked = [...values].map(([name, value]) => [name, withMarks(secrets, value, name)] as const);
  return configuration.evaluator({
    ...actual,
    variables: new Map([...variables, ...marked.filter(([, value]) => hasSensitive(value))]),
    literal: memoize((value) => withMarks(secrets, value, '')),
    read: memoize((address) => withMarks(secrets, actual.read(address), '')),
  });
}

/** A set's items are in another order in the state than in the configuration. */
const shapeOf = (path: Path): string => path.filter((step) => typeof step === 'string').join('.');

/**
 * Follows secrets through the configuration. Evaluating all of a large run takes seconds, so the first instance of a
 * block speaks for the others, except for those in `always`. Returns the texts that a secret went into.
 */
export function collectDerived(collector: Collector, scene: Scene, always: Set<Address>): string[] {
  const { secrets } = collector;
  const evaluator = markingEvaluator(scene, secrets);
  const texts: string[] = [];

  /** Whether it found anything new. */
  function follow({ address, at }: Instance, name: string): boolean {
    const evaluated = evaluator.argument(address, name)?.value;
    if (!evaluated || !hasSensitive(evaluated)) return false;
    const tainted = leaves(evaluated, [name]).filter(([, leaf]) => leaf.sensitive);
    const shapes = new Set(tainted.map(([path]) => shapeOf(path)));
    const recorded = STAGES.flatMap((stage) => {
      const argument = child(at(stage)?.value ?? evaluated, name);
      return argument ? leaves(argument, [name]).filter(([path]) => shapes.has(shapeOf(path))) : [];
    });
    const found = [...tainted, ...recorded].flatMap(([path, leaf], index) => {
      if (leaf.kind !== 'string') return [];
      const member = `${path.findLast((step) => typeof step === 'string')}`;
      // Among items, only a digest is surely the derived one. Around a secret that is there to see, the rest may stay.
      const isAmongItems = index >= tainted.length && path.some((step) => typeof step === 'number');
      if (!isAmongItems) texts.push(leaf.value);
      const parts = isAmongItems || holdsSecret(secrets, leaf.value, member) ? [] : [leaf.value];
      const digests = (leaf.value.match(DIGEST) ?? []).filter((digest) => !holdsSecret(secrets, digest, member));
      return [...digests, ...parts].map((text) => ({ text, member }));
    });
    for (const { text, member } of found) collector.add(text, member, DERIVED);
    return found.length > 0;
  }

  for (const [block, instances] of groupBy(scene.run.instances.values(), ({ address }) => blockOf(address))) {
    const probes = instances.filter(({ address }, index) => index === 0 || always.has(address));
    for (const name of scene.configuration.declaration(block)?.arguments.keys() ?? []) {
      if (probes.some((instance) => follow(instance, name))) for (const instance of instances) follow(instance, name);
    }
  }
  return texts;
}
