/** The parts of a report that issue forms ask for. */
export type Field =
  | 'versions'
  | 'affected'
  | 'configuration'
  | 'expected'
  | 'actual'
  | 'error'
  | 'steps'
  | 'log'
  | 'context'
  | 'references';

/** Headings, in the order of the form. */
type Form = Partial<Record<Field, string>>;

const core = (tool: string): Form => ({
  versions: `${tool} Version`,
  configuration: `${tool} Configuration Files`,
  log: 'Debug Output',
  expected: 'Expected Behavior',
  actual: 'Actual Behavior',
  steps: 'Steps to Reproduce',
  context: 'Additional Context',
  references: 'References',
});

/** From each repository's .github/ISSUE_TEMPLATE. A form without a field for the error has it under `actual`. */
const FORMS = new Map<string | undefined, Form>([
  ['hashicorp/terraform', core('Terraform')],
  ['opentofu/opentofu', core('OpenTofu')],
  [
    'hashicorp/terraform-provider-aws',
    {
      versions: 'Terraform and AWS Provider Version',
      affected: 'Affected Resource(s) or Data Source(s)',
      expected: 'Expected Behavior',
      actual: 'Actual Behavior',
      error: 'Relevant Error/Panic Output',
      configuration: 'Sample Terraform Configuration',
      steps: 'Steps to Reproduce',
      log: 'Debug Logging',
      context: 'Important Facts and References',
    },
  ],
  [
    'hashicorp/terraform-provider-azurerm',
    {
      versions: 'Terraform Version and AzureRM Provider Version',
      affected: 'Affected Resource(s)/Data Source(s)',
      configuration: 'Terraform Configuration Files',
      log: 'Debug Output/Panic Output',
      expected: 'Expected Behaviour',
      actual: 'Actual Behaviour',
      steps: 'Steps to Reproduce',
      context: 'Important Factoids',
      references: 'References',
    },
  ],
  [
    'hashicorp/terraform-provider-google',
    {
      versions: 'Terraform Version',
      affected: 'Affected Resource(s)',
      configuration: 'Terraform Configuration',
      log: 'Debug Output',
      expected: 'Expected Behavior',
      actual: 'Actual Behavior',
      steps: 'Steps to reproduce',
      context: 'Important Factoids',
      references: 'References',
    },
  ],
]);

const ANY_FORM: Form = {
  versions: 'Versions',
  affected: 'Affected Resources',
  expected: 'Expected Behavior',
  actual: 'Actual Behavior',
  error: 'Error Output',
  configuration: 'Configuration',
  steps: 'Steps to Reproduce',
  log: 'Debug Output',
  context: 'Additional Context',
  references: 'References',
};

export const formOf = (tracker?: string): Form => FORMS.get(tracker) ?? ANY_FORM;

export const searchUrl = (tracker: string, words: string[]): string =>
  `https://github.com/${tracker}/issues?${new URLSearchParams({ q: ['is:issue', ...words].join(' ') })}`;

export const newIssueUrl = (tracker: string): string => `https://github.com/${tracker}/issues/new/choose`;
