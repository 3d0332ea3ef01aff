import { joinPaths } from '../../config/modules/files.ts';
import { EMPTY_FILE, slice, sliceVariables, type SourceFile } from '../../config/slice.ts';
import { toolText } from '../../explain/wording.ts';
import { blockOf, isData, type Address } from '../../model/address.ts';
import type { Reproduction } from '../../model/analysis.ts';
import { terraform } from '../../model/command.ts';
import type { Finding, Kind } from '../../model/finding.ts';
import { addressed, joinTexts, listed, say, those, type Text } from '../../model/text.ts';
import { formatValue, hasUnrecorded, markSensitive, type Value } from '../../model/value.ts';
import type { Mask } from '../../redact/mask.ts';
import { placeholdersIn } from '../../redact/placeholder.ts';
import { rootValues } from '../../redact/secrets/literals.ts';
import type { Scene } from '../../trace/scene.ts';
import { onFaultLine, withCauses, type Surroundings } from '../scope.ts';
import { earlierValues, type Reversal } from './earlier.ts';
import { withSecretVariables } from './secret-variables.ts';

const MOST_EDITS = 8;

/** A plan that fails is the configuration's own fault: no tracker needs it reproduced. */
const OUTCOMES: Partial<Record<Kind, Text>> = {
  'inconsistent-plan': say`It should stop with the error of this report.`,
  'inconsistent-result': say`It should stop with the error of this report.`,
  'invalid-plan': say`It should stop while planning, with the error of this report.`,
  'perpetual-diff': say`It should succeed, and leave a next plan that is not empty.`,
  'stale-value': say`It should succeed, and leave a next plan that is not empty.`,
};

/** The least configuration that shows one finding; none when its victim's is not among the files. */
export function reproductionOf(
  scene: Scene,
  finding: Finding,
  surroundings: Surroundings,
  mask: Mask,
): Reproduction | undefined {
  const { configuration, run } = scene;
  if (!OUTCOMES[finding.kind] || !finding.resource || !configuration.declaration(finding.resource)) return undefined;
  const suspects = finding.cause ? [] : finding.suspects.flatMap(({ origin }) => origin?.resource ?? []);
  const involved = withCauses([...suspects, ...onFaultLine(finding)], surroundings);
  const keep = involved.map((address) => ({ block: blockOf(address) }));
  const declared = sliceVariables(configuration, keep);

  const [written, recorded] = [rootValues(configuration), scene.world('planned').variables];
  const now = new Map(
    declared.flatMap(({ name, assigned, sensitive }) => {
      const value = [recorded.get(name), assigned, written.get(name)].find((one) => one && !hasUnrecorded(one));
      return value ? [[name, sensitive ? markSensitive(value) : value] as const] : [];
    }),
  );
  // A change that comes back does so from any start.
  const earlier = earlierValues(scene, finding.kind === 'perpetual-diff' ? [] : involved, now);
  const changed = [...earlier.variables].filter(([name, value]) => value !== now.get(name));
  const variableFile = (name: string, values: [string, Value][]): SourceFile[] =>
    values.length > 0
      ? [{ path: mask.text(joinPaths(configuration.root, name)), text: assignments(values, mask) }]
      : [];
  const files = [
    ...withSecretVariables(slice(configuration, keep), mask),
    ...variableFile('before.tfvars', changed),
    ...variableFile('terraform.tfvars', [...now]),
  ];

  const managed = finding.kind === 'perpetual-diff' ? [] : involved.filter((address) => !isData(address));
  const existing = managed.filter((address) => run.instances.get(address)?.action !== 'create');
  const rank = ({ resource }: Reversal) =>
    resource === finding.origin?.resource ? 0 : resource === finding.resource ? 1 : 2;
  const start = {
    existing,
    flags: [
      ...(changed.length > 0 ? [say`-var-file=before.tfvars`] : []),
      ...(existing.length < managed.length ? existing.map((address) => say`-target=${addressed(address)}`) : []),
    ],
    edits: earlier.edits
      .toSorted((one, other) => rank(one) - rank(other))
      .slice(0, MOST_EDITS)
      .map((edit) => editText(edit, mask)),
  };
  const unset = declared
    .filter(({ name, hasDefault }) => !hasDefault && !now.has(name))
    .map(({ name }) => say`var.${{ name }}`);
  const emptied = files.filter(({ text }) => text === EMPTY_FILE).map(({ path }) => path);
  const calls = configuration.missingModules;
  const caveats = those(
    say`Cut down from the configuration of the run; Faultline has not applied it.`,
    changed.length > 0 && say`The values in before.tfvars are worked out from the objects as they were before the run.`,
    existing.length > 0 &&
      start.flags.length + start.edits.length === 0 &&
      say`The evidence does not show what had changed since the previous apply.`,
    earlier.edits.length > MOST_EDITS && say`The steps leave out ${earlier.edits.length - MOST_EDITS} further edits.`,
    unset.length > 0 && say`The evidence has no value for ${listed(unset, 10)}.`,
    emptied.length > 0 && say`The real content of ${listed(emptied.map((file) => [{ place: { file } }]))} is left out.`,
    calls.length > 0 && say`Not among the files: ${listed(calls.map(addressed))}.`,
    files.some(({ text }) => placeholdersIn(text).size > 0) &&
      say`Secrets are variables with dummy values. Replace those that must be real, such as credentials.`,
  );
  return {
    story: finding.story,
    finding: finding.id,
    files,
    steps: stepsOf(scene, finding, start).map(mask.sentence),
    caveats: caveats.map(mask.sentence),
  };
}

const assignments = (values: [string, Value][], mask: Mask): string =>
  values
    .map(
      ([name, value]) =>
        `${mask.text(name)} = ${formatValue(mask.value([name], value)).replace(/([$%])\{/g, '$1$1{')}\n`,
    )
    .join('');

function editText({ resource, path, before }: Reversal, mask: Mask): Text {
  const attribute = { ref: { resource, path } };
  return before.kind === 'null'
    ? say`remove ${attribute}`
    : say`set ${attribute} to ${{ value: mask.value(path, before, resource) }}`;
}

function stepsOf(
  { run, configuration: { root } }: Scene,
  { kind }: Finding,
  start: { existing: Address[]; flags: Text[]; edits: Text[] },
): Text[] {
  const typed = (...words: Text[]) => ({ command: terraform({ name: run.tool.name }, 'other', joinTexts(words)) });
  const providers = run.providers.filter(({ version }) => version).map((provider) => [{ provider }]);
  const isEdited = start.edits.length > 0;
  const first = those(
    isEdited && say`Edit the configuration to how it was: ${joinTexts(start.edits, say`; `)}.`,
    say`Run ${typed(say`apply`, ...start.flags)} to create what existed before.`,
    isEdited && say`Undo those edits.`,
  );
  return [
    say`Save the files and run ${typed(say`init`)}${root ? say` in ${{ place: { file: root } }}` : ''}. The run had ${listed([toolText(run.tool), ...providers], 10)}.`,
    ...(start.existing.length > 0 ? first : []),
    say`Run ${typed(say`apply`)}. ${OUTCOMES[kind] ?? []}`,
  ];
}
