// The words of a review, which the terminal, the comment and the explorer share. It takes a review that is masked.
import { movedBlock } from '../config/refactoring.ts';
import { blockOf, type Address } from '../model/address.ts';
import { groupBy } from '../model/collections.ts';
import { formatPath } from '../model/path.ts';
import { EFFECTS, type Danger, type Gate, type Move, type Part, type Reason, type Review } from '../model/review.ts';
import { addressed, counted, joinTexts, listed, say, those, type Text } from '../model/text.ts';
import { excerpts, readable } from '../values/readable.ts';

const REASON_WORDS = {
  edit: 'Edit',
  drift: 'Outside change',
  rename: 'Rename',
  'deferred-read': 'Postponed read',
  recurring: 'In every plan',
  requested: 'Requested',
  none: 'Not explained',
} as const;

export const wordFor = ({ reason }: Reason) => REASON_WORDS[reason ?? 'none'];

const VERBS = {
  create: 'add',
  update: 'change',
  replace: 'replace',
  delete: 'destroy',
  forget: 'forget',
  read: 'read',
  import: 'import',
  move: 'move',
} as const;

/** `3 to add, 1 to replace`. */
export const tallyText = (counts: Partial<Review['counts']>): Text =>
  joinTexts(
    those(
      ...[...EFFECTS, 'import' as const, 'move' as const].map(
        (effect) => !!counts[effect] && say`${counts[effect]} to ${VERBS[effect]}`,
      ),
      !!counts.output && counted(counts.output, 'output'),
    ),
    say`, `,
  );

/** How many changes of each kind each reason has. It only changes what another reason replaces. */
export function effectsOf({ changes, dangers }: Review): (reason: Reason) => Partial<Review['counts']> {
  const all = new Map<string, Partial<Review['counts']>>();
  const forcing = new Map(dangers.flatMap((one) => (one.action === 'replace' ? [[one.resource, one.reasons]] : [])));
  for (const { address, action: planned, reasons } of changes) {
    for (const id of reasons) {
      const action = planned === 'replace' && !forcing.get(address)?.includes(id) ? 'update' : planned;
      const counts = all.get(id) ?? {};
      all.set(id, Object.assign(counts, { [action]: (counts[action] ?? 0) + 1 }));
    }
  }
  return ({ id }) => all.get(id) ?? {};
}

/** The instances of one block that are destroyed in the same way for the same reasons. */
export interface DangerGroup {
  first: Danger;
  resources: Address[];
  /** `aws_x.y (3 instances)`. */
  subject: Text;
  /** `replaced, forced by name`. */
  fate: Text;
  /** With their numbers in the review. */
  reasons: { number: number; reason: Reason }[];
}

export function dangerGroupsOf({ dangers, reasons }: Review): DangerGroup[] {
  const numbered = new Map(reasons.map((reason, index) => [reason.id, { number: index + 1, reason }]));
  const keyOf = ({ resource, action, deposed, forcedBy, reasons: ids, movesTo }: Danger) =>
    `${blockOf(resource)} ${action} ${!deposed} ${!movesTo} ${forcedBy.map(formatPath)} ${ids}`;
  return [...groupBy(dangers, keyOf).values()].flatMap((all) =>
    all.slice(0, 1).map((first) => {
      const { resource, action, deposed, createsFirst, forcedBy, movesTo } = first;
      const forced = forcedBy.length > 0 ? say`, forced by ${listed(forcedBy.map((path) => [{ path }]))}` : [];
      const fate =
        action === 'replace'
          ? say`replaced${createsFirst ? ' (new one first)' : ''}${forced}`
          : say`${deposed ? 'old object ' : ''}destroyed${movesTo ? ' for want of a moved block' : ''}`;
      return {
        first,
        resources: all.map((one) => one.resource),
        subject: all.length > 1 ? say`${addressed(blockOf(resource))} (${all.length} instances)` : addressed(resource),
        fate,
        reasons: first.reasons.flatMap((id) => numbered.get(id) ?? []),
      };
    }),
  );
}

interface ValueLine {
  sign: '-' | '+' | '~';
  text: string;
}

/** What differs where a reason starts, in lines of about `width`. */
export function valueLinesOf({ deltas, starts }: Pick<Reason, 'deltas' | 'starts'>, width: number): ValueLine[] {
  return deltas.flatMap((delta) => {
    const where = delta.times > 1 ? `  (on ${delta.times})` : starts.length > 1 ? `  (on ${delta.resource})` : '';
    return readable(delta).flatMap(({ name: plain, before, after, byLine }): ValueLine[] => {
      const name = delta.decoded ? `${plain} (base64)` : plain;
      const cut = (sign: '-' | '+', text: string): ValueLine => ({ sign, text: `  ${excerpts(text, '', width)[0]}` });
      if (byLine)
        return [
          { sign: '~', text: `${name}:${where}` },
          ...before.map((line) => cut('-', line)),
          ...after.map((line) => cut('+', line)),
        ];
      const [old, fresh] = [before[0], after[0]];
      const room = Math.max(24, width - name.length - where.length - 8);
      if (old === undefined && fresh === undefined) return [{ sign: '~', text: `${name} = (sensitive value)${where}` }];
      if (old === undefined || fresh === undefined)
        return [
          {
            sign: old === undefined ? '+' : '-',
            text: `${name} = ${excerpts(old ?? fresh ?? '', '', room)[0]}${where}`,
          },
        ];
      const half = old.length + fresh.length <= room ? room : Math.max(24, Math.floor(room / 2));
      return [{ sign: '~', text: `${name} = ${excerpts(old, fresh, half).join(' -> ')}${where}` }];
    });
  });
}

/** For the root module. */
export const movedBlocks = (moves: readonly Move[]): string =>
  moves
    .map(({ from, to, edits, masked }) => {
      const note = edits.length > 0 ? `# It also has another ${edits.map(formatPath).join(', ')}.\n` : '';
      const warning = masked ? '# A key is masked here: write the real one.\n' : '';
      return `${warning}${note}${movedBlock(from, to)}\n`;
    })
    .join('\n');

/** A replacement destroys, as Terraform counts it. */
export const MEETS: Record<Gate, (part: Part) => boolean> = {
  'data-loss': ({ review }) => review.dangers.some(({ losesData }) => losesData),
  destroy: ({ review }) => review.dangers.length > 0,
  replace: ({ review }) => review.counts.replace > 0,
  risk: ({ risks }) => risks.some(({ likely }) => likely),
  change: ({ review }) => Object.values(review.counts).some((amount) => amount > 0),
};

/** `2 destroys and replacements; 1 loses data.` */
export function dangerLine({ dangers, counts }: Review): Text | undefined {
  const lossy = dangers.filter(({ losesData }) => losesData).length;
  const kinds = those(
    counts.delete > 0 && counted(counts.delete, 'destroy'),
    counts.replace > 0 && counted(counts.replace, 'replacement'),
  );
  if (kinds.length === 0) return undefined;
  return say`${listed(kinds)}${lossy > 0 ? say`, of which ${lossy} ${lossy === 1 ? 'loses' : 'lose'} data` : []}.`;
}
