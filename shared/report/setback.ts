import { blockedText, gistOf } from '../explain/setbacks/wording.ts';
import type { Setback } from '../model/finding.ts';
import { say, those } from '../model/text.ts';
import { code, commandBlocks, editBlocks, heading, labelled, sentences, type Block } from './document.ts';

export function setbackBlocks(setback: Setback): Block[] {
  const { headline, place, message, advice, edits = [], commands } = setback;
  return [
    heading(2, headline),
    ...(place ? [sentences(say`At ${{ place }}.`)] : []),
    ...(message ? [code('text', gistOf(message))] : []),
    ...those(blockedText(setback)).map((text) => sentences(text)),
    ...(advice.length > 0 ? [labelled('To get past it:', advice)] : []),
    ...edits.flatMap(editBlocks),
    ...commandBlocks(commands),
  ];
}
