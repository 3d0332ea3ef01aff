// An argument that is made from the instances of a block changes when they come or go, although none of them changes.
import type { Traced } from '../config/evaluator.ts';
import { blockOf, moduleOf, parseAddress, type Address } from '../model/address.ts';
import { groupBy, memoize } from '../model/collections.ts';
import { whole, type Ref } from '../model/ref.ts';
import type { Instance } from '../model/run.ts';
import { string } from '../model/value.ts';
import { valueIn } from '../trace/changes/upstream.ts';
import type { Difference } from '../values/differences.ts';
import { hunksOf, newWords, spells, wordsIn, type Hunk } from './hunks.ts';
import type { Setting } from './setting.ts';

const DIGEST = /^[\da-f]{32,}$/;

export interface Turnover {
  /** The instances whose coming or going makes the difference. */
  members: Ref[];
  /** What is left to explain: nothing, something, or whatever a digest hides. */
  rest: 'none' | 'value' | 'hidden';
}

/** How the instances of a repeated block change. */
function changeIn(instances: Instance[]) {
  const [gone = [], fresh = []] = ['delete', 'create'].map((way) => instances.filter(({ action }) => action === way));
  const held = gone.flatMap((one) =>
    [...new Set([...wordsIn(string(one.address)), ...wordsIn(valueIn(one, 'prior'))])].map((word) => ({ word, one })),
  );
  return { gone, fresh, size: instances.length - gone.length, holders: groupBy(held, ({ word }) => word) };
}

export function turnoverIn({ scene }: Setting): (at: Ref, part: Difference, traced: Traced) => Turnover {
  const { configuration, run } = scene;

  /** The blocks that an argument names, itself or through named values. */
  function blocksBehind(block: string, argument: string): string[] {
    const own = configuration.vertices().get(block)?.dependencies() ?? [];
    const reached = new Set(
      own.flatMap(({ on, hop }) => (hop?.is === 'attribute' && hop.ref.path[0] === argument ? on : [])),
    );
    for (const vertex of reached)
      if (vertex.is !== 'resource' && vertex.is !== 'start')
        for (const { on } of vertex.dependencies()) reached.add(on);
    return [...reached].flatMap(({ is, name }) => (is === 'resource' ? name : []));
  }

  const changesIn = memoize((block: string) =>
    memoize((reader: Address) => {
      const near = scene.instancesIn(parseAddress(reader)?.module ?? [], block);
      const repeated = near.filter((address) => address.includes('['));
      return changeIn(repeated.flatMap((address) => run.instances.get(address) ?? []));
    }),
  );
  const behind = memoize((block: string) => memoize((argument: string) => blocksBehind(block, argument)));

  return ({ resource, path: [name] }, { before, after }, traced) => {
    // All readers in one instance of a module see the same.
    const reader = [moduleOf(resource), 'any.reader'].filter(Boolean).join('.');
    const changes = behind(blockOf(resource))(String(name))
      .map((block) => ({ block, ...changesIn(block)(reader) }))
      .filter(({ gone, fresh }) => gone.length + fresh.length > 0);
    if (changes.length === 0) return { members: [], rest: 'value' };
    const written = configuration.declaration(resource)?.arguments.get(String(name))?.text ?? '';
    const read = groupBy([...new Set(traced.sources().map((source) => source.resource))], blockOf);
    const isDigest = (hunk: Hunk) => newWords(hunk).some((word) => DIGEST.test(word)) && !spells(written, hunk);

    const membersBehind = (hunk: Hunk): Instance[] =>
      changes.flatMap(({ block, gone, fresh, size, holders }) => {
        const readsAll = (read.get(block)?.length ?? 0) === size;
        if (isDigest(hunk)) return readsAll && size > 1 ? gone : [];
        const growth = Number(newWords(hunk).join(' ') || NaN) - Number(hunk.lost.join(' ') || NaN);
        if (growth === fresh.length - gone.length && !spells(written, hunk)) return [...gone, ...fresh];
        // With the last instance, a fallback may take its place.
        const isLost = readsAll && (hunk.kind === 'removed' || size === 0);
        return isLost && hunk.lost.every((word) => holders.has(word))
          ? [...new Set(hunk.lost)].flatMap((word) => holders.get(word) ?? []).map(({ one }) => one)
          : [];
      });

    const hunks = hunksOf(before, after);
    const found = hunks.map(membersBehind);
    return {
      members: [...new Set(found.flat())].map(({ address }) => whole(address)),
      rest:
        found.length === 0 || found.some(({ length }) => length === 0)
          ? 'value'
          : hunks.some(isDigest)
            ? 'hidden'
            : 'none',
    };
  };
}
