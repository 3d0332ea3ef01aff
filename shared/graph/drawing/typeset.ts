// The text of a card, line by line. Widths come from a table and not from a browser, so that exports have them too.
import { STAGE_WORDS } from '../../explain/wording.ts';
import { formatPath } from '../../model/path.ts';
import { ACTIONS, type Action } from '../../model/plan.ts';
import { count } from '../../model/words.ts';
import type { Card, GraphStage, Port, Role, ShortValue, Tally } from '../graph.ts';
import { wrap } from '../text.ts';

/** The width of a character, generous enough for any common font, and the height of a line. See drawing.css. */
const STYLES = {
  context: { width: 6.7, height: 15 },
  title: { width: 7.9, height: 19 },
  heading: { width: 7.2, height: 18 },
  name: { width: 7.3, height: 18 },
  value: { width: 6.7, height: 16 },
  words: { width: 6.1, height: 16 },
  tag: { width: 6.7, height: 16 },
};

export interface Span {
  text: string;
  style: keyof typeof STYLES;
  /** A further class, which gives the colour. */
  tone?: string;
  /** In place of the text's own width, to make a column. */
  width?: number;
}

export interface Line {
  spans: Span[];
  right?: Span;
  indent?: number;
  /** It holds the value of the stage that is shown. */
  current?: boolean;
}

export const PADDING = { x: 12, y: 6 };
export const SPAN_GAP = 10;
const BADGE_INDENT = 28;
const STAGE_COLUMN = 66;
const NARROWEST = 180;
const LONGEST_NAME = 44;
const LONGEST_SENTENCE = 38;

export const GLYPHS: Record<Action, string> = {
  'no-op': '=',
  create: '+',
  read: '←',
  update: '~',
  replace: '±',
  delete: '−',
  forget: '·',
};

const DONE: Record<Action, string> = {
  'no-op': '',
  create: 'created',
  read: 'read',
  update: 'updated',
  replace: 'replaced',
  delete: 'destroyed',
  forget: 'forgotten',
};

const ROLE_WORDS: Record<Role, string> = {
  origin: '▲ starts here',
  victim: '✕ fails here',
  both: '▲ starts and fails here',
  suspect: '? may start here',
  trigger: 'sets it off',
  fallout: 'follows from it',
  asked: 'in focus',
  root: '◆ root',
};

export const roleWords = (role: Role, silent?: boolean): string =>
  silent ? ROLE_WORDS[role].replace('fails', 'shows') : ROLE_WORDS[role];

export const widthOf = ({ text, style, width }: Span): number => width ?? text.length * STYLES[style].width;
export const heightOf = ({ spans }: Line): number => STYLES[spans[0]?.style ?? 'words'].height;

const linesOf = (text: string, style: Span['style'], tone?: string): Line[] =>
  wrap(text, style === 'words' || style === 'heading' ? LONGEST_SENTENCE : LONGEST_NAME).map((part) => ({
    spans: [{ text: part, style, tone }],
  }));

const withRight = (lines: Line[], right?: Span): Line[] =>
  lines.map((line, i) => (i === 0 ? { ...line, right } : line));

/** The header's lines, then each port's. Their heights are the same at every stage. */
export const typeset = (card: Card, stage: GraphStage): Line[][] => [
  headerLines(card, stage),
  ...card.ports.map((port) => portLines(port, stage, card.is === 'unnamed')),
];

function headerLines(card: Card, stage: GraphStage): Line[] {
  const title = linesOf(card.title, card.is === 'unnamed' ? 'heading' : 'title');
  const indent = card.action || card.tally ? BADGE_INDENT : 0;
  return [
    ...card.context.flatMap((text) => linesOf(text, 'context')),
    ...withRight(title, statusOf(card, stage)),
    ...(card.tally ? [tallyLine(card.tally)] : []),
  ].map((line) => ({ ...line, indent }));
}

