// Provenance says what a value was made from. This says which of that makes it unknown, or sensitive.
import type { Obstacle } from '../evaluator.ts';
import { factsOf } from './facts.ts';
import type { Links, Term } from './term.ts';
import { hopsOf, type Trail } from './trail.ts';

/** Nearest first, each by its shortest path. */
function search(starts: Term[], next: (links: Links) => Term[]): Obstacle[] {
  const found: Obstacle[] = [];
  const trails = new Map<Term, Trail | undefined>(starts.map((term) => [term, undefined]));
  for (const [term, onwards] of trails) {
    const links = term.links();
    const trail = links.hop ? { hop: links.hop, onwards } : onwards;
    const inner = next(links);
    const { attribute, impurity, mark } = links;
    if (inner.length === 0 || impurity || mark)
      found.push({ value: term.value, attribute, impurity, mark, via: hopsOf(trail) });
    for (const part of inner) if (!trails.has(part)) trails.set(part, trail);
  }
  return found;
}

const isInDoubt = ({ value }: Term): boolean => factsOf(value).unknown || factsOf(value).unrecorded;

/** Where the unknown and the unrecorded parts of some terms come from. */
export const doubtsIn = (terms: Term[]): Obstacle[] =>
  search(terms.filter(isInDoubt), ({ parts = [], blockers = parts }) => blockers.filter(isInDoubt));

/** Where a term's own sensitive mark comes from. A mark on the whole hides those inside, which may be innocent. */
export const marksOn = (term: Term): Obstacle[] =>
  search(term.head.sensitive ? [term] : [], ({ parts = [], guards = [] }) => {
    const marked = [...parts, ...guards].filter(({ head }) => head.sensitive);
    return marked.length > 0 ? marked : [...parts, ...guards].filter(({ value }) => factsOf(value).sensitive);
  }).filter(({ attribute, mark }) => attribute ?? mark);
