import { STAGE_WORDS } from '../../shared/explain/wording.ts';
import type { Column } from '../../shared/values/rows.ts';

export const COLUMN_WORDS: Record<Column['stage'], string> = {
  ...STAGE_WORDS,
  saved: 'last saved',
  refreshed: 'refreshed',
};
