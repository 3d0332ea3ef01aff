import type { Edge } from '../model/analysis.ts';
import { uniqueBy } from '../model/collections.ts';
import { overlaps } from '../model/path.ts';
import { formatHop, formatRef, whole, type Ref } from '../model/ref.ts';
import { count, enumerate } from '../model/words.ts';
import { cardAt } from './loop.ts';
import type { GraphSource, Question } from './request.ts';
import { BLANK, type Mark, type Sketch, type SketchEdge } from './sketch.ts';
import { edgesLeaving, providerOn, walk } from './walk.ts';
import { whyReplaced, whyUnknown } from './why.ts';

export function answer(source: GraphSource, { ask, ...asked }: Question): Sketch {
  const sketch = { unknown: whyUnknown, replacement: whyReplaced, readers: whoReads }[ask](source, asked);
  const own: Mark[] = asked.path.length > 0 ? [{ ref: asked, role: 'asked' }] : [];
  const isConfigured = source.overview.files.some(
    ({ format }) => format === 'configuration' || format === 'plan-binary',
  );
  const sentence = isConfigured
    ? sketch.sentence
    : `${sketch.sentence} Without the configuration, edges may be missing.`;
  return { ...sketch, sentence, addresses: [asked.resource], marks: [...sketch.marks, ...own] };
}

function whoReads(source: GraphSource, asked: Ref): Sketch {
  const reading = ({ resource, path }: Ref) =>
    edgesLeaving(source, resource).filter(
      ({ from, look }) => overlaps(from.path, path) && (look !== 'order' || path.length === 0),
    );
  const strides: Edge[][] = [];
  walk([asked], (ref) => {
    const edges = reading(ref);
    strides.push(edges);
    return edges.map(({ to }) => to);
  });
  const edges = strides.flat();

  const direct = new Set(reading(asked).map(readerOn));
  const all = new Set(edges.flatMap((edge) => [readerOn(edge), formatRef(edge.to)]));
  const further = all.size - direct.size;
  const name = formatRef(asked);
  const verb = edges.some(({ look }) => look === 'order') ? 'needed' : 'read';
  const beyond = further > 0 ? `, and through ${direct.size > 1 ? 'them' : 'it'} by ${count(further, 'other')}` : '';
  const sentence =
    direct.size > 0
      ? `${name} is ${verb} by ${enumerate([...direct])}${beyond}.`
      : `No resource or provider block in these files reads ${name}.`;
  const providers = edges.flatMap((edge) => providerOn(edge) ?? []).map(cardAt);
  return { ...BLANK, sentence, edges: edges.flatMap(throughProvider), unnamed: uniqueBy(providers, ({ id }) => id) };
}

function readerOn(edge: Edge): string {
  const provider = providerOn(edge);
  return provider ? formatHop(provider) : formatRef(edge.to);
}

/** A provider block gets a card between what it reads and what it serves. */
function throughProvider(edge: Edge): SketchEdge[] {
  const provider = providerOn(edge);
  if (!provider) return [edge];
  const card = whole(cardAt(provider).id);
  return [
    { ...edge, to: card },
    { ...edge, from: card },
  ];
}
