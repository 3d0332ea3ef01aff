import type { Advice } from '../../model/finding.ts';
import type { Judged } from '../../diagnose/verdict.ts';
import type { Particulars } from './particulars.ts';
import { issueUrls, offenderOf } from '../../diagnose/offenders.ts';
import { REMEDIES, UNSETTLED } from './remedies.ts';
import { coreTracker, trackerOf } from './trackers.ts';

export function adviceFor({ symptom, verdict: { cause, origin } }: Judged, particulars: Particulars): Advice {
  const remedy = cause ? REMEDIES[cause](particulars) : { ...UNSETTLED, commands: particulars.planAgain };
  const own = symptom.resource === null ? null : { resource: symptom.resource, path: [symptom.attribute ?? ''] };
  const subject = cause === 'missed-unknown' ? origin : own;
  const offender =
    cause && subject && !particulars.repeated ? offenderOf(subject, cause, particulars.provider?.version) : undefined;
  const provider = remedy.blame === 'provider' ? particulars.provider : undefined;
  return {
    ...remedy,
    commands: remedy.commands ?? [],
    provider,
    tracker:
      remedy.blame === 'core' ? coreTracker(particulars.tool) : provider && trackerOf(provider, particulars.tool),
    knownIssue: remedy.knownIssue ?? (offender && { urls: issueUrls(offender), fixedIn: offender.fixedIn }),
  };
}
