import type { Flag } from '../../shared/api.ts';
import type { ResourceSummary } from '../../shared/model/analysis.ts';
import type { Action } from '../../shared/model/plan.ts';
import type { Tone } from '../widgets/tone.ts';

/** The signs are those of a plan's text. */
export const ACTION_LOOKS: Record<Action, { sign: string; word: string; tone: Tone }> = {
  'no-op': { sign: '·', word: 'no change', tone: 'muted' },
  create: { sign: '+', word: 'create', tone: 'create' },
  read: { sign: '<=', word: 'read', tone: 'accent' },
  update: { sign: '~', word: 'update', tone: 'update' },
  replace: { sign: '-/+', word: 'replace', tone: 'replace' },
  delete: { sign: '-', word: 'destroy', tone: 'delete' },
  forget: { sign: '.', word: 'forget', tone: 'muted' },
};

export const FLAG_WORDS: Record<Flag, string> = {
  finding: 'in a finding',
  failed: 'failed',
  moved: 'moved',
  importing: 'imported',
  drifted: 'drifted',
  tainted: 'tainted',
  deposed: 'deposed',
};

/** What is unusual about an instance. */
export function badgesOf(resource: ResourceSummary): { text: string; tone: Tone }[] {
  const all: [unknown, string, Tone][] = [
    [resource.progress === 'failed', FLAG_WORDS.failed, 'fault'],
    [resource.progress === 'not-started', 'not started', 'muted'],
    [resource.movedFrom, FLAG_WORDS.moved, 'accent'],
    [resource.importing, FLAG_WORDS.importing, 'accent'],
    [resource.drifted, FLAG_WORDS.drifted, 'update'],
    [resource.tainted, FLAG_WORDS.tainted, 'replace'],
    [resource.deposed, FLAG_WORDS.deposed, 'muted'],
  ];
  return all.flatMap(([holds, text, tone]) => (holds ? [{ text, tone }] : []));
}
