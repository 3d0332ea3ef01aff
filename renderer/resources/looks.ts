import type { Flag } from '../../shared/api/arguments.ts';
import type { ResourceSummary } from '../../shared/model/analysis.ts';
import type { Action } from '../../shared/model/plan.ts';
import type { Tone } from '../widgets/tone.ts';

export const ACTION_LOOKS: Record<Action, { word: string; tone: Tone }> = {
  'no-op': { word: 'no change', tone: 'muted' },
  create: { word: 'create', tone: 'create' },
  read: { word: 'read', tone: 'accent' },
  update: { word: 'update', tone: 'update' },
  replace: { word: 'replace', tone: 'replace' },
  delete: { word: 'destroy', tone: 'delete' },
  forget: { word: 'forget', tone: 'muted' },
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
