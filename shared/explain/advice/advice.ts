import type { Advice } from '../../model/finding.ts';
import type { Provider, Tool } from '../../model/tool.ts';
import type { Judged } from '../../diagnose/verdict.ts';
import type { Particulars } from './particulars.ts';
import { issueUrls, offenderOf } from '../../diagnose/offenders.ts';
import { planAgain, REMEDIES, UNSETTLED } from './remedies.ts';

/** Providers that HashiCorp published before addresses had a namespace. */
const HASHICORP =
  /^(aws|azurerm|azuread|google(-beta)?|kubernetes|helm|vault|consul|nomad|archive|dns|external|http|local|null|random|template|time|tls)$/;

const coreTracker = (tool: Tool) => (tool.name === 'tofu' ? 'opentofu/opentofu' : 'hashicorp/terraform');

/** The two public registries require a GitHub repository of this name. A private one says nothing about a tracker. */
function trackerOf(
  { name, host, namespace = HASHICORP.test(name) ? 'hashicorp' : undefined }: Provider,
  tool: Tool,
): string | undefined {
  if (namespace === 'builtin' || name === 'terraform') return coreTracker(tool);
  const isPublic = host === undefined || (/\.(terraform|opentofu)\.\w+$/.test(host) && host.startsWith('registry'));
  return namespace && isPublic ? `${namespace}/terraform-provider-${name.replace(/-beta$/, '')}` : undefined;
}

export function adviceFor({ symptom, verdict: { cause, origin } }: Judged, particulars: Particulars): Advice {
  const remedy = cause ? REMEDIES[cause](particulars) : { ...UNSETTLED, commands: planAgain(particulars.tool) };
  const own = symptom.resource === null ? null : { resource: symptom.resource, path: [symptom.attribute ?? ''] };
  const subject = cause === 'missed-unknown' ? origin : own;
  const offender = cause && subject ? offenderOf(subject, cause) : undefined;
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
