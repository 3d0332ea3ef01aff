import { diagnosisJson } from '../../electron/cli/json/output.ts';
import { loadEvidence } from '../../electron/open/load.ts';
import { investigate } from '../../shared/explain/investigate.ts';
import { scratch } from './cases.ts';

export const investigationOf = async (dir, options = {}) => investigate(await loadEvidence([dir], options), options);

/** The overview of a directory, or of the given files, with its sentences and references spelled as in `--json`. */
export async function overviewOf(input, options = {}) {
  const { overview } = await investigationOf(typeof input === 'string' ? input : scratch(input), options);
  const json = diagnosisJson(overview);
  return {
    ...overview,
    ...json,
    findings: overview.findings.map((finding, i) => ({ ...finding, ...json.findings[i] })),
  };
}

/** One line for each finding, to be read at a glance. */
export const verdicts = ({ findings }) =>
  findings.map(({ kind, resource, cause, confidence, origin }) =>
    [kind, resource, cause, confidence, origin && [origin.resource, origin.attribute].filter(Boolean).join('.')]
      .filter(Boolean)
      .join(' '),
  );

export const isConfiguration = (path) => /\.(tf|tfvars|tftpl)$|modules\.json$|environment$|\.lock\.hcl$/.test(path);

/** Plan text that updates the given instances, each with the lines of its body. */
export const planText = (changes: Record<string, string[]>) =>
  [
    'Terraform will perform the following actions:\n',
    ...Object.entries(changes).map(([address, lines]) => {
      const [type, name] = address.replace(/\[.*/, '').split('.');
      const body = [...lines, '  # (3 unchanged attributes hidden)'].map((line) => `      ${line}`).join('\n');
      return `  # ${address} will be updated in-place\n  ~ resource "${type}" "${name}" {\n${body}\n    }\n`;
    }),
    `Plan: 0 to add, ${Object.keys(changes).length} to change, 0 to destroy.\n`,
  ].join('\n');

export const applyText = (...addresses) =>
  addresses.map((address) => `${address}: Modifying...\n${address}: Modifications complete after 0s\n`).join('');

export const COMPLETE = '\nApply complete! Resources: 0 added, 1 changed, 0 destroyed.\n';

export const errorText = (address, problem) =>
  `\nError: Provider produced inconsistent final plan\n\nWhen expanding the plan for ${address} to include new values learned so far during apply, provider "example/x" produced an invalid new value for ${problem}.\n\nThis is a bug in the provider, which should be reported in the provider's own issue tracker.\n`;

export const stateText = (serial, objects: Record<string, object>) =>
  JSON.stringify({
    version: 4,
    terraform_version: '1.5.7',
    serial,
    lineage: 'one',
    resources: Object.entries(objects).map(([address, attributes]) => {
      const [type, name] = address.split('.');
      return { mode: 'managed', type, name, provider: 'provider["example/x"]', instances: [{ attributes }] };
    }),
  });
