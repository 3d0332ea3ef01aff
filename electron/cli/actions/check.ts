import { inEveryInstance } from '../../../shared/explain/risks.ts';
import type { Risk } from '../../../shared/model/finding.ts';
import { Refusal } from '../../../shared/model/limits.ts';
import { formatRef, topOf } from '../../../shared/model/ref.ts';
import type { Investigated } from '../../open/open.ts';
import type { Choice } from '../choice.ts';
import { findingJson, printJson, riskJson } from '../json/output.ts';
import type { Check } from '../json/schemas.ts';
import { foresightText } from '../terminal/foresight.ts';
import { risksText } from '../terminal/risks.ts';
import { examine, reasonFor } from './examine.ts';

function checkConfiguration({ investigation, mask }: Investigated, json?: boolean): void {
  const { run, configuration } = investigation.scene;
  const overview = mask.overview({ ...investigation.overview, findings: investigation.foreseen() });
  const unchecked = configuration.missingModules.map(mask.address);
  const findings = overview.findings.map(findingJson);
  if (json)
    printJson({ schema: 1, checked: 'configuration', findings, risks: [], accepted: [], unchecked } satisfies Check);
  else process.stdout.write(foresightText(overview, unchecked, Boolean(run.before ?? run.after), process.stdout));
  process.exitCode = findings.length > 0 ? 2 : 0;
}

export interface CheckOptions extends Choice {
  accept: string[];
  strict?: boolean;
  configuration?: boolean;
}

export async function check(
  paths: string[],
  { accept, strict = false, configuration: isAlone, ...choice }: CheckOptions,
): Promise<void> {
  const opened = await examine(paths, { ...choice, prefer: isAlone ? 'configuration' : 'unapplied' });
  if (opened.is === 'bundle') throw new Refusal('a bundle holds no plan to check; try `faultline diagnose`');
  const { investigation, mask } = opened;
  const { run, configuration } = investigation.scene;
  if (run.outcome !== 'not-applied') {
    if (run.plans.length + run.applies.length > 0)
      throw new Refusal(
        'the plan in these files has been applied or has failed; try `faultline diagnose`, or --configuration. Make a new one with: terraform plan -out=tfplan',
      );
    // A plan that was meant to be checked must not pass for being unreadable.
    const unreadable = investigation.evidence.files.find(
      ({ format, pieces }) => format.startsWith('plan') && pieces.length === 0,
    );
    if (unreadable && !isAlone) throw new Refusal(`found no plan to read${reasonFor(unreadable)}`);
    if (configuration.vertices().size === 0) throw new Refusal('these files hold no plan and no configuration');
    return checkConfiguration(opened, choice.json);
  }
  if (configuration.declarations().length === 0) {
    throw new Refusal(
      'the configuration is needed to tell what reads what: add the working directory, or give the saved plan itself',
    );
  }
  const isAccepted = ({ origin }: Risk) =>
    [origin, inEveryInstance(origin)]
      .flatMap((ref) => [ref, topOf(ref)])
      .some((ref) => accept.includes(formatRef(ref)));
  const all = investigation.risks();
  const result = {
    risks: all.filter((risk) => !isAccepted(risk)).map(mask.risk),
    accepted: all.filter(isAccepted).map(mask.risk),
    unchecked: configuration.missingModules.map(mask.address),
  };
  if (choice.json)
    printJson({
      schema: 1,
      checked: 'plan',
      findings: [],
      ...result,
      risks: result.risks.map(riskJson),
      accepted: result.accepted.map(riskJson),
    } satisfies Check);
  else process.stdout.write(risksText(result, process.stdout, strict));
  process.exitCode = result.risks.some(({ likely }) => likely || strict) ? 2 : 0;
}
