// A bundle comes from a stranger, so nothing in it is believed before it has passed this.
import type { Analysis } from '../model/analysis.ts';
import { LIMITS } from '../model/limits.ts';
import { disclose } from './disclose.ts';
import { AS_IT_IS } from './policy.ts';
import { checked } from './walk/shape.ts';

const isRecord = (data: unknown): data is Record<string, unknown> =>
  typeof data === 'object' && data !== null && !Array.isArray(data);

/** Its members may have any name, and its depth has a limit. */
function isValue(data: unknown, depth = 0): boolean {
  if (!isRecord(data) || depth > LIMITS.depth + 1) return false;
  const isPart = (part: unknown) => isValue(part, depth + 1);
  switch (data.kind) {
    case 'null':
    case 'unknown':
      return true;
    case 'bool':
      return typeof data.value === 'boolean';
    case 'number':
      return typeof data.value === 'string' && /^-?\d+(\.\d+)?(e[+-]?\d+)?$/.test(data.value);
    case 'string':
      return typeof data.value === 'string';
    case 'sequence':
      return Array.isArray(data.items) && data.items.every(isPart);
    case 'object':
      return isRecord(data.members) && Object.values(data.members).every(isPart) && (!data.rest || isPart(data.rest));
    case 'unrecorded':
      return !data.shown || isPart(data.shown);
    default:
      return false;
  }
}

/** Throws `Misshapen`. Fields that the model does not have are dropped. */
export const checkedAnalysis = (data: unknown): Analysis =>
  disclose(data as Analysis, { ...AS_IT_IS, value: (value) => checked(value, isValue(value)) });
