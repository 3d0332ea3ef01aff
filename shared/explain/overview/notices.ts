import type { Finding, Notice } from '../../model/finding.ts';
import type { Path } from '../../model/path.ts';
import { listed, say } from '../../model/text.ts';
import { surprisesIn } from '../../trace/origins/surprises.ts';
import type { Scene } from '../../trace/scene.ts';
import { isBlank } from '../../values/compare.ts';
import { earlierDrift, laterChange } from './drift.ts';

const paths = (attributes: Path[]) => listed(attributes.map((path) => [{ path }]));

/** What is worth seeing and no finding. */
export function noticesOf(scene: Scene, findings: readonly Finding[]): Notice[] {
  const { run } = scene;
  const key = (resource: string | null, [name]: Path) => `${resource} ${name ?? ''}`;
  const told = new Set(
    findings.flatMap(({ origin, resource, attributes }) => [
      ...(origin ? [key(origin.resource, origin.path)] : []),
      ...attributes.map((attribute) => key(resource, attribute)),
    ]),
  );
  const involved = new Set(
    findings.flatMap(({ resource, fallout }) => [resource, ...fallout.map((ref) => ref.resource)]),
  );
  const isUntold = (resource: string) => (attribute: Path) => !told.has(key(resource, attribute));
  const instances = [...run.instances.values()];

  const unplanned = instances
    .filter(({ progress, change }) => change && progress === 'finished')
    .flatMap(({ address: resource, at }): Notice[] => {
      const surprises = surprisesIn(scene, { resource, path: [] }).filter(
        ({ planned, actual }) => !isBlank(planned) || !isBlank(actual),
      );
      const attributes = surprises.map(({ path }) => path).filter(isUntold(resource));
      const text = say`${paths(attributes)} changed without being planned as unknown, and nothing is seen to suffer from it.`;
      return attributes.length > 0
        ? [{ kind: 'unplanned-change', resource, attributes, text, place: at('actual')?.place }]
        : [];
    });

  const listed = new Set([
    ...unplanned.map(({ resource }) => resource),
    ...findings.map(({ origin }) => origin?.resource),
  ]);
  const tolerated = run.applies
    .flatMap((apply) => apply.tolerated ?? [])
    .flatMap(({ breaches, place }): Notice[] => {
      const resource = breaches[0]?.resource ?? null;
      const attributes = breaches
        .filter(({ problem, planned, found }) => problem !== 'changed' || !isBlank(planned) || !isBlank(found))
        .map(({ path }) => path);
      const text = say`Terraform tolerated a change of ${paths(attributes)} against the plan, as the provider uses the legacy SDK.`;
      return attributes.length > 0 && !listed.has(resource)
        ? [{ kind: 'tolerated', resource, attributes, text, place }]
        : [];
    });

  const drift = instances.flatMap(
    (instance) =>
      (involved.has(instance.address) ? undefined : laterChange(scene, instance)) ?? earlierDrift(instance) ?? [],
  );

  const stale: Notice[] = run.superseded
    ? [
        {
          kind: 'evidence',
          resource: null,
          attributes: [],
          text: say`The state holds changes from after this apply.`,
          place: run.after?.place,
        },
      ]
    : [];
  return [...stale, ...unplanned, ...tolerated, ...drift];
}
