import { STOP_WORDS, stopsOf, type Stop } from '../explain/story.ts';
import { elide } from '../graph/text.ts';
import type { Analysis, Note } from '../model/analysis.ts';
import type { Finding } from '../model/finding.ts';
import { formatHop, refsOverlap, type Hop, type Ref } from '../model/ref.ts';

const MOST_VICTIMS = 8;
const MOST_OF_A_KIND = 3;
const LONGEST_LABEL = 120;
const UNNAMED: Stop = { hop: { is: 'call', module: [], name: '' }, role: 'fails', values: [] };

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
  function node(hop: Hop, remark?: string, finding?: Finding): string {
    const name = formatHop(hop);
    const found = nodes.get(name) ?? { id: `n${nodes.size}`, remarks: new Set<string>() };
    nodes.set(name, found);
    if (remark) found.remarks.add(remark);
    notes.forEach((note, index) => isAbout(note, hop, finding) && found.remarks.add(`note ${index + 1}`));
    return found.id;
  }
  const attribute = (ref: Ref, remark: string) => node({ is: 'attribute', ref }, remark);
  const told = overview.findings.filter((finding) => finding.story === story);
  for (const finding of told.slice(0, MOST_VICTIMS)) {
    const stops = stopsOf(finding);
    const { resource, cause, cycle } = finding;
    const line = (stops.length > 0 ? stops : [UNNAMED]).map(({ hop, role }, index, all) =>
      node(hop, role && STOP_WORDS[role], index === all.length - 1 ? finding : undefined),
    );
    const end = line.at(-1);
    const label = cause === 'missed-unknown' ? '|should have been unknown|' : '';
    line.slice(1).forEach((id, index) => links.add(`${line[index]} ==>${index === 0 ? label : ''} ${id}`));
    if (cycle && end !== line[0]) links.add(`${end} ==> ${line[0]}`);
    for (const { resource, path } of finding.triggers.slice(0, MOST_OF_A_KIND)) {
      const trigger = attribute({ resource: resource ?? '', path }, 'planned to change');
      if (trigger !== line[0]) links.add(`${trigger} --> ${line[0]}`);
    }
    for (const suspect of cause ? [] : finding.suspects.slice(0, MOST_OF_A_KIND)) {
      if (suspect.origin && suspect.origin.resource !== resource)
        links.add(`${attribute(suspect.origin, 'suspect')} -.-> ${end}`);
    }
  }
  const boxes = [...nodes].map(([name, { id, remarks }]) => `${id}["${[name, ...remarks].map(escape).join('<br>')}"]`);
  return ['flowchart TD', ...boxes, ...links].join('\n  ');
}

function isAbout({ on }: Note, hop: Hop, finding?: Finding): boolean {
  if ('finding' in on) return on.finding === finding?.id;
  return hop.is === 'attribute' && refsOverlap(hop.ref, on);
}
