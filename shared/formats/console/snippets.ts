import { STRING_PATTERN } from '../go/string.ts';
import { BOUNDARY, headOf, indentOf, type Line } from './lines.ts';

const LABEL = String.raw` +"?[\w-]+"?`;
const BLOCK = new RegExp(
  String.raw`^(?:(?:resource|data|ephemeral)${LABEL}${LABEL}|(?:module|variable|output|provider)${LABEL}|locals|terraform|moved|import|removed) *\{`,
);
const NOT_CODE = new RegExp(String.raw`${STRING_PATTERN}|"[^"]*$|(?:#|//).*`, 'g');
const SENTENCE = /^[A-Z@[][^={}]*$/;

export const startsBlock = (head: string): boolean => BLOCK.test(head);

/** The index of the line after a block. People leave out closing braces, so prose ends one too. */
function endOfBlock(lines: Line[], start: number): number {
  const indent = indentOf(lines[start]?.text ?? '');
  let [depth, marker] = [0, ''];
  for (let i = start; i < lines.length; i++) {
    const text = lines[i]?.text ?? '';
    const head = headOf(text);
    if (head.startsWith('```')) return i;
    if (marker) {
      if (head === marker) marker = '';
      continue;
    }
    const outdented = i > start && indentOf(text) <= indent;
    if (outdented && (BLOCK.test(head) || SENTENCE.test(head) || BOUNDARY.test(head))) return i;
    const code = text.replace(NOT_CODE, '');
    depth += code.split('{').length - code.split('}').length;
    marker = /<<-?(\w+)$/.exec(head)?.[1] ?? '';
    if (depth <= 0) return i + 1;
  }
  return lines.length;
}

/** The run of HCL blocks that starts on this line, with the blank lines and comments between them. */
export function readSnippet(lines: Line[], start: number): { text: string; end: number } {
  let end = endOfBlock(lines, start);
  for (let i = end; i < lines.length; i++) {
    const head = headOf(lines[i]?.text ?? '');
    if (BLOCK.test(head)) i = (end = endOfBlock(lines, i)) - 1;
    else if (!/^(?:$|#|\/\/)/.test(head) || BOUNDARY.test(head)) break;
  }
  const text = lines.slice(start, end).map((line) => line.text);
  return { text: `${text.join('\n').trimEnd()}\n`, end };
}
