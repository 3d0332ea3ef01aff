// The errors and warnings that a debug log holds whole.
import type { Breach, Diagnostic } from '../../model/apply.ts';
import type { Place } from '../../model/place.ts';
import { parseProvider } from '../../model/tool.ts';
import { readAddress } from '../console/addresses.ts';
import { readBreaches, readProblem } from '../console/breaches.ts';
import { readMismatch } from '../console/mismatch.ts';

const TOLERATED = /"(\S{1,300})" produced an unexpected new value for (.{1,2000}?), but we are tolerating it/;

const ROUTINE =
  /" produced (?:an invalid plan for (.{1,2000}?), but we are tolerating it|an unexpected new value for (\S{1,2000}) during refresh)/;

/** The warnings that say nothing of an apply's result. A whole log has one for most resources. */
export function readRoutine(text: string, place: Place): Diagnostic | undefined {
  const [, planned, refreshed = planned] = ROUTINE.exec(text) ?? [];
  const resource = readAddress(refreshed ?? '');
  const summary = 'Provider bent a rule of planning, which was tolerated';
  return resource ? { severity: 'warning', summary, detail: text.trimEnd(), place, resource, breaches: [] } : undefined;
}

/** A provider on the legacy SDK broke its plan, and Terraform went on. */
export function readTolerated(text: string, place: Place): Diagnostic | undefined {
  const [, provider, subject = ''] = TOLERATED.exec(text) ?? [];
  const resource = readAddress(subject);
  if (!provider || !resource) return undefined;
  const breaches = [...text.matchAll(/^ {0,8}- (.+)/gm)].map(([, problem = '']): Breach => ({
    check: 'result',
    resource,
    provider: parseProvider(provider),
    ...readProblem(problem),
  }));
  const summary = 'Provider produced an unexpected new value, which was tolerated';
  return { severity: 'warning', summary, detail: text.trimEnd(), place, resource, breaches };
}

/** Up to 0.14 each step of a node logs the whole error. Some steps end with one in a healthy run. */
export const STEP_ERROR = /^(?!…)(?:(\S{1,2000}): )?eval: \*terraform\.\w+, err: (?!early exit|Warnings: )/;

export function readStepError(error: string, place: Place): Diagnostic[] {
  const errors = /^\d+ problems:/.test(error) ? error.split('\n- ').slice(1) : [error];
  return errors.map((text) => {
    const [summary = ''] = text.split(/: |\n/, 1);
    const detail = text.slice(summary.length + 1).trim();
    const breaches = readBreaches(summary, detail);
    return { severity: 'error', summary, detail, place, resource: breaches[0]?.resource ?? undefined, breaches };
  });
}

/** What 0.11 and older log of two diffs that disagree, a line at a time. `id` lacks the module. */
export interface Mismatch {
  place: Place;
  id: string;
  /** `root.a.b`, which the step's error adds. */
  module?: string;
  reason?: string;
  one?: string;
  two?: string;
}

export function readLoggedMismatch({ place, id, module = 'root', ...parts }: Mismatch): Diagnostic {
  const steps = module.split('.').slice(1);
  const resource = readAddress([...steps.map((name) => `module.${name}`), id].join('.')) ?? undefined;
  return {
    severity: 'error',
    summary: "diffs didn't match during apply",
    detail: `Mismatch reason: ${parts.reason ?? 'not logged'}`,
    place,
    resource,
    ...readMismatch({ resource: resource ?? null, ...parts }),
  };
}
