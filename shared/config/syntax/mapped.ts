import { parseNative } from './body.ts';
import type { Spans } from './scanner.ts';
import type { Body, Expression, Item } from './tree.ts';

/** A file that is read again to be edited, so that each part of it knows where it lies. */
export interface Mapped {
  text: string;
  body: Body;
  /** Undefined for what has no text of its own, such as the literal parts of a template. */
  spanOf(part: Item | Expression): [start: number, end: number] | undefined;
}

export function parseMapped(file: string, text: string): Mapped {
  const spans: Spans = new Map();
  return {
    text,
    body: file.endsWith('.json') ? [] : parseNative(file, text, spans).body,
    spanOf: (part) => spans.get(part),
  };
}
