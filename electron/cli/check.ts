import { blockOf } from '../../shared/model/address.ts';
import type { Risk } from '../../shared/model/finding.ts';
import { Refusal } from '../../shared/model/limits.ts';
import { formatRef } from '../../shared/model/ref.ts';
import type { Choice } from './choice.ts';
import { examine, reasonFor } from './examine.ts';
import { printJson, riskJson } from './json/output.ts';
import type { Check } from './json/schemas.ts';
import { risksText } from './terminal/risks.ts';

export async function check(paths: string[], { accept, ...choice }: Choice & { accept: string[] }): Promise<void> {
  const opened = await examine(paths, { ...choice, prefer: 'unapplied' });
  if (opened.is === 'bundle') throw new Refusal('a bundle holds no plan to check; try `faultline diagnose`');
  const { investigation, mask } = opened;
  const { run, configuration } = investigation.scene;
  if (run.outcome !== 'not-applied') {
    const unreadable = investigation.evidence.files.find(({ format }) => format === 'plan-gob');
    if (unreadable && run.plans.length === 0) throw new Refusal(`found no plan to read${reasonFor(unreadable)}`);
    const state =
      run.plans.length > 0
        ? 'the plan in these files has been applied or has failed; try `faultline diagnose`'
        : 'these files hold no plan';
    throw new Refusal(`${state}. Make one with: terraform plan -out=tfplan`);
  }
  if (configuration.declarations().length === 0) {
    throw new Refusal(
      'the configuration is needed to tell what reads what: add the working directory, or give the saved plan itself',
    );
  }
  const isAccepted = ({ origin }: Risk) =>
    accept.some((name) =>
      [formatRef(origin), formatRef({ ...origin, resource: blockOf(origin.resource) })].includes(name),
    );
  const all = investigation.risks();
  const result = {
    risks: all.filter((risk) => !isAccepted(risk)).map(mask.risk),
    accepted: all.filter(isAccepted).map(mask.risk),
    unchecked: configuration.missingModules.map(mask.address),
  };
  if (choice.json)
    printJson({
      schema: 1,
      ...result,
      risks: result.risks.map(riskJson),
      accepted: result.accepted.map(riskJson),
    } satisfies Check);
  else process.stdout.write(risksText(result, process.stdout));
  process.exitCode = result.risks.length > 0 ? 2 : 0;
}
