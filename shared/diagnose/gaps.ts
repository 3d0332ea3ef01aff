import { command, invocation, terraform } from '../model/command.ts';
import type { EvidenceFile, Gap } from '../model/evidence.ts';
import type { Run } from '../model/run.ts';
import { addressed, listed, say, type Text } from '../model/text.ts';
import { isOlder, type Tool } from '../model/tool.ts';
import { isExact } from '../runs/plans.ts';
import type { Scene } from '../trace/scene.ts';

export const DIAGNOSE_WITH_OUTPUT = command('other', say`faultline diagnose . apply.log`);

const CONFIGURATION: Gap = {
  what: say`The configuration: open the working directory together with this text.`,
  commands: [DIAGNOSE_WITH_OUTPUT],
};

const STATE_AS_LEFT: Gap = {
  what: say`The state as this apply left it: an earlier version in your backend, or terraform.tfstate.backup.`,
  commands: [],
};

/** The shell writes it where the user stands, and only a file in its root's directory counts for that root. */
export const savedAs = (
  { directory }: Tool,
  name: 'after.tfstate' | 'current.tfstate' | 'plan.json' | `${'tfplan' | 'next'}.txt`,
): Text => (directory === undefined ? say`${name}` : say`${{ place: { file: directory } }}/${name}`);

const stateAfter = ({ run }: Scene): Gap => ({
  what: say`The state after this apply. Fetch it before applying again.`,
  commands: [terraform(run.tool, 'fetch', say`state pull > ${savedAs(run.tool, 'after.tfstate')}`)],
});

/** `backend "remote"` refuses `-out`, and so does `cloud` before 1.6. */
export const runsRemotely = ({ configuration: { backend } }: Scene): boolean =>
  backend === 'remote' || backend === 'cloud';

const makePlan = (scene: Scene, name: 'tfplan' | 'next') =>
  terraform(
    scene.run.tool,
    'plan',
    runsRemotely(scene) ? say`plan -no-color > ${savedAs(scene.run.tool, `${name}.txt`)}` : say`plan -out=${name}`,
  );

const plannedValues = ({ run }: Scene): Gap =>
  isOlder(run.tool.version, '0.12')
    ? {
        what: say`The state from before this apply: terraform.tfstate.backup, or the previous version in your backend.`,
        commands: [],
      }
    : {
        what: say`The saved plan, or the state from before this apply: plan text hides unchanged values.`,
        commands: [terraform(run.tool, 'fetch', say`show -json tfplan > ${savedAs(run.tool, 'plan.json')}`)],
      };

export const runWithLog = (tool: Tool) =>
  command('other', say`faultline run --keep ../evidence -- ${invocation(tool, say`apply`)}`);

export const settleByLog = ({ run }: Scene): Gap => ({
  what: say`A debug log of an apply, which shows what the API was sent and what it returned.`,
  commands: [runWithLog(run.tool)],
});

const hasPlannedValues = ({ run }: Scene) => run.plans.some(isExact) || run.before !== undefined;

/** The one thing that would do most to settle a verdict. */
export function settleBy(scene: Scene, isDeclared = scene.configuration.declarations().length > 0): Gap {
  if (!isDeclared) return CONFIGURATION;
  if (!scene.run.after) return stateAfter(scene);
  if (!hasPlannedValues(scene)) return plannedValues(scene);
  if (scene.run.superseded) return STATE_AS_LEFT;
  if (!scene.run.plans.some(isExact) && !isOlder(scene.run.tool.version, '0.12')) {
    return {
      what: say`The saved plan, which holds the configuration and variables as they were planned.`,
      commands: [],
    };
  }
  return settleByLog(scene);
}

/** As when someone pastes a log's warning to ask whether it matters. */
export const isOnlyWarnings = ({ plans, applies }: Run): boolean =>
  plans.length === 0 &&
  applies.length > 0 &&
  applies.every(
    ({ tolerated = [], operations, diagnostics }) =>
      tolerated.length > 0 && operations.length + diagnostics.length === 0,
  );

/** What the evidence lacks, with the commands that make it. */
export function gapsIn(scene: Scene, files: readonly EvidenceFile[]): Gap[] {
  const { run, configuration } = scene;
  const { tool } = run;
  if (isOnlyWarnings(run)) return [];
  const wasApplied = run.applies.length > 0 && run.outcome !== 'plan-failed';
  const remedies = files.flatMap(({ remedy }) => remedy ?? []);
  const hasStub = files.some(({ format }) => format === 'backend-stub');
  const hasState = files.some(({ pieces }) => pieces.some(({ is }) => is === 'state'));
  const gaps = [
    ...remedies.filter(
      (remedy) => !hasState || files.some((file) => file.remedy === remedy && file.format !== 'backend-stub'),
    ),
    configuration.declarations().length === 0 && {
      what: say`The configuration (.tf files), to trace values from one resource to the next.`,
      commands: [],
    },
    configuration.missingModules.length > 0 && {
      what: say`The source of ${listed(configuration.missingModules.map(addressed))}.`,
      commands: [terraform(tool, 'fetch', say`get`)],
    },
    run.plans.length === 0 &&
      !wasApplied &&
      run.outcome !== 'plan-failed' && {
        what: say`A plan.`,
        commands: [makePlan(scene, 'tfplan')],
      },
    wasApplied && !hasPlannedValues(scene) && plannedValues(scene),
    run.applies.length === 0 &&
      run.outcome !== 'not-applied' &&
      run.plans.length > 0 && { what: say`The output of the apply, with its errors.`, commands: [] },
    wasApplied && !run.after && !hasStub && stateAfter(scene),
    run.outcome === 'complete' &&
      run.nextPlans.length === 0 && {
        what: say`A plan made after the apply, to see whether a change comes back.`,
        commands: [makePlan(scene, 'next')],
      },
  ];
  return gaps.filter((gap) => gap !== false);
}
