// What a plan that has not been applied would do.
import type { Run } from '../../model/run.ts';
import { addressed, counted, listed, say, those, type Text } from '../../model/text.ts';

const VERBS = { create: 'create', update: 'update', replace: 'replace', delete: 'destroy', forget: 'forget' } as const;

const having = ({ instances }: Run, wanted: string) =>
  [...instances.values()].filter(({ action }) => action === wanted);

export function pendingIn(run: Run): Text {
  const counts = Object.entries(VERBS)
    .map(([action, verb]) => ({ verb, amount: having(run, action).length }))
    .filter(({ amount }) => amount > 0);
  const total = counts.reduce((sum, { amount }) => sum + amount, 0);
  const parts = counts.map(({ verb, amount }) => say`${amount} to ${verb}`);
  return total === 0
    ? say`The plan has no changes.`
    : say`The plan has ${counted(total, 'change')} (${listed(parts, 5)}), and these files show no apply of it.`;
}

export const lossesIn = (run: Run): Text[] =>
  (['delete', 'replace'] as const).flatMap((action) => {
    const lost = having(run, action).map(({ address }) => addressed(address));
    return those(lost.length > 0 && say`It ${VERBS[action]}s ${listed(lost, 1)}.`);
  });
