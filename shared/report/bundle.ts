import { strFromU8, strToU8, zipSync } from 'fflate';
import { z } from 'zod';
import { openZip } from '../formats/zip.ts';
import type { Analysis } from '../model/analysis.ts';
import { Refusal } from '../model/limits.ts';
import { upgrade, VERSION, type AnalysisV1 } from '../model/upgrade.ts';
import { checkedAnalysis } from '../redact/check.ts';
import { Misshapen } from '../redact/walk/shape.ts';

const MEMBER = 'analysis.json';
const FORMAT = 'faultline-bundle';

/** The same analysis makes the same bytes, and says nothing of when it was exported. */
const MODIFIED = new Date(2000, 0, 1);

const Envelope = z.object({ format: z.literal(FORMAT), version: z.int().min(1), analysis: z.unknown() });

/** `beside` is for people who have no Faultline: it is never read back. */
export function writeBundle(analysis: Analysis, beside: [name: string, text: string][]): Uint8Array {
  const json = JSON.stringify({ format: FORMAT, version: VERSION, analysis }, null, 1);
  const members = [[MEMBER, json] as const, ...beside].map(([name, text]) => [name, strToU8(text)]);
  return zipSync(Object.fromEntries(members), { mtime: MODIFIED });
}

export function readBundle(bytes: Uint8Array): Analysis {
  const envelope = Envelope.safeParse(jsonIn(bytes)).data;
  if (!envelope) throw new Refusal(`this zip file is not a Faultline bundle: it holds no ${MEMBER} of one`);
  if (envelope.version > VERSION) {
    throw new Refusal(
      `this bundle has format version ${envelope.version}, and this Faultline reads up to ${VERSION}: upgrade Faultline to open it`,
    );
  }
  try {
    return checkedAnalysis(envelope.version === 1 ? upgrade(envelope.analysis as AnalysisV1) : envelope.analysis);
  } catch (error) {
    const where = error instanceof Misshapen && error.path.join('').slice(1);
    throw new Refusal(`this bundle is damaged: ${MEMBER} is not valid${where ? ` at ${where}` : ''}`);
  }
}

function jsonIn(bytes: Uint8Array): unknown {
  try {
    const members = openZip(bytes).read((name) => name === MEMBER);
    const member = members.get(MEMBER);
    return member && JSON.parse(strFromU8(member));
  } catch (error) {
    throw error instanceof Refusal ? error : new Refusal('this bundle is damaged or cut off: it cannot be unpacked');
  }
}
