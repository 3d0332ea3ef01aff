// What every surface says around a setback.
import type { Setback } from '../../model/finding.ts';
import { addressed, listed, say, type Text } from '../../model/text.ts';

const MOST = { blocked: 6, head: 240, tail: 480 };

export const blockedText = ({ blocked }: Setback): Text | undefined =>
  blocked.length > 0 ? say`Never started because of it: ${listed(blocked.map(addressed), MOST.blocked)}.` : undefined;

/** A script's last words say most. Call it only on masked text: half a secret is no longer recognised. */
export const gistOf = (message: string): string =>
  message.length > MOST.head + MOST.tail ? `${message.slice(0, MOST.head)} … ${message.slice(-MOST.tail)}` : message;
