import type { Answers } from '../../shared/api/answers.ts';
import type { Argument, ResourceFilter } from '../../shared/api/arguments.ts';
import { attributesOf } from '../../shared/browse/attributes.ts';
import type { Arrangement } from '../../shared/browse/choices.ts';
import { matcherOf } from '../../shared/browse/conditions.ts';
import { STATE_CHANGES, type StateChange } from '../../shared/browse/states.ts';
import { cellsOf, copyOf, sorted, type Stored } from '../../shared/browse/table.ts';
import { memoize } from '../../shared/model/collections.ts';
import { clip } from '../../shared/model/words.ts';
import { slices } from '../store/slices.ts';
import { wordsOf } from '../store/working-schema.ts';
import type { Subject } from './subject.ts';

/** More than a column can show. */
const LONGEST_CELL = 300;
const MOST_ATTRIBUTES = 2000;

/** Answers questions about a state's values. `listed` gives the instances that pass all of a filter but its conditions. */
export function browsing(subject: Subject, listed: (filter: ResourceFilter) => Promise<Stored[]>) {
  let last: { asked: string; rows: Promise<Stored[]> } | undefined;

  async function matching(filter: ResourceFilter): Promise<Stored[]> {
    const matchers = filter.conditions?.map(matcherOf) ?? [];
    return (await listed(filter)).filter(({ value }) => matchers.every((matches) => value && matches(value)));
  }

  /** Scrolling asks for the same rows again and again. */
  function arranged(filter: ResourceFilter, sort: Arrangement['sort']): Promise<Stored[]> {
    const asked = JSON.stringify([filter, sort]);
    if (last?.asked !== asked) last = { asked, rows: matching(filter).then((rows) => sorted(rows, sort)) };
    return last.rows;
  }

  const namesIn = memoize(({ value }: Stored) => (value ? [...attributesOf(value)] : []));

  const changesOf = memoize((earlier: number) =>
    memoize(async (later: number) => {
      const changes: StateChange[] = [];
      await slices(subject.changesBetween(earlier, later), (change) => change && changes.push(change));
      return changes;
    }),
  );

  return {
    async table({ filter, columns, sort, offset, limit }: Argument<'table'>): Promise<Answers['table']> {
      const rows = await arranged(filter, sort);
      return {
        total: rows.length,
        rows: rows
          .slice(offset, offset + limit)
          .map((row) => ({ ...row.summary, cells: cellsOf(row, columns).map((cell) => clip(cell, LONGEST_CELL)) })),
      };
    },

    async attributes({ filter, text }: Argument<'attributes'>): Promise<Answers['attributes']> {
      const counts = new Map<string, number>();
      await slices(await matching(filter), (row) => {
        for (const name of namesIn(row)) counts.set(name, (counts.get(name) ?? 0) + 1);
      });
      return [...counts]
        .filter(([name]) => name.toLowerCase().includes(text.toLowerCase()))
        .sort(([name, count], [other, otherCount]) => otherCount - count || (name < other ? -1 : 1))
        .slice(0, MOST_ATTRIBUTES)
        .map(([name, count]) => ({ name, count }));
    },

    copy: async ({ filter, columns, sort, as }: Argument<'copy'>) => copyOf(await arranged(filter, sort), columns, as),

    states: () => subject.states(),

    async compareStates({
      earlier,
      later,
      text,
      offset,
      limit,
    }: Argument<'compareStates'>): Promise<Answers['compareStates']> {
      const all = await changesOf(earlier)(later);
      const words = wordsOf(text);
      const rows = all.filter(({ name, change }) =>
        words.every((word) => `${name} ${change}`.toLowerCase().includes(word)),
      );
      return {
        total: rows.length,
        rows: rows.slice(offset, offset + limit),
        counts: STATE_CHANGES.map((name) => ({ name, count: all.filter(({ change }) => change === name).length })),
      };
    },
  };
}
