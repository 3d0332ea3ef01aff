// The one telling of a plan's risks. The instances of a block are one line of configuration, and so one risk to a reader.
import { blockOf, type Address } from '../model/address.ts';
import { groupBy } from '../model/collections.ts';
import type { Risk } from '../model/finding.ts';
import { formatRef, type Ref } from '../model/ref.ts';
import { counted, joinTexts, say, those, type Text } from '../model/text.ts';

export interface RiskGroup extends Pick<Risk, 'likely' | 'reason' | 'wayAround'> {
  /** Without keys, unless it is one instance. */
  origin: Ref;
  /** The best founded first. */
  risks: [Risk, ...Risk[]];
  failing: Address[];
  silent: Address[];
}

export const inEveryInstance = ({ resource, path }: Ref): Ref => ({ resource: blockOf(resource), path });

/** In the order of their best founded risks. */
export function groupRisks(all: readonly Risk[]): RiskGroup[] {
  const groups = groupBy(all, ({ origin, likely }) => `${likely} ${formatRef(inEveryInstance(origin))}`);
  return [...groups.values()].flatMap(([lead, ...others]) => {
    if (!lead) return [];
    const risks: RiskGroup['risks'] = [lead, ...others];
    const silent = new Set(risks.flatMap((risk) => risk.silent));
    const likewise = others.length > 0 && say`(and likewise for ${counted(others.length, 'other instance')})`;
    return {
      ...{ risks, likely: lead.likely, reason: lead.reason },
      origin: others.length > 0 ? inEveryInstance(lead.origin) : lead.origin,
      failing: [...new Set(risks.flatMap(({ victims }) => victims))].filter((victim) => !silent.has(victim)),
      silent: [...silent],
      wayAround: joinTexts(those(lead.wayAround, likewise)),
    };
  });
}

/** `1 likely risk and 3 possible ones` */
export function tallyRisks(groups: readonly RiskGroup[]): Text {
  const likely = groups.filter((group) => group.likely).length;
  const possible = groups.length - likely;
  if (likely === 0) return counted(possible, 'possible risk');
  return say`${counted(likely, 'likely risk')}${possible > 0 ? say` and ${counted(possible, 'possible one')}` : ''}`;
}

/** `8 instances; 4 readers would fail, 2 would keep the old value` */
export function reachOfRisk({ risks, failing, silent }: RiskGroup): Text {
  const effects = those(
    failing.length > 0 && say`${counted(failing.length, 'reader')} would fail`,
    silent.length > 0 && say`${counted(silent.length, 'reader')} would keep the old value`,
  );
  return say`${risks.length > 1 ? say`${risks.length} instances; ` : ''}${joinTexts(effects, say`, `)}`;
}

export const headlineOfRisk = ({ origin, likely }: Pick<Risk, 'origin' | 'likely'>): Text =>
  say`${{ ref: origin }} is planned as unchanged, but ${likely ? 'is likely to' : 'may'} change during the apply`;
