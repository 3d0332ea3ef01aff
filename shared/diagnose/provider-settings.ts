import type { Traced } from '../config/evaluator.ts';
import { formatPath, type Path } from '../model/path.ts';
import { leaves } from '../model/value.ts';
import type { Symptom } from './verdict.ts';

/** One leaf of the `provider` block that serves a victim. */
export interface Setting {
  path: Path;
  traced: Traced;
  /** What ties it to the symptom: the error names its key, or it shares a word with the attribute. */
  tie?: 'key' | 'word';
}

const TIES = ['key', 'word', undefined];
const words = (text: string) => text.split(/[^A-Za-z0-9]+/).filter((word) => word.length > 2);

/** The most closely tied first. */
export function settingsOf({ scene, resource, attribute, values }: Symptom): Setting[] {
  const block = resource === null ? undefined : scene.evaluator('planned').provider(resource);
  const keys = values.flatMap(({ path }) => path.slice(1));
  const settings = (block ? leaves(block.value) : []).flatMap(([path]): Setting[] => {
    const name = formatPath(path);
    const traced = path.reduce<Traced | undefined>((inner, step) => inner?.at(step), block);
    const sharesWord = words(name).some((word) => words(attribute ?? '').includes(word));
    const tie = keys.includes(path.at(-1) ?? '') ? 'key' : sharesWord ? 'word' : undefined;
    return traced ? [{ path, traced, tie }] : [];
  });
  return settings.sort((a, b) => TIES.indexOf(a.tie) - TIES.indexOf(b.tie));
}
