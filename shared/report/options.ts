import { z } from 'zod';
import { SECTIONS, type Section } from '../model/analysis.ts';

export const FORMATS = ['md', 'html', 'zip', 'svg'] as const;

export const SECTION_WORDS: Record<Section, string> = {
  graph: 'Diagram of the fault line',
  values: 'Planned and actual values',
  errors: 'Original error',
  log: 'Log lines',
  source: 'Source excerpts',
  reproduction: 'Minimal configuration',
  triage: 'Reply for triage',
  notes: 'Notes',
};

export const ExportOptions = z.object({
  format: z.enum(FORMATS),
  /** The ids of the findings to report; all of them when absent. */
  findings: z.array(z.string()).optional(),
  sections: z.array(z.enum(SECTIONS)).default([...SECTIONS]),
  /** For one's own team: no stand-ins, and only the recognised secrets masked. */
  realValues: z.boolean().default(false),
  /** Texts whose words get no stand-in. */
  keep: z.array(z.string()).default([]),
  /** Further strings to mask everywhere. */
  also: z.array(z.string()).default([]),
  /** Placeholders to unmask. That takes the original files, so it is for `createMask`: an analysis has lost them. */
  except: z.array(z.string()).default([]),
});
export type ExportOptions = z.input<typeof ExportOptions>;
export type Choices = z.output<typeof ExportOptions>;