export function statusOf({ action, progress, tally, findings }: Card, stage: GraphStage): Span | undefined {
  if (tally)
    return findings.length > 0
      ? { text: `✕ ${count(findings.length, 'finding')}`, style: 'tag', tone: 'fault' }
      : undefined;
  if (!action || action === 'no-op') return undefined;
  const status = (text: string, tone: string): Span => ({ text, style: 'words', tone });
  if (stage !== 'actual' || !progress || progress === 'unrecorded')
    return status(action === 'delete' ? 'destroy' : action, action);
  if (progress === 'finished') return status(DONE[action], action);
  return progress === 'failed' ? status('failed', 'fault') : status('not started', 'muted');
}

export function tallyLine({ instances, actions }: Tally): Line {
  const changes = ACTIONS.filter((action) => action !== 'no-op' && actions[action]).map((action): Span => ({
    text: `${GLYPHS[action]}${actions[action]}`,
    style: 'value',
    tone: action,
  }));
  return { spans: [{ text: count(instances, 'resource'), style: 'words' }, ...changes] };
}

/** What a port shows after the apply: the result, or else how far it got. */
export const valueAtStage = (values: ShortValue[], stage: GraphStage): ShortValue | undefined =>
  values.find((value) => value.stage === stage) ??
  (stage === 'actual' ? values.find((value) => value.stage === 'replanned') : undefined);

function portLines({ ref, role, silent, remark, values }: Port, stage: GraphStage, isUnnamed: boolean): Line[] {
  const tag: Span | undefined = role && { text: roleWords(role, silent), style: 'tag', tone: role };
  const attribute = formatPath(ref.path);
  const name: Line[] = attribute
    ? withRight(linesOf(attribute, 'name'), tag)
    : tag && !(isUnnamed && remark && role === 'suspect')
      ? [{ spans: [tag] }]
      : [];
  const rows = valueLines(values, stage);
  const longest = Math.max(...values.map(({ text }) => text.length));
  const sharesLine = !role && rows.length === 1 && attribute.length + longest <= LONGEST_NAME;
  return [
    ...(sharesLine ? withRight(name, rows[0]?.spans[0]) : [...name, ...rows]),
    ...(remark ? linesOf(remark, 'words', role) : []),
  ];
}

/** The stage's value; or the two that a finding contrasts, which the graph opens on. At another stage the earlier gives way. */
function valueLines(values: ShortValue[], stage: GraphStage): Line[] {
  const spanOf = (value?: ShortValue): Span => ({
    text: value?.text ?? '—',
    style: 'value',
    tone: value?.tone ?? 'absent',
  });
  const current = valueAtStage(values, stage);
  const [earlier, later] = values.filter(({ contrasted }) => contrasted);
  if (!later) return values.length > 0 ? [{ spans: [spanOf(current)] }] : [];
  const other = current && current !== later && stage !== 'planned' ? current : earlier;
  return values
    .filter((value) => value === other || value === later)
    .map((value) => ({
      spans: [{ text: STAGE_WORDS[value.stage], style: 'words', width: STAGE_COLUMN }, spanOf(value)],
      current: value === current,
    }));
}

export interface Measure {
  width: number;
  height: number;
  /** The header, then each port: where it lies, and at what height edges meet it. */
  rows: { top: number; height: number; anchor: number }[];
}

export function measure(card: Card): Measure {
  const stages = (['prior', 'planned', 'actual'] as const).map((stage) => typeset(card, stage));
  const widths = stages
    .flat(2)
    .map(({ spans, right, indent = 0 }) =>
      [...spans, ...(right ? [right] : [])].reduce((sum, span) => sum + SPAN_GAP + widthOf(span), indent - SPAN_GAP),
    );
  let height = 0;
  const rows = (stages[0] ?? []).map((lines, index) => {
    const top = height;
    height += lines.reduce((sum, line) => sum + heightOf(line), 2 * PADDING.y);
    return {
      top,
      height: height - top,
      anchor: index === 0 ? Math.round(height / 2) : top + PADDING.y + STYLES.name.height / 2,
    };
  });
  return { width: Math.ceil(Math.max(NARROWEST, ...widths) / 4) * 4 + 2 * PADDING.x, height, rows };
}

/** The space that a frame keeps around its cards, and above them for its title. */
export const FRAME = { padding: 14, top: 32 };
export const frameTitleWidth = (title: string): number => Math.ceil(widthOf({ text: title, style: 'name' })) + 44;
