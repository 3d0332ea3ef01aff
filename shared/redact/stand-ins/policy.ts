// What the public sees: names and structure, and a stand-in for every other word.
import type { Analysis, StandIn } from '../../model/analysis.ts';
import { memoizeWeakly } from '../../model/collections.ts';
import { object, type Value } from '../../model/value.ts';
import { disclose } from '../disclose.ts';
import { AS_IT_IS, type Policy } from '../policy.ts';
import { codeStandIns } from './code.ts';
import { messageStandIns } from './messages.ts';
import { Names } from './names.ts';
import { among, wordsOf, type Choice, type Words } from './words.ts';

export function standInPolicy(names: Names, { stays, numberOf }: Choice): Policy & { words: Words } {
  const shared = new Set(names.shared());
  const words = wordsOf({ stays: (word) => shared.has(word) || stays(word), numberOf });
  const { message, note } = messageStandIns(names, words);
  const step = (key: string) => (names.all.has(key) ? key : words.text(key));

  // The stages of an instance share most of their parts.
  const value = memoizeWeakly(replace);

  function replace(real: Value): Value {
    switch (real.kind) {
      case 'string':
        return { ...real, value: words.text(real.value) };
      case 'number':
        return { ...real, value: words.number(real.value) };
      case 'sequence':
        return { ...real, items: real.items.map((item) => value(item)) };
      case 'object': {
        const { members } = object(Object.entries(real.members).map(([key, member]) => [step(key), value(member)]));
        return { ...real, members, rest: real.rest && { ...real.rest, shown: undefined } };
      }
      case 'unrecorded':
        return real.shown ? { ...real, shown: value(real.shown) } : real;
      case 'bool':
      case 'null':
      case 'unknown':
        return real;
    }
  }

  return {
    name: AS_IT_IS.name,
    id: AS_IT_IS.id,
    key: words.text,
    path: (path, resource) => {
      if (resource) names.learnPath(path);
      return path.map((part) => (typeof part === 'string' ? step(part) : part));
    },
    file: words.text,
    code: codeStandIns(names.all, words),
    foreign: message,
    note,
    value: (real, { resource, path }) => {
      if (resource) names.learn(real, path);
      return value(real);
    },
    words,
  };
}

/** `whole` is what the analysis was narrowed from, and may know more names. The words of `keep` stay real. */
export function withStandIns(analysis: Analysis, whole: Analysis, keep: string[]): [Analysis, StandIn[]] {
  const policy = standInPolicy(new Names(whole), { stays: among(keep) });
  // A fault may lie in how a list is sorted, so its items draw first, and in their order.
  const sides = analysis.overview.findings.flatMap(({ originValues, victimValues }) => [
    ...originValues,
    ...victimValues,
  ]);
  const items = sides.flatMap(({ from: { value } }) => (value.kind === 'sequence' ? value.items : []));
  for (const text of items.flatMap((item) => (item.kind === 'string' ? item.value : [])).sort())
    policy.words.text(text);

  const replaced = disclose({ ...analysis, overview: { ...analysis.overview, standIns: true } }, policy);
  return [replaced, Array.from(policy.words.standIns, ([real, standIn]) => ({ real, standIn }))];
}
