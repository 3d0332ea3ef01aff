import { victimWord } from '../explain/wording.ts';
import { attributesOverlap, refOfHop } from '../graph/refs.ts';
import { elide } from '../graph/text.ts';
import type { Analysis, Note } from '../model/analysis.ts';
import { type Finding, formatRef } from '../model/finding.ts';
import { formatPath } from '../model/path.ts';
import { victimOf } from '../explain/verdict.ts';

const MOST_VICTIMS = 8;
const MOST_OF_A_KIND = 3;
const LONGEST_LABEL = 120;

/** Mermaid reads Markdown and HTML inside labels, so all but the plainest characters become its numeric entities. */
const escape = (text: string): string =>
  elide(text, LONGEST_LABEL).replace(
    /[^\p{L}\p{N} .,_-]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu,
    (character) => `#${character.codePointAt(0)};`,
  );

/** The fault lines of a story, with the numbers of the notes on them. */
export function mermaidOf({ overview, notes }: Analysis, story: string): string {
  const nodes = new Map<string, { id: string; remarks: Set<string> }>();
  const links = new Set<string>();
  function node(name: string, remark?: string, finding?: Finding): string {
    const found = nodes.get(name) ?? { id: `n${nodes.size}`, remarks: new Set<string>() };
    nodes.set(name, found);
    if (remark) found.remarks.add(remark);
    notes.forEach((note, index) => isAbout(note, name, finding) && found.remarks.add(`note ${index + 1}`));
    return found.id;
  }

  const findings = overview.findings.filter((finding) => finding.story === story);
  for (const finding of findings.slice(0, MOST_VICTIMS)) {
    const { origin, resource, hops, cause } = finding;
    const start = origin && origin.resource !== resource ? node(formatRef(origin), 'starts here') : undefined;
    const between = hops.slice(start ? 1 : 0, -1).map(({ name }) => node(name));
    const end = node(victimOf(finding), victimWord(finding), finding);
    const line = [...(start ? [start] : []), ...between, end];
    const label = start && cause === 'missed-unknown' ? '|should have been unknown|' : '';
    line.slice(1).forEach((id, index) => links.add(`${line[index]} ==>${index === 0 ? label : ''} ${id}`));
    for (const { resource, path } of finding.triggers.slice(0, MOST_OF_A_KIND)) {
      const trigger = node(formatRef({ resource: resource ?? '', attribute: formatPath(path) }), 'planned to change');
      if (trigger !== line[0]) links.add(`${trigger} --> ${line[0]}`);
    }
    for (const suspect of cause ? [] : finding.suspects.slice(0, MOST_OF_A_KIND)) {
      if (suspect.origin && suspect.origin.resource !== resource)
        links.add(`${node(formatRef(suspect.origin), 'suspect')} -.-> ${end}`);
    }
  }
  const boxes = [...nodes].map(([name, { id, remarks }]) => `${id}["${[name, ...remarks].map(escape).join('<br>')}"]`);
  return ['flowchart TD', ...boxes, ...links].join('\n  ');
}

function isAbout({ on }: Note, name: string, finding?: Finding): boolean {
  if ('finding' in on) return on.finding === finding?.id;
  const ref = refOfHop(name);
  return ref?.resource === on.resource && attributesOverlap(ref.attribute, on.attribute);
}
