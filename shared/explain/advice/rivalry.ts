// What to tell someone whose two resources write one thing.
import type { Judged } from '../../diagnose/verdict.ts';
import { typeOf } from '../../model/address.ts';
import { terraform } from '../../model/command.ts';
import type { Finding } from '../../model/finding.ts';
import { topOf, type Ref } from '../../model/ref.ts';
import type { Run } from '../../model/run.ts';
import { addressed, distinctTexts, joinTexts, say, those, type Text } from '../../model/text.ts';
import { handleOf } from '../../trace/owned.ts';
import { differences } from '../../values/differences.ts';
import { entriesToIgnore } from './ignoring.ts';

export function keepOneOwner({ symptom, verdict: { origin, isOriginWider } }: Judged): Text {
  const { scene, resource, attribute } = symptom;
  if (!origin || resource === null) return say`Keep one owner for this setting.`;
  const victim = { resource, path: attribute === null ? [] : [attribute] };
  const [wide, narrow] = isOriginWider ? [origin, victim] : [victim, origin];
  const handle = (ref: Ref) => handleOf(scene.configuration, ref.resource, ref.path[0]?.toString());
  const located = (ref: Ref) => {
    const { place, module } = handle(ref) ?? {};
    const call = module ? say`through ${addressed(module)} at ` : say``;
    return say`${addressed(ref.resource)}${place ? say` (${call}${{ place }})` : ''}`;
  };
  const canIgnore = typeOf(wide.resource) !== typeOf(narrow.resource) && (handle(wide)?.isDirect ?? true);
  const forget = terraform(scene.run.tool, 'other', say`state rm ${addressed(narrow.resource)}`);
  return joinTexts(
    those(
      say`Keep one owner: set all of it either in ${located(wide)} or in ${located(narrow)}.`,
      say`Removing one of the two can delete the object or setting that the other still needs, so take it out of the state as you remove it, as with ${{ command: forget }}.`,
      canIgnore &&
        say`Or keep both, and put ${(!isOriginWider && entriesToIgnore(symptom.values)) || { path: topOf(wide).path }} in the ignore_changes of ${addressed(wide.resource)}, which hides your own edits of it too.`,
    ),
  );
}

/** What a finished apply has taken away: the next plan has to put it back. */
export function overwrittenIn({ instances }: Run, findings: readonly Finding[]): Text[] {
  const losses = findings.flatMap(({ cause, resource, origin, victimValues }) => {
    if (cause !== 'contested' || !resource || !origin || instances.get(origin.resource)?.progress !== 'finished')
      return [];
    const lost = victimValues.find(({ from, to }) =>
      differences(from.value, to.value).some(({ after }) => after.kind !== 'null'),
    );
    const by = say`Applying ${addressed(origin.resource)} has already`;
    if (lost) return [say`${by} overwritten ${{ ref: { resource, path: lost.path } }}.`];
    return victimValues.length === 0 ? [say`${by} removed what ${addressed(resource)} manages.`] : [];
  });
  return distinctTexts(losses);
}
