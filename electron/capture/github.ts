import { relative, resolve, sep } from 'node:path';
import { storiesOf } from '../../shared/explain/story.ts';
import { CONFIDENCE_WORDS } from '../../shared/explain/wording.ts';
import type { Overview } from '../../shared/model/analysis.ts';
import { formatText } from '../../shared/model/text.ts';

// https://github.com/actions/toolkit/blob/main/packages/core/src/command.ts
const escapeMessage = (text: string) => text.replace(/[%\r\n]/g, encodeURIComponent);
const escapeProperty = (text: string) => text.replace(/[%\r\n:,]/g, encodeURIComponent);

/** One workflow command for each story, at its origin's line. GitHub wants paths from the top of the checkout. */
export function annotations(overview: Overview, base: string, workspace: string): string[] {
  return storiesOf(overview).map(({ lead: { hops }, headline, confidence, advice }) => {
    const place = hops.find((hop) => hop.place)?.place;
    const file = place && relative(workspace, resolve(base, place.file)).replaceAll(sep, '/');
    const properties = Object.entries({ file, line: place?.line, title: `Faultline (${CONFIDENCE_WORDS[confidence]})` })
      .filter(([, value]) => value !== undefined)
      .map(([name, value]) => `${name}=${escapeProperty(String(value))}`);
    return `::error ${properties.join(',')}::${escapeMessage(`${formatText(headline)}\n${formatText(advice.workaround)}`)}`;
  });
}
