import type { Diagnostic } from '../../model/apply.ts';
import type { Failure } from '../../model/failure.ts';
import type { Tool } from '../../model/tool.ts';
import { readAddress } from '../console/addresses.ts';
import { CORE } from './core.ts';
import { captured } from './rule.ts';
import { SERVICES } from './services.ts';

/** What tells the kinds apart comes early, and a provisioner's output can run to megabytes. */
const READ = 8000;
const CHANGING = /\b(?:creating|updating|modifying|deleting|waiting for) (?!plan)/i;

function failureOf({ severity, summary, detail, resource, breaches }: Diagnostic, text: string): Failure | undefined {
  // A check block only ever warns.
  if (severity !== 'error' && !text.startsWith('Check block assertion failed')) return undefined;
  const [, read] = [...CORE, ...(breaches.length > 0 ? [] : SERVICES)].find(([wording]) => wording.test(text)) ?? [];
  const failure = typeof read === 'function' ? read({ summary, detail, text, resource }) : read;
  const check = breaches[0]?.check;
  return check ? { ...(failure?.is === 'inconsistency' && failure), is: 'inconsistency', check } : failure;
}

/** Every reader's diagnostics pass through here, so that nothing later needs to know a wording. */
export function classified(diagnostic: Diagnostic): Diagnostic {
  const text = `${diagnostic.summary} ${diagnostic.detail}`.slice(0, READ).replace(/\s+/g, ' ');
  const failure = failureOf(diagnostic, text);
  if (failure?.is !== 'prevented-destroy') return { ...diagnostic, failure };
  const subject = captured(text, /Resource (?:instance )?(\S.*?) has (?:lifecycle\.)?prevent_destroy/);
  return { ...diagnostic, failure, resource: readAddress(subject ?? '') ?? diagnostic.resource };
}

/** Whether only a plan, and never the carrying out of one, ends in this error. */
export const stopsPlan = ({ failure }: Diagnostic): boolean =>
  failure?.is === 'inconsistency'
    ? failure.check === 'plan'
    : failure?.is === 'condition'
      ? failure.of === 'variable'
      : failure?.is === 'cycle' || failure?.is === 'instances' || failure?.is === 'prevented-destroy';

/** Whether the error comes of changing something, which no plan does. */
export const showsApply = ({ failure, summary, severity }: Diagnostic): boolean =>
  failure?.is === 'inconsistency'
    ? failure.check !== 'plan'
    : failure?.is === 'unsaved' || failure?.is === 'provisioner' || (severity === 'error' && CHANGING.test(summary));

const OWN: Failure['is'][] = [
  'cycle',
  'instances',
  'prevented-destroy',
  'lock',
  'unsaved',
  'stale-plan',
  'provisioner',
];

/** Whether no other program words an error so. */
export const isTerraforms = ({ failure }: Diagnostic): boolean => failure !== undefined && OWN.includes(failure.is);

/** The errors about the state say whose they are, where nothing else may. */
export const signerOf = (diagnostics: Diagnostic[]): Tool | undefined =>
  diagnostics.some(({ detail }) => /OpenTofu (?:acquires|from writing)/.test(detail)) ? { name: 'tofu' } : undefined;
