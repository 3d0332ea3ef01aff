// The parts of a report that show the evidence itself.
import { STOP_WORDS, type Stop } from '../explain/story.ts';
import { STAGE_WORDS } from '../explain/wording.ts';
import type { Resource } from '../model/analysis.ts';
import { uniqueBy } from '../model/collections.ts';
import type { Contrast, Finding } from '../model/finding.ts';
import { embeddedJson } from '../model/json.ts';
import { formatPath, startsWith, type Path } from '../model/path.ts';
import { formatPlace } from '../model/place.ts';
import type { Action } from '../model/plan.ts';
import { formatHop, formatRef } from '../model/ref.ts';
import { formatValue, NULL, type Value } from '../model/value.ts';
import { encodedText } from '../redact/encoded.ts';
import { differences } from '../values/differences.ts';
import { sidesOf } from '../values/rows.ts';
import { code, paragraph, prose, type Block, type Line } from './document.ts';

const textOf = (value: Value): string =>
  value.kind === 'string' && value.value.trim().includes('\n') ? value.value : formatValue(value);

const LONG = 8;

/** Of a long text, the lines that the other lacks, each between its neighbours. */
function changedLines(text: string, other: string): string {
  const [lines, others] = [text.split('\n'), new Set(other.split('\n'))];
  const isNew = (index: number) => index in lines && !others.has(lines[index] ?? '');
  const isShown = (index: number) => isNew(index - 1) || isNew(index) || isNew(index + 1);
  if (lines.length <= LONG || !lines.some((_, index) => isNew(index))) return text;
  return lines
    .flatMap((line, index) => (isShown(index) ? line : index === 0 || isShown(index - 1) ? '…' : []))
    .join('\n');
}

/** A long document gets a line for each member, unless its layout is all that differs. */
function laidOut(values: Value[]): string[] {
  const [one, other] = values.map((value) =>
    value.kind === 'string' && value.value.length > 100 && embeddedJson(value)
      ? JSON.stringify(JSON.parse(value.value), null, 2)
      : undefined,
  );
  return one && other && one !== other ? [one, other] : values.map(textOf);
}

export function contrastBlocks(label: string, contrasts: Contrast[]): Block[] {
  return contrasts.flatMap((contrast): Block[] => {
    const [{ resource, path }, [from, to]] = [contrast, sidesOf(contrast)];
    const plain = [from, to].flatMap(({ value }) => (value.kind === 'string' && encodedText(value.value)) || []);
    const [before = '', after = ''] = plain.length === 2 ? plain : laidOut([from.value, to.value]);
    const remark = plain.length === 2 ? [', decoded from base64'] : [];
    return [
      paragraph({ strong: label }, ' ', { code: formatRef({ resource: resource ?? '', path }) }, ...remark),
      {
        is: 'sides',
        from: { label: STAGE_WORDS[from.stage], text: changedLines(before, after) },
        to: { label: STAGE_WORDS[to.stage], text: changedLines(after, before) },
      },
    ];
  });
}

export const stopLines = (stops: Stop[]): Line[] =>
  stops.map(({ hop, role }) => [
    { code: formatHop(hop) },
    ...(hop.place ? [' at ', { code: formatPlace(hop.place) }] : []),
    ...(hop.expression && !hop.expression.includes('\n') ? [': ', { code: hop.expression }] : []),
    ...(role === 'cut' ? [` (${STOP_WORDS[role]})`] : []),
  ]);

const PLANNED: Record<Action, string> = {
  'no-op': 'has no planned change',
  create: 'will be created',
  read: 'will be read during apply',
  update: 'will be updated in-place',
  replace: 'must be replaced',
  delete: 'will be destroyed',
  forget: 'will be forgotten',
};
const MOST_ATTRIBUTES = 12;

/** What was planned for these instances, in the manner of a plan. */
export function planText(resources: Resource[]): string {
  const entries = resources.flatMap(
    ({ address, action, stages: { prior, planned }, forcedBy, progress, importing, tainted }) => {
      if (!action) return [];
      const before = prior?.value ?? NULL;
      const changes =
        planned && before.kind === 'object' && action !== 'delete' ? differences(before, planned.value) : [];
      // Whatever a provider computes becomes unknown in a replacement, which says nothing about the fault.
      const isForcing = (path: Path) => forcedBy.some((forcing) => startsWith(path, forcing));
      const lines = changes
        .filter(({ path, after }) => action !== 'replace' || after.kind !== 'unknown' || isForcing(path))
        .map(({ path, before, after }) => ({
          text: `${formatPath(path)}: ${formatValue(before)} -> ${formatValue(after)}`,
          forces: isForcing(path),
        }))
        .sort((one, other) => Number(other.forces) - Number(one.forces))
        .map(({ text, forces }) => `    ${text}${forces ? ' (forces replacement)' : ''}`);
      const rest = changes.length - Math.min(lines.length, MOST_ATTRIBUTES);
      const remarks = [
        importing && 'imported',
        tainted && 'tainted',
        progress !== 'unrecorded' && progress?.replace('-', ' '),
      ].filter(Boolean);
      const head = `${address} ${PLANNED[action]}${remarks.length > 0 ? ` [${remarks.join(', ')}]` : ''}`;
      return [head, ...lines.slice(0, MOST_ATTRIBUTES), ...(rest > 0 ? [`    and ${rest} more`] : [])];
    },
  );
  return entries.join('\n');
}

export const errorBlocks = (findings: Finding[]): Block[] =>
  uniqueBy(
    findings.flatMap(({ errors }) => errors),
    ({ text }) => text,
  ).map(({ text }) => code('console', text));

export function logBlocks(findings: Finding[]): Block[] {
  const quotes = findings.flatMap(({ log, exchanges }) => [
    ...log.map(({ place, text }) => ({ caption: formatPlace(place), text })),
    ...exchanges.map(({ place, operation, status, sent, received }) => ({
      caption: `${formatPlace(place)}, ${operation}${status ? `, status ${status}` : ''}`,
      text: received === undefined ? sent : `${sent}\n\n${received}`,
    })),
  ]);
  return uniqueBy(quotes, ({ caption }) => caption).flatMap(({ caption, text }) => [
    paragraph(...prose(caption)),
    code('console', text),
  ]);
}
