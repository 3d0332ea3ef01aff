import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { toJson } from '../../../shared/config/functions/encodings.ts';
import { hasSensitive, hasUnknown, hasUnrecorded, UNKNOWN } from '../../../shared/model/value.ts';
import { trace, worldOf } from './support.ts';

/** Recorded by scripts/record-console.js. */
const TABLES = join(import.meta.dirname, '../../fixtures/console');

function answer(expression: string, tool): string {
  const world = worldOf({}, { tool, variables: new Map([['unknown', UNKNOWN]]) });
  const traced = trace(`(\n${expression}\n)`, {}, world);
  const { value } = traced;
  if (trace(`can(\n${expression}\n)`, {}, world).value.value === false) return 'error';
  if (hasSensitive(value)) return 'sensitive';
  return hasUnknown(value) ? 'unknown' : hasUnrecorded(value) ? 'unrecorded' : toJson(value);
}

describe.each(readdirSync(TABLES))('the answers in %s', (file) => {
  const { tool, answers } = JSON.parse(readFileSync(join(TABLES, file), 'utf8'));
  test.each(Object.entries(answers))('%s', (expression, expected) => expect(answer(expression, tool)).toBe(expected));
});
