import { groupBy } from '../model/collections.ts';
import type { Action } from '../model/plan.ts';
import type { Run } from '../model/run.ts';
import { addressed, counted, listed, say, those, type Text } from '../model/text.ts';
import { writes } from '../runs/plans.ts';

const VERBS = { create: 'create', update: 'update', replace: 'replace', delete: 'destroy', forget: 'forget' } as const;

/** What a plan that has not been applied would do. */
export function pendingIn({ instances }: Run): Text[] {
  const pending = [...instances.values()].filter(({ change }) => change && writes(change));
  if (pending.length === 0) return [say`The plan has no changes.`];
  const byAction = groupBy(pending, ({ action }) => action);
  const having = (action: string) => byAction.get(action as Action) ?? [];
  const counts = Object.entries(VERBS).flatMap(([action, verb]) =>
    those(having(action).length > 0 && say`${having(action).length} to ${verb}`),
  );
  const losses = (['delete', 'replace'] as const).map((action) => {
    const lost = having(action).map(({ address }) => addressed(address));
    return lost.length > 0 && say`It would ${VERBS[action]} ${listed(lost, 2)}.`;
  });
  return those(
    say`The plan has ${counted(pending.length, 'change')} (${listed(counts, 5)}), and these files show no apply of it.`,
    ...losses,
  );
}
