import { z } from 'zod';

export const FORMATS = ['md', 'html', 'zip', 'svg'] as const;

/** The parts of a report that can be left out, each with its label. The verdict and its grounds always stay. */
export const SECTIONS = {
  graph: 'Diagram of the fault line',
  values: 'Planned and actual values',
  errors: 'Original error',
  log: 'Log lines',
  source: 'Source excerpts',
  reproduction: 'Minimal configuration',
  triage: 'Reply for triage',
  notes: 'Notes',
} as const;
export type Section = keyof typeof SECTIONS;
const ALL_SECTIONS = Object.keys(SECTIONS) as Section[];

export const ExportOptions = z.object({
  format: z.enum(FORMATS),
  /** The ids of the findings to report; all of them when absent. */
  findings: z.array(z.string()).optional(),
  sections: z.array(z.enum(ALL_SECTIONS)).default(ALL_SECTIONS),
  /** Further strings to mask everywhere. */
  also: z.array(z.string()).default([]),
  /** Placeholders to unmask. That takes the original files, so it is for `createMask`: an analysis has lost them. */
  except: z.array(z.string()).default([]),
});
export type ExportOptions = z.input<typeof ExportOptions>;
export type Choices = z.output<typeof ExportOptions>;
