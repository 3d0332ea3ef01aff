import type { Resource } from '../model/analysis.ts';
import type { Path } from '../model/path.ts';
import { formatRef, type Ref } from '../model/ref.ts';
import type { Stage } from '../model/run.ts';
import { valueAt, type Value } from '../model/value.ts';

export function attributeAt(resource: Resource | undefined, stage: Stage, path: Path): Value | undefined {
  const recorded = resource?.stages[stage];
  return recorded && valueAt(recorded.value, path);
}

export const edgeKey = ({ from, to }: { from: Ref; to: Ref }): string => `${formatRef(from)}\n${formatRef(to)}`;
