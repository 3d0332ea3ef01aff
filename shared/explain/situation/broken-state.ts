// The local state is what the next plan starts from. While it is broken, no other advice is safe.
import { joinPaths } from '../../config/modules/files.ts';
import type { EvidenceFile } from '../../model/evidence.ts';
import type { Situation } from '../../model/finding.ts';
import { say, those, type Text } from '../../model/text.ts';
import type { Scene } from '../../trace/scene.ts';

const EMPTY = 'It is empty, though the other files show that it held resources.';

/** A move to another backend leaves an empty file behind, and so can a first plan. */
export function brokenState({ run, configuration }: Scene, files: readonly EvidenceFile[]): EvidenceFile | undefined {
  if ((configuration.backend ?? 'local') !== 'local') return undefined;
  const name =
    run.workspace === 'default' ? 'terraform.tfstate' : `terraform.tfstate.d/${run.workspace}/terraform.tfstate`;
  const file = files.find(({ path }) => path === joinPaths(configuration.root, name));
  if (file?.flaw !== 'empty') return file?.format === 'state' && file.pieces.length === 0 ? file : undefined;
  const hadObjects = [...run.instances.values()].some(
    ({ inState, action, progress }) =>
      progress === 'finished' || (action ? action !== 'create' && action !== 'read' : inState),
  );
  return hadObjects && configuration.declarations().length > 0
    ? { ...file, format: 'state', seems: undefined, problems: [EMPTY] }
    : undefined;
}

const FLAWS = {
  empty: {
    title: say`The state is empty`,
    deed: say`Restore it before any plan, which would otherwise create everything again.`,
  },
  conflict: {
    title: say`The state has a merge conflict`,
    deed: say`Resolve it before any plan. Each side may hold objects that the other lacks, so do not simply pick one.`,
  },
  damaged: { title: say`The state is damaged`, deed: say`Restore it before any plan.` },
};

export const RESTORE_FIRST: Text = say`Mend the state first. Then open these files again.`;

export function withBrokenState(situation: Situation, { run }: Scene, file?: EvidenceFile): Situation {
  if (!file) return situation;
  const { title, deed } = FLAWS[file.flaw ?? 'damaged'];
  const { before } = run;
  const sentences = those(
    say`${{ place: { file: file.path } }} cannot be used as it is. ${deed}`,
    before &&
      situation.finished.length > 0 &&
      say`${{ place: { file: before.place.file } }} is from before this apply, and lacks what that changed.`,
  );
  const setbacks = situation.setbacks.map((one) => ({ ...one, commands: [] }));
  return { ...situation, title, tone: 'harm', sentences, setbacks, commands: [] };
}
