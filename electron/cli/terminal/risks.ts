import type { Address } from '../../../shared/model/address.ts';
import type { Risk } from '../../../shared/model/finding.ts';
import { formatRef } from '../../../shared/model/ref.ts';
import { quote } from '../../../shared/model/shell.ts';
import type { Text } from '../../../shared/model/text.ts';
import { count, enumerate } from '../../../shared/model/words.ts';
import { SHELL } from '../shell.ts';
import { Page, type Stream } from './page.ts';

export interface Checked {
  risks: Risk[];
  accepted: Risk[];
  unchecked: Address[];
}

export function risksText({ risks, accepted, unchecked }: Checked, stream: Stream): string {
  const page = new Page(stream);
  if (risks.length === 0)
    page.paragraph('nothing that this plan reads is expected to change against it.', {
      lead: 'NO RISK FOUND:',
      style: ['bold', 'green'],
    });
  else
    page.paragraph('planned as unchanged, read by other resources, and likely to change.', {
      lead: `${count(risks.length, 'risk').toUpperCase()}:`,
      style: ['bold', 'yellow'],
    });

  for (const { origin, victims, silent, reason, wayAround } of risks) {
    const failing = victims.filter((victim) => !silent.includes(victim));
    const item = (lead: string, text: Text | string) =>
      page.paragraph(text, { lead, style: 'dim', indent: 2, hanging: 4 });
    page.gap().line([formatRef(origin), 'bold']);
    item('Why:', reason);
    if (failing.length > 0) item('Would fail:', enumerate(failing, 8));
    if (silent.length > 0) item('Would keep the old value:', enumerate(silent, 8));
    item('Way around:', wayAround);
    item('To accept it:', `--accept ${quote(formatRef(origin), SHELL)}`);
  }
  page.gap();
  if (accepted.length > 0)
    page.paragraph(`${enumerate(accepted.map(({ origin }) => formatRef(origin)))}.`, { lead: 'Accepted:' });
  printUnchecked(page, unchecked);
  return page.toString();
}

export function printUnchecked(page: Page, unchecked: Address[]): void {
  if (unchecked.length > 0)
    page.paragraph(`${enumerate(unchecked)}, whose source is not in these files.`, {
      lead: 'Not checked:',
      style: 'yellow',
    });
}
