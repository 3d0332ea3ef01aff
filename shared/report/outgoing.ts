// All that may leave the machine. Every format is made from this, so what is left out here is in none.
import type { Analysis, Masked, StandIn } from '../model/analysis.ts';
import { redactorOfChosen } from '../redact/create-mask.ts';
import { disclose } from '../redact/disclose.ts';
import { digestOf, placeholderOf, placeholdersIn } from '../redact/placeholder.ts';
import { AS_IT_IS } from '../redact/policy.ts';
import { withStandIns } from '../redact/stand-ins/policy.ts';
import { abridging } from './abridge.ts';
import { aroundChosen, withSections } from './narrow.ts';
import type { Choices } from './options.ts';

/** The same for a preview and for the export that follows it, and never stored. */
const KEY = crypto.getRandomValues(new Uint8Array(32));

export interface Outgoing {
  analysis: Analysis;
  /** For the user's own eyes, as the next two are. */
  masked: Masked[];
  standIns: StandIn[];
  /** The placeholder of each text that the user chose to mask. */
  chosen: Map<string, string>;
}

export function outgoing(whole: Analysis, { format, findings, sections, also, realValues, keep }: Choices): Outgoing {
  const redactor = redactorOfChosen({ key: KEY, also });
  // An id is a plain hash of addresses, and would confirm a guess at them.
  const policy = { ...(also.length > 0 ? redactor.policy : AS_IT_IS), id: (id: string) => digestOf(KEY, id) };
  const around = disclose(
    { ...aroundChosen(whole, findings), masked: [] },
    format === 'zip' ? policy : abridging(policy, whole.overview),
  );
  const narrowed = withSections(around, sections);

  const used = placeholdersIn(JSON.stringify({ ...narrowed, masked: [] }));
  const reasons = new Map(
    [...whole.masked, ...redactor.masked()].map(({ placeholder, reason }) => [placeholder, reason]),
  );
  const masked = Array.from(used, (placeholder) => ({
    placeholder,
    reason: reasons.get(placeholder) ?? 'a secret in a note',
  }));
  const real = { ...narrowed, masked: masked.map((one) => ({ ...one, reason: policy.foreign(one.reason) })) };
  const [analysis, standIns] = realValues ? [real, []] : withStandIns(real, around, keep);
  return { analysis, masked, standIns, chosen: new Map(also.map((text) => [text, placeholderOf(KEY, text)])) };
}
