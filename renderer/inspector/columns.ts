import { STAGE_WORDS } from '../../shared/diagnose/wording.ts';
import type { Column } from '../../shared/diff/rows.ts';

export const COLUMN_WORDS: Record<Column['stage'], string> = {
  ...STAGE_WORDS,
  saved: 'last saved',
  refreshed: 'refreshed',
};
