import { storiesOf } from '../../../shared/explain/story.ts';
import type { Address } from '../../../shared/model/address.ts';
import type { Overview } from '../../../shared/model/analysis.ts';
import { printProblems, printStory } from './diagnosis.ts';
import { Page, type Stream } from './page.ts';
import { printUnchecked } from './risks.ts';

/** What a check of the configuration alone found, and what that holds for. */
export function foresightText(overview: Overview, unchecked: Address[], hasState: boolean, stream: Stream): string {
  const page = new Page(stream);
  const [first] = overview.findings;
  if (!first)
    page.paragraph(
      'the configuration shows no cycle, and no count or for_each that cannot be planned. No plan was checked.',
      {
        lead: 'NOTHING FOUND:',
        style: ['bold', 'green'],
      },
    );
  else {
    const holds =
      first.kind === 'cycle'
        ? 'whatever the state and the variables.'
        : hasState
          ? 'with this state, and the variables as these files set them.'
          : 'for a first apply, with the variables as these files set them. No state is at hand.';
    page.paragraph(`this holds ${holds}`, { lead: 'A PLAN WOULD FAIL:', style: ['bold', 'red'] });
  }
  for (const story of storiesOf(overview)) printStory(page, story);
  printProblems(page.gap(), overview.files);
  printUnchecked(page, unchecked);
  return page.toString();
}
