// What a user may ask of a state.
import { z } from 'zod';
import { parsePath } from '../model/path.ts';

export const TESTS = [
  'is',
  'is not',
  'contains',
  'does not contain',
  'is more than',
  'is less than',
  'is set',
  'is not set',
] as const;

/** Only a key with a broken escape is none. */
export function isAttribute(text: string): boolean {
  try {
    return parsePath(text).length > 0;
  } catch {
    return false;
  }
}

const attribute = z.string().max(1000).refine(isAttribute);

export const Condition = z.object({ attribute, test: z.enum(TESTS), value: z.string().max(1000) });
export type Condition = z.infer<typeof Condition>;

export const Arrangement = z.object({
  columns: z.array(attribute).max(100),
  /** By the address where it has no column. */
  sort: z.object({ column: attribute.optional(), descending: z.boolean() }).optional(),
});
export type Arrangement = z.infer<typeof Arrangement>;

export const COPIES = ['addresses', 'import', 'moved', 'csv'] as const;
export type Copy = (typeof COPIES)[number];
