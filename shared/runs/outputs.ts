import type { Output } from '../model/analysis.ts';
import type { Run } from '../model/run.ts';
import { NULL } from '../model/value.ts';

/** The root module's outputs: as planned and as the apply left them, or else as the state has them. */
export function outputsOf({ plans: [plan], after }: Run): Output[] {
  const saved = [...(after?.outputs ?? [])];
  if (!plan) return saved.map(([name, value]) => ({ name, action: 'no-op', before: value, after: value }));
  return plan
    .outputs()
    .map((change) => (after ? { ...change, actual: after.outputs.get(change.name) ?? NULL } : change));
}
