// Every Terraform below the command writes into the same log, and no record says whose it is.
import { open } from 'node:fs/promises';
import type { Stretch } from './capture.ts';
import { isDirect, type Invocation } from './invocation.ts';

const MARK = 'CLI args: []string{';
const CHUNK_BYTES = 4 * 1024 * 1024;
/** Holds the few lines from a command's version to its arguments, and the first of those. */
const MARGIN_BYTES = 8 * 1024;
const VERSION = /^.*(?:Terraform|OpenTofu) version: /gm;
/** The first argument after the program that is no option. A JSON log escapes the quotes. */
const VERB = /^[^,]*, (?:\\?"-[^"]*", )*\\?"([a-z-]+)/;

interface Opening {
  offset: number;
  verb?: string;
}

async function openingsIn({ path, start }: Stretch): Promise<Opening[]> {
  const file = await open(path);
  const buffer = Buffer.allocUnsafe(CHUNK_BYTES + 2 * MARGIN_BYTES);
  const openings: Opening[] = [];
  try {
    for (let next = start; ; next += CHUNK_BYTES) {
      const from = Math.max(start, next - MARGIN_BYTES);
      const { bytesRead } = await file.read(buffer, 0, buffer.length, from);
      if (from + bytesRead <= next) return openings;
      const bytes = buffer.subarray(0, bytesRead);
      let at = next - from - 1;
      while ((at = bytes.indexOf(MARK, at + 1)) >= 0 && from + at < next + CHUNK_BYTES) {
        const lead = bytes.toString('latin1', Math.max(0, at - MARGIN_BYTES), at);
        const version = [...lead.matchAll(VERSION)].findLast(({ index }) => index > lead.lastIndexOf(MARK));
        const offset = from + at - lead.length + (version?.index ?? lead.lastIndexOf('\n') + 1);
        openings.push({ offset, verb: VERB.exec(bytes.toString('latin1', at, at + MARGIN_BYTES))?.[1] });
      }
    }
  } finally {
    await file.close();
  }
}

/** The stretch that is surely the command's own: from its start until another starts. Throws if there is none. */
export async function ownPartOf(log: Stretch, invocation: Invocation, gaps: string[]): Promise<Stretch> {
  const openings = await openingsIn(log);
  if (openings.length < 2) return log;
  const started = (verbs: unknown[]) => openings.filter((opening) => verbs.includes(opening.verb));
  const candidates =
    [[invocation.verb], ['apply', 'destroy'], ['plan']].map(started).find(({ length }) => length > 0) ?? [];
  const [own] = candidates;
  // Only when we started Terraform ourselves do we know that the first is the outermost.
  if (!own || (candidates.length > 1 && !isDirect(invocation))) {
    throw new Error('several commands wrote into it');
  }
  const next = openings[openings.indexOf(own) + 1];
  if (next) gaps.push('went without the end of the debug log: another command wrote into it');
  return { ...log, start: own.offset, end: next && next.offset - 1 };
}
