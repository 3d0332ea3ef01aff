import type { Address } from '../../model/address.ts';
import type { Failure } from '../../model/failure.ts';

export interface Message {
  summary: string;
  detail: string;
  /** Both, with every run of white space as one space, so that wrapping does not matter. */
  text: string;
  resource?: Address;
}

/** The wording by which a failure is known, and how to read its particulars. */
export type Rule = [wording: RegExp, read: Failure | ((message: Message) => Failure)];

/** What the first pattern that matches has captured. */
export const captured = (text: string, ...patterns: RegExp[]): string | undefined =>
  patterns.map((pattern) => pattern.exec(text)?.[1]).find(Boolean);
