// One Terragrunt command runs many units. Each has its own state, and so its own findings and commands.
import type { EvidenceFile } from '../../model/evidence.ts';
import { TONES, type Finding, type Situation } from '../../model/finding.ts';
import { idOf } from '../../model/id.ts';
import type { Run } from '../../model/run.ts';
import type { File } from '../../model/strings.ts';
import { counted, formatText, listed, say, those } from '../../model/text.ts';
import type { Scene } from '../../trace/scene.ts';
import { underUnit } from '../wording.ts';
import { withBrokenState } from './broken-state.ts';
import { situationOf } from './situation.ts';

/** Undefined where the unit itself was opened. */
export const unitOf = ({ tool }: Run): File | undefined => (tool.terragrunt ? tool.directory : undefined);

/** The units made from one source have the same addresses, and would have the same ids. */
export function inUnit(run: Run, finding: Finding): Finding {
  const unit = unitOf(run);
  if (unit === undefined) return finding;
  const [id, story] = [idOf(`${unit} ${finding.id}`), idOf(`${unit} ${finding.story}`)];
  return { ...finding, id, story, unit, run: run.id, headline: underUnit(unit, finding.headline) };
}

const MOST_UNITS = 10;

const heldBackBy = ({ applies }: Run): File[] => applies.flatMap(({ heldBack }) => heldBack ?? []);

interface Examined {
  scene: Scene;
  findings: Finding[];
  broken?: EvidenceFile;
}

const situationIn = ({ scene, findings, broken }: Examined) =>
  withBrokenState(situationOf(scene, findings), scene, broken);

/** The state of things in the run that is shown and, from the run that counts in each, in the other units. */
export function situationAcross(shown: Examined, units: readonly Examined[]): Situation {
  const own = situationIn(shown);
  const all = units.map((unit) => ({
    run: unit.scene.run,
    isExplained: unit.findings.length > 0,
    ...(unit.scene === shown.scene ? own : situationIn(unit)),
  }));
  const troubled = all
    .filter(({ tone }) => tone !== 'calm')
    .sort((a, b) => TONES.indexOf(a.tone) - TONES.indexOf(b.tone) || Number(b.isExplained) - Number(a.isExplained));
  const told = troubled.length > 0 ? troubled : [{ run: shown.scene.run, ...own }];
  const { title, tone } = told[0] ?? own;
  const accounts = told.flatMap(({ run, ...situation }) => {
    const heading = formatText(situation.title) === formatText(title) ? [] : [say`${situation.title}.`];
    const [first = [], ...rest] = [...heading, ...situation.sentences];
    const held = listed(
      heldBackBy(run).map((file) => [{ place: { file } }]),
      MOST_UNITS,
    );
    return [
      underUnit(unitOf(run), first),
      ...rest,
      ...those(held.length > 0 && say`Because of this unit, Terragrunt did not run ${held}.`),
    ];
  });
  const spokenOf = new Set(told.flatMap(({ run }) => [unitOf(run), ...heldBackBy(run)]));
  const calm = all.filter(({ run }) => !spokenOf.has(unitOf(run))).length;
  const others = calm > 0 ? [say`These files show nothing wrong in ${counted(calm, 'other unit')}.`] : [];
  const setbacks = told.flatMap(({ run, setbacks }) =>
    setbacks.map((one) => ({ ...one, headline: underUnit(unitOf(run), one.headline) })),
  );
  return {
    ...own,
    title,
    tone,
    sentences: [...accounts, ...others],
    setbacks,
    commands: told.flatMap((one) => one.commands),
  };
}
