import { isData } from '../../model/address.ts';
import { uniqueBy } from '../../model/collections.ts';
import type { ContradictionKind } from '../../model/finding.ts';
import { refOf } from '../../model/ref.ts';
import type { Instance } from '../../model/run.ts';
import { say } from '../../model/text.ts';
import { UNRECORDED } from '../../model/value.ts';
import { writes } from '../../runs/plans.ts';
import { attributeAt } from '../../runs/stages.ts';
import { originsOf } from '../../trace/origins/origins.ts';
import { isManaged, readersOf } from '../../trace/origins/readers.ts';
import { surprisesIn } from '../../trace/origins/surprises.ts';
import type { Scene } from '../../trace/scene.ts';
import { fromRecord } from '../causes/missed-unknown.ts';
import { DIAGNOSE_WITH_OUTPUT } from '../gaps.ts';
import type { Judged, Symptom } from '../verdict.ts';

// A working directory seldom holds the apply's output. Its plan and states may still show what must have happened.

const OUTPUT = {
  what: say`The output of the apply, with Terraform's error.`,
  commands: [DIAGNOSE_WITH_OUTPUT],
};

/** From 1.1 a log keeps an error's summary and drops its detail. */
const SUMMARIES: [RegExp, ContradictionKind][] = [
  [/inconsistent final plan/, 'inconsistent-plan'],
  [/inconsistent result|invalid result object/, 'inconsistent-result'],
  [/produced invalid plan/, 'invalid-plan'],
];

/** The origins whose change alone turns what is recorded of an argument into something else. */
function outdated(scene: Scene, victim: Instance, argument: string, kind: ContradictionKind) {
  const resource = victim.address;
  const stage = kind === 'stale-value' ? 'actual' : 'planned';
  const was = attributeAt(victim, stage, argument);
  const wanted = scene.evaluator('actual').argument(resource, argument)?.value ?? UNRECORDED;
  const values = [
    { resource, path: [argument], from: { stage, value: was }, to: { stage: 'configured', value: wanted } },
  ] satisfies Symptom['values'];
  const symptom: Symptom = { scene, kind, resource, attribute: argument, errors: [], values };
  const origins = originsOf(scene, { resource, path: [argument], was });
  return origins.filter((origin) => origin.suffices && origin.was === 'same').map((origin) => ({ symptom, origin }));
}

/** Planned changes that were not made, and that Terraform must have refused if it came to them. */
function refused(scene: Scene, victim: Instance, ground = say`The log names this resource as inconsistent.`): Judged[] {
  const names = [...(scene.configuration.declaration(victim.address)?.arguments.keys() ?? [])];
  return names
    .flatMap((name) => outdated(scene, victim, name, 'inconsistent-plan'))
    .map(({ symptom, origin }) => {
      const verdict = fromRecord(scene, origin);
      const isNamed = victim.progress === 'failed';
      const grounds = [
        ...verdict.grounds,
        isNamed ? ground : say`Its planned change is not in the state. The error itself is not in these files.`,
      ];
      return {
        symptom,
        verdict: isNamed ? { ...verdict, grounds } : { ...verdict, grounds, confidence: 'likely', settle: OUTPUT },
      };
    });
}

/** Terraform validates the new value before it compares the plans, so a rejection can hide an inconsistency. */
function rejected(scene: Scene): Judged[] {
  const { diagnostics, instances, outcome } = scene.run;
  const victims = new Set(diagnostics.map(({ failure, resource }) => failure?.is === 'rejected' && resource));
  return [...(outcome === 'failed' ? victims : [])].flatMap((address) => {
    const victim = address ? instances.get(address) : undefined;
    return victim?.change ? refused(scene, victim, say`An argument of this resource was rejected in the apply.`) : [];
  });
}

/** With two states alone, a reader that lags behind may as well have been left out by -target, or by another error. */
function lagging(scene: Scene): Judged[] {
  const instances = [...scene.run.instances.values()].filter(({ address }) => !isData(address));
  const changed = instances
    .filter((instance) => instance.at('prior'))
    .flatMap(({ address }) => surprisesIn(scene, { resource: address, path: [] }));
  const readers = changed.flatMap((attribute) => readersOf(scene, attribute, isManaged));
  return uniqueBy(readers, ({ resource, argument }) => `${resource} ${argument}`).flatMap(({ resource, argument }) => {
    const victim = scene.run.instances.get(resource);
    return (victim?.inState ? outdated(scene, victim, argument, 'stale-value') : []).map(
      ({ symptom, origin }): Judged => {
        const reason = say`It changed between the two states, and the value was computed from what it was before.`;
        const grounds = [
          say`The state holds a value that the configuration no longer gives. Without the plan there is no telling whether the change was foreseen.`,
        ];
        const suspects = [{ cause: 'missed-unknown' as const, origin: refOf(origin), reason }];
        return {
          symptom,
          verdict: { cause: null, confidence: 'undetermined', origin: null, grounds, suspects, settle: OUTPUT },
        };
      },
    );
  });
}

/** The victims of a run whose errors are not in the evidence, or only by their summary. */
export function judgeUnreported(scene: Scene): Judged[] {
  const { plans, applies, before, after, diagnostics, instances, outcome } = scene.run;
  if (plans.length + applies.length === 0) return before && after ? lagging(scene) : [];

  const named = diagnostics.flatMap((error): Judged[] => {
    const kind = SUMMARIES.find(([summary]) => summary.test(error.summary))?.[1];
    if (!kind || error.severity !== 'error' || error.breaches.length > 0) return [];
    const victim = instances.get(error.resource ?? '');
    const traced = victim && kind === 'inconsistent-plan' ? refused(scene, victim) : [];
    const symptom = { scene, kind, resource: victim?.address ?? null, attribute: null, errors: [error], values: [] };
    const grounds = [say`These files hold the summary of the error, and not its detail.`];
    return traced.length > 0
      ? traced
      : [{ symptom, verdict: { cause: null, confidence: 'undetermined', origin: null, grounds, settle: OUTPUT } }];
  });
  if (diagnostics.length > 0 || outcome !== 'unrecorded' || !after) return [...named, ...rejected(scene)];
  const undone = [...instances.values()].filter(
    ({ change, progress }) => change && writes(change) && (progress === 'not-started' || progress === 'unrecorded'),
  );
  return undone.flatMap((victim) => refused(scene, victim));
}
