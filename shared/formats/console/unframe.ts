import { cutShort } from '../long-lines.ts';
import { openEnvelopes } from './envelopes.ts';
import { unflattenLines } from './flattened.ts';
import type { Line } from './lines.ts';
import { stripPrefixes } from './prefixes.ts';
import { mendWraps } from './wraps.ts';

export type { Line };

/** Also where the escape character was printed as a picture of itself. Buildkite hides a time stamp in one. */
// eslint-disable-next-line no-control-regex
const CONTROL_SEQUENCE = /\x1b\[[0-?]*[ -/]*[@-~]|(?:[←␛\ufffd]|\^\[)\[[\d;]*[mK]|\x1b?_bk;t=\d+\x07?/g;
/** What is left of colours where the escape character was dropped. */
const BARE_COLOUR = /\[(?:[014]|[39]\d)m/g;

/** The box of a diagnostic, after its UTF-8 was read in a Windows or a DOS code page. */
const MOJIBAKE = new Map([
  ['â•·', '╷'],
  ['â”‚', '│'],
  ['â•µ', '╵'],
  ['Γò╖', '╷'],
  ['Γöé', '│'],
  ['Γò╡', '╵'],
]);
const ANY_MOJIBAKE = new RegExp([...MOJIBAKE.keys()].join('|'), 'g');

export function plain(text: string): string {
  let clean = text.replace(CONTROL_SEQUENCE, '').replace(/^\ufeff/, '');
  if (clean.includes('[0m[')) clean = clean.replace(BARE_COLOUR, '');
  // Go would have escaped a no-break space, so these are a web page's.
  clean = clean.replaceAll('\u00a0', ' ');
  // A forum or a mail program has curled the quotes. Elsewhere curly ones may belong to a value.
  if (/(?:[Pp]rovider\s|StringVal\(|resource )“/.test(clean)) clean = clean.replace(/[“”]/g, '"');
  return clean.replace(ANY_MOJIBAKE, (wrong) => MOJIBAKE.get(wrong) ?? wrong);
}

function lineOf(whole: string, index: number): Line {
  const text = cutShort(whole);
  // A carriage return lets the rest of a line overwrite its start.
  return { number: index + 1, text: text.includes('\r') ? (text.split('\r').findLast(Boolean) ?? '') : text };
}

/** As when a wrapper's output in a CI log is quoted in a reply. */
const LAYERS = 4;

/** A terminal can wrap the lines both before and after a prefix is added. */
function peel(lines: Line[], layers: number): Line[] {
  const mended = mendWraps(lines);
  const bare = layers > 0 ? stripPrefixes(mended) : mended;
  return bare === mended ? bare : peel(bare, layers - 1);
}

/** Takes a text that is already `plain`. */
export function bareLines(text: string): Line[] {
  const lines = text.split(text.includes('\n') ? '\n' : '\r').map(lineOf);
  return unflattenLines(peel(openEnvelopes(lines, plain), LAYERS));
}

/** The lines that Terraform printed, without what a terminal, a CI system or a web page did to them. */
export const unframe = (text: string): Line[] => bareLines(plain(text));
