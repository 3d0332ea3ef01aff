import { joinPaths } from '../../config/modules/files.ts';
import { EMPTY_FILE, slice, sliceVariables, type SourceFile } from '../../config/slice.ts';
import { blockOf, isData, type Address } from '../../model/address.ts';
import type { Reproduction } from '../../model/analysis.ts';
import { formatRef, type Finding, type Kind } from '../../model/finding.ts';
import { formatPath } from '../../model/path.ts';
import { quote } from '../../model/shell.ts';
import { enumerate } from '../../model/words.ts';
import { formatProvider, formatTool } from '../../model/tool.ts';
import { formatValue, hasUnrecorded, markSensitive, type Value } from '../../model/value.ts';
import { rootValues } from '../../redact/literals.ts';
import type { Mask } from '../../redact/mask.ts';
import { placeholdersIn } from '../../redact/placeholder.ts';
import type { Scene } from '../../trace/scene.ts';
import { onFaultLine, withCauses, type Surroundings } from '../scope.ts';
import { earlierValues, type Edit } from './earlier.ts';
import { withSecretVariables } from './secret-variables.ts';

const MOST_EDITS = 8;

const OUTCOMES: Record<Kind, string> = {
  'inconsistent-plan': 'It should stop with the error of this report.',
  'inconsistent-result': 'It should stop with the error of this report.',
  'invalid-plan': 'It should stop while planning, with the error of this report.',
  'perpetual-diff': 'It should succeed, and leave a next plan that is not empty.',
  'stale-value': 'It should succeed, and leave a next plan that is not empty.',
};

/** The least configuration that shows one finding; none when its victim's is not among the files. */
export function reproductionOf(
  scene: Scene,
  finding: Finding,
  surroundings: Surroundings,
  mask: Mask,
): Reproduction | undefined {
  const { configuration, run } = scene;
  if (!finding.resource || !configuration.declaration(finding.resource)) return undefined;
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
  const rank = ({ resource }: Edit) =>
    resource === finding.origin?.resource ? 0 : resource === finding.resource ? 1 : 2;
  const start = {
    existing,
    flags: [
      ...(changed.length > 0 ? ['-var-file=before.tfvars'] : []),
      ...(existing.length < managed.length ? existing.map((address) => quote(`-target=${address}`)) : []),
    ],
    edits: earlier.edits
      .toSorted((one, other) => rank(one) - rank(other))
      .slice(0, MOST_EDITS)
      .map((edit) => editText(edit, mask)),
  };
  const unset = declared
    .filter(({ name, hasDefault }) => !hasDefault && !now.has(name))
    .map(({ name }) => `var.${name}`);
  const emptied = files.filter(({ text }) => text === EMPTY_FILE).map(({ path }) => path);
  const calls = configuration.missingModules;
  const caveats = [
    'Cut down from the configuration of the run; Faultline has not applied it.',
    changed.length > 0 && 'The values in before.tfvars are worked out from the objects as they were before the run.',
    existing.length > 0 &&
      start.flags.length + start.edits.length === 0 &&
      'The evidence does not show what had changed since the previous apply.',
    earlier.edits.length > MOST_EDITS && `The steps leave out ${earlier.edits.length - MOST_EDITS} further edits.`,
    unset.length > 0 && `The evidence has no value for ${enumerate(unset, 10)}.`,
    emptied.length > 0 && `The real content of ${enumerate(emptied)} is left out.`,
    calls.length > 0 && `Not among the files: ${enumerate(calls)}.`,
    files.some(({ text }) => placeholdersIn(text).size > 0) &&
      'Secrets are variables with stand-in values. Replace those that must be real, such as credentials.',
  ];
  return {
    story: mask.text(finding.story),
    files,
    steps: stepsOf(scene, finding, start).map(mask.text),
    caveats: caveats.flatMap((caveat) => (caveat ? mask.text(caveat) : [])),
  };
}

const assignments = (values: [string, Value][], mask: Mask): string =>
  values
    .map(
      ([name, value]) =>
        `${mask.text(name)} = ${formatValue(mask.value([name], value)).replace(/([$%])\{/g, '$1$1{')}\n`,
    )
    .join('');

function editText({ resource, path, before }: Edit, mask: Mask): string {
  const attribute = formatRef({ resource, attribute: formatPath(path) });
  return before.kind === 'null'
    ? `remove ${attribute}`
    : `set ${attribute} to \`${formatValue(mask.value(path, before, resource))}\``;
}

function stepsOf(
  { run, configuration }: Scene,
  { kind }: Finding,
  start: { existing: Address[]; flags: string[]; edits: string[] },
): string[] {
  const tool = run.tool.name ?? 'terraform';
  const command = (...words: string[]) => `\`${[tool, ...words].join(' ')}\``;
  const versions = enumerate(
    [formatTool(run.tool), ...run.providers.filter(({ version }) => version).map(formatProvider)],
    10,
  );
  const first = [
    ...(start.edits.length > 0 ? [`Edit the configuration to how it was: ${start.edits.join('; ')}.`] : []),
    `Run ${command('apply', ...start.flags)} to create what existed before.`,
    ...(start.edits.length > 0 ? ['Undo those edits.'] : []),
  ];
  return [
    `Save the files and run ${command('init')}${configuration.root && ` in \`${configuration.root}\``}. The run had ${versions}.`,
    ...(start.existing.length > 0 ? first : []),
    `Run ${command('apply')}. ${OUTCOMES[kind]}`,
  ];
}
