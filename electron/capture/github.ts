import { relative, resolve, sep } from 'node:path';
import { CONFIDENCE_WORDS } from '../../shared/explain/wording.ts';
import { uniqueBy } from '../../shared/model/collections.ts';
import type { Finding } from '../../shared/model/finding.ts';

// https://github.com/actions/toolkit/blob/main/packages/core/src/command.ts
const escapeMessage = (text: string) => text.replace(/[%\r\n]/g, encodeURIComponent);
const escapeProperty = (text: string) => text.replace(/[%\r\n:,]/g, encodeURIComponent);

/** One workflow command for each story, at its origin's line. GitHub wants paths from the top of the checkout. */
export function annotations(findings: Finding[], base: string, workspace: string): string[] {
  return uniqueBy(findings, ({ story }) => story).map(({ hops, headline, confidence, advice }) => {
    const place = hops.find((hop) => hop.place)?.place;
    const file = place && relative(workspace, resolve(base, place.file)).replaceAll(sep, '/');
    const properties = Object.entries({ file, line: place?.line, title: `Faultline (${CONFIDENCE_WORDS[confidence]})` })
      .filter(([, value]) => value !== undefined)
      .map(([name, value]) => `${name}=${escapeProperty(String(value))}`);
    return `::error ${properties.join(',')}::${escapeMessage(`${headline}\n${advice.workaround}`)}`;
  });
}
