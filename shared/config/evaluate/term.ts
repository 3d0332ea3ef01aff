import type { Path, Step } from '../../model/path.ts';
import type { Hop } from '../../model/ref.ts';
import { children, type Value } from '../../model/value.ts';
import type { Impurity, Input, Obstacle, Source, Traced } from '../evaluator.ts';
import { doubtsIn } from './obstacles.ts';
import { hopsOf, type Trail } from './trail.ts';

export type Attribute = Pick<Source, 'resource' | 'place'> & { path: Path };

/** What a term was made from. Terms share their inputs, so provenance is a graph that costs nothing until it is walked. */
export interface Links {
  parts?: readonly Term[];
  guards?: readonly Term[];
  hop?: Hop;
  /** Which part of the hop's value it is. */
  part?: Pick<Input, 'path' | 'value'>;
  attribute?: Attribute;
  impurity?: Impurity;
  /** Where not all parts can keep it unknown or unrecorded, the terms that can. */
  blockers?: readonly Term[];
  /** What declares it sensitive. */
  mark?: Hop;
}

/** What is known of an unknown value, besides that it is not null. */
export interface Refinement {
  prefix?: string;
  /** Of a number, or of the size of a collection. */
  range?: [least: number, most: number];
}

/** The result of an expression. What lies inside a collection is evaluated only when it is asked for. */
export abstract class Term implements Traced {
  /** The value as far as it is known without looking inside: a collection's contents may be missing from it. */
  abstract readonly head: Value;
  abstract readonly value: Value;
  abstract at(step: Step): Term | undefined;
  /** Stands for an element when it is not known which. */
  abstract anyItem(): Term;
  abstract links(): Links;
  /** One argument is asked for its sources once for every attribute that changed. */
  declare private walked?: Source[];

  steps(): readonly Step[] {
    return children(this.head).map(([step]) => step);
  }

  /** What decides the size and the keys of a collection, without its contents. */
  outline(): Term {
    return this;
  }

  /** Whether Terraform would report an error for it, or for a part of it. Such a part is unrecorded. */
  fails(): boolean {
    return false;
  }

  refinement(): Refinement | undefined {
    return undefined;
  }

  doubts(): Obstacle[] {
    return doubtsIn([this]);
  }

  sources(): Source[] {
    return (this.walked ??= this.findSources());
  }

  private findSources(): Source[] {
    const found = new Map<string, Source>();
    walk(this, ({ attribute }, trail, guard) => {
      const key = attribute && JSON.stringify([attribute.resource, attribute.path]);
      if (key && !found.has(key)) found.set(key, { ...attribute, via: hopsOf(trail), guard });
    });
    return [...found.values()];
  }

  impurities(): Impurity[] {
    const found = new Set<Impurity>();
    walk(this, ({ impurity }) => impurity && found.add(impurity));
    return [...found];
  }

  names(): Input[] {
    const found: Input[] = [];
    const [parts, guards] = [new Map<Term, Trail | undefined>([[this, undefined]]), new Map<Term, Trail | undefined>()];
    for (const round of [parts, guards]) {
      for (const [term, onwards] of round) {
        const { hop, part, ...links } = term.links();
        if (hop && part) found.push({ hop, ...part, via: hopsOf(onwards), guard: round === guards });
        const trail = hop ? { hop, onwards } : onwards;
        const queue = (into: typeof parts, terms: readonly Term[] = []) => {
          for (const next of terms.slice(0, MOST_TERMS - into.size))
            if (!parts.has(next) && !into.has(next)) into.set(next, trail);
        };
        queue(round, links.parts);
        queue(guards, links.guards);
      }
    }
    return found;
  }
}

/** Every instance of a large `for_each` is selected by all of its collection, so a full walk for each is quadratic. */
const MOST_TERMS = 600;

/** Visits each term once, in the order of the source text, and all parts before any guard. */
function walk(start: Term, visit: (links: Links, trail: Trail | undefined, guard: boolean) => void): void {
  const seen = new Set<Term>();
  const rounds: [Term, Trail | undefined][] = [[start, undefined]];
  for (const first of rounds) {
    const pending = [first];
    for (let next; (next = pending.pop());) {
      const [term, onwards] = next;
      if (seen.has(term)) continue;
      seen.add(term);
      const links = term.links();
      const trail = links.hop ? { hop: links.hop, onwards } : onwards;
      visit(links, trail, first !== rounds[0]);
      for (const part of links.parts?.toReversed() ?? []) pending.push([part, trail]);
      for (const guard of links.guards ?? []) rounds.push([guard, trail]);
    }
  }
}
