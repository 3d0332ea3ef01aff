import { groupRisks, reachOfRisk, tallyRisks, type RiskGroup } from '../../../shared/explain/risks.ts';
import type { Address } from '../../../shared/model/address.ts';
import type { Risk } from '../../../shared/model/finding.ts';
import { formatRef } from '../../../shared/model/ref.ts';
import { quote } from '../../../shared/model/shell.ts';
import { formatText, type Text } from '../../../shared/model/text.ts';
import { enumerate } from '../../../shared/model/words.ts';
import { SHELL } from '../shell.ts';
import { Page, type Stream } from './page.ts';

interface Checked {
  risks: Risk[];
  accepted: Risk[];
  unchecked: Address[];
}

const MOST_POSSIBLE = 10;

/** Only the risks that set the exit status are told in full: with `strict`, all. */
export function risksText({ risks, accepted, unchecked }: Checked, stream: Stream, strict: boolean): string {
  const page = new Page(stream);
  const groups = groupRisks(risks);
  const told = groups.filter(({ likely }) => likely || strict);
  const possible = groups.filter(({ likely }) => !likely && !strict);
  if (told.length === 0)
    page.paragraph(
      possible.length > 0
        ? 'the plan shows no sign that a value will change against it, but one of those below still can.'
        : 'nothing that this plan reads is expected to change against it.',
      {
        lead: possible.length > 0 ? 'NO LIKELY RISK:' : 'NO RISK FOUND:',
        style: possible.length > 0 ? 'bold' : ['bold', 'green'],
      },
    );
  else
    page.paragraph('what other resources read is planned as unchanged, and may not stay so.', {
      lead: `${formatText(tallyRisks(told)).toUpperCase()}:`,
      style: ['bold', 'yellow'],
    });

  for (const group of told) printRisk(page, group);
  if (possible.length > 0) printPossible(page, possible);
  page.gap();
  if (accepted.length > 0)
    page.paragraph(`${enumerate(groupRisks(accepted).map(({ origin }) => formatRef(origin)))}.`, { lead: 'Accepted:' });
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

function printRisk(page: Page, { origin, risks, failing, silent, reason, wayAround }: RiskGroup): void {
  const item = (lead: string, text: Text | string) =>
    page.paragraph(text, { lead, style: 'dim', indent: 2, hanging: 4 });
  page.gap().line([formatRef(origin), 'bold']);
  item('Why:', reason);
  if (risks.length > 1) item('In:', enumerate(risks.map((risk) => risk.origin.resource)));
  if (failing.length > 0) item('Would fail:', enumerate(failing, 8));
  if (silent.length > 0) item('Would keep the old value:', enumerate(silent, 8));
  item('Way around:', wayAround);
  item('To accept it:', `--accept ${quote(formatRef(origin), SHELL)}`);
}

function printPossible(page: Page, groups: RiskGroup[]): void {
  page.gap().paragraph('only their names suggest that these change. --strict explains them, and exits 2 for them.', {
    lead: `${formatText(tallyRisks(groups))}:`,
  });
  for (const group of groups.slice(0, MOST_POSSIBLE))
    page.line('  ', formatRef(group.origin)).line('    ', [formatText(reachOfRisk(group)), 'dim']);
  if (groups.length > MOST_POSSIBLE) page.line(`  and ${groups.length - MOST_POSSIBLE} more`);
}
