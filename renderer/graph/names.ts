// What a screen reader says for each part of the graph.
import { STAGE_WORDS } from '../../shared/explain/wording.ts';
import { meaningOf } from '../../shared/graph/drawing/links.ts';
import type { Spot } from '../../shared/graph/drawing/notes.ts';
import { roleWords, statusOf, valueAtStage } from '../../shared/graph/drawing/typeset.ts';
import type { Graph, GraphStage, Link } from '../../shared/graph/graph.ts';
import { formatRef } from '../../shared/model/ref.ts';
import { count } from '../../shared/model/words.ts';

const spoken = (...parts: (string | undefined)[]): string =>
  parts.flatMap((part) => (part ? [part.replace(/^[▲✕◆?] /, '')] : [])).join(', ');

export function nameOfRow({ card, row }: Spot, stage: GraphStage): string {
  const port = card.ports[row - 1];
  const own = card.is === 'unnamed' ? spoken(...card.context, card.title) : card.id;
  if (!port) {
    const actions = Object.entries(card.tally?.actions ?? {}).map(([action, amount]) => `${amount} ${action}`);
    return spoken(own, card.tally && count(card.tally.instances, 'resource'), ...actions, statusOf(card, stage)?.text);
  }
  const value = valueAtStage(port.values, stage);
  const name = card.is === 'unnamed' ? own : formatRef(port.ref);
  return spoken(
    name,
    port.role && roleWords(port.role, port.silent),
    value && `${STAGE_WORDS[value.stage]} ${value.text}`,
    port.remark,
  );
}

export const nameOfLink = (link: Link, graph: Graph, stage: GraphStage): string =>
  spoken(
    `${formatRef(link.from)} to ${formatRef(link.to)}`,
    meaningOf(link.look, graph, stage),
    link.count > 1 ? `and ${count(link.count - 1, 'more edge')}` : undefined,
  );
