// Invalid count argument, Invalid for_each argument.
import type { Configuration } from '../../config/configuration.ts';
import type { Expansion } from '../../config/evaluator.ts';
import { baseOf, joinPaths } from '../../config/modules/files.ts';
import { blockOf } from '../../model/address.ts';
import type { Diagnostic } from '../../model/apply.ts';
import { groupBy, memoizeWeakly, uniqueBy } from '../../model/collections.ts';
import type { Failure } from '../../model/failure.ts';
import type { Suspect } from '../../model/finding.ts';
import { formatPlace } from '../../model/place.ts';
import type { Hop } from '../../model/ref.ts';
import { addressed, listed, named, say, those, type Text } from '../../model/text.ts';
import { hasUnknown } from '../../model/value.ts';
import { forecastOf, type Forecast } from '../../trace/changes/forecast.ts';
import type { Scene } from '../../trace/scene.ts';
import { blamerOf, distinctBlames, type Blame } from './blames.ts';
import { settlePlanBy } from './gaps.ts';
import { judgeQuoted } from './quoted.ts';
import type { InstancesVerdict } from './verdict.ts';

export type Reported = Diagnostic & { failure: Extract<Failure, { is: 'instances' }> };

interface Candidate {
  expansion: Expansion;
  blames: Blame[];
}

/** Resources and module calls, by the name that they have in their own module. */
const blocksIn = memoizeWeakly((configuration: Configuration) =>
  groupBy(
    [...configuration.vertices().values()].flatMap(({ is, name }) =>
      is === 'resource' || is === 'start' ? [name] : [],
    ),
    ownNameOf,
  ),
);
const ownNameOf = (block: string) => block.split('.').slice(-2).join('.');

/** The blocks that an error may mean. Terraform gives a file and a line, and one file may serve several modules. */
function expansionsMeant({ configuration }: Scene, { evaluator }: Forecast, error: Reported): Expansion[] {
  const { failure, quotation, source } = error;
  const isMeant = (name: string) =>
    failure.block ? name === blockOf(failure.block) : `.${name}`.endsWith(`.${quotation?.block}`);
  const all = (blocksIn(configuration).get(ownNameOf(blockOf(failure.block ?? quotation?.block ?? ''))) ?? [])
    .filter(isMeant)
    .flatMap((name) => evaluator.expansions(name))
    .filter(({ by }) => by === failure.argument);
  const tests = [
    ({ place }: Expansion) => source && `/${place.file}`.endsWith(`/${source.file.replace(/^(?:\.\.\/)+/, '')}`),
    ({ place }: Expansion) => source && baseOf(place.file) === baseOf(source.file),
    ({ place }: Expansion) => place.line === source?.line,
    ({ place }: Expansion) => place.file === joinPaths(configuration.root, source?.file ?? ''),
  ];
  return tests.reduce((left, test) => (left.some(test) ? left.filter(test) : left), all);
}

const subjectOf = ({ hops: [first] }: Blame): Text => (first ? say`${{ hop: first }}` : say`a value`);

function groundOf(blame: Blame, { by }: Expansion, forecast: Forecast): Text {
  const subject = subjectOf(blame);
  const decides = by === 'count' ? say`decides the count` : say`decides which keys there are`;
  if (blame.cause === 'impure-input') return say`${subject} has no result until the apply, and ${decides}.`;
  if (blame.cause === 'sensitive-input') {
    const is = blame.basis === 'shown' ? say`is sensitive` : say`is taken to be sensitive`;
    return say`${subject} ${is}, and its mark covers the whole collection, keys included.`;
  }
  const resource = blame.origin?.resource ?? '';
  if (blame.cause === 'deferred-read') {
    const waits = uniqueBy(blame.waits ?? [], ({ on }) => on).map(
      ({ hop, on }) => say`${{ hop }} makes it wait for ${addressed(on)}`,
    );
    const why = waits.length > 0 ? say`: ${listed(waits)}, where changes are pending` : [];
    return say`${subject} ${decides}, and is read only during the apply${why}.`;
  }
  const { action } = forecast.instance(resource) ?? {};
  const fate = action === 'create' ? say`is new` : action === 'replace' ? say`is replaced` : say`changes`;
  if (blame.basis === 'shown')
    return say`${addressed(resource)} ${fate} in this plan, so ${subject} is unknown, and it ${decides}.`;
  return say`${subject} ${decides}, and is unknown in a plan in which ${addressed(resource)} ${fate}.`;
}

function verdictOn(
  scene: Scene,
  forecast: Forecast,
  candidates: [Candidate, ...Candidate[]],
  errors: Diagnostic[],
): InstancesVerdict {
  const [{ expansion }] = candidates;
  const { by, place, text } = expansion;
  const all = candidates.flatMap(({ blames }) => blames);
  const distinct = distinctBlames(all);
  const [lead, ...others] = distinct;
  const resource = blockOf(expansion.block);
  const last: Hop = { is: 'meta', block: resource, name: by, place, expression: text };
  const shared = { kind: 'invalid-instances' as const, resource, attributes: [[by]], by, expansion, errors };
  const hasPast = errors.length === 0 || scene.run.instances.size > 0;
  const isOpen = others.length > 0 && (lead?.basis === 'possible' || (lead?.basis === 'foreseen' && !hasPast));
  if (!lead || isOpen) {
    const suspects = distinct.map((blame): Suspect => ({
      cause: blame.cause,
      origin: blame.origin,
      reason: groundOf(blame, expansion, forecast),
    }));
    const grounds = [
      lead
        ? say`More than one value has a say in it, and these files do not show which is at fault.`
        : say`Nothing that this ${named(by)} reads in these files accounts for the error. It may come from a variable that is set elsewhere, a module that is not here, or an edit since.`,
    ];
    const settle = settlePlanBy(scene);
    return {
      ...shared,
      cause: null,
      confidence: 'undetermined',
      origin: null,
      hops: [last],
      grounds,
      suspects,
      settle,
      targets: [],
      waits: [],
    };
  }
  const isAsQuoted = errors.every(
    ({ quotation }) => !quotation || squeezed(quotation.code).includes(squeezed(text.split('\n')[0] ?? '')),
  );
  const isProven = lead.basis === 'shown' && others.length === 0 && isAsQuoted;
  return {
    ...shared,
    cause: lead.cause,
    confidence: isProven ? 'proven' : 'likely',
    origin: lead.origin,
    hops: [...lead.hops, last],
    grounds: those(
      groundOf(lead, expansion, forecast),
      others.length > 0 && say`The same holds for ${listed(others.map(subjectOf))}, so each has to be dealt with.`,
      !isAsQuoted && say`The line at ${{ place }} is no longer the one that the error quotes.`,
    ),
    settle: lead.basis === 'shown' || errors.length === 0 ? undefined : settlePlanBy(scene),
    targets: all.every(({ targets }) => targets.length > 0) ? [...new Set(all.flatMap(({ targets }) => targets))] : [],
    waits: lead.waits ?? [],
    call: lead.call,
  };
}

const squeezed = (code: string) => code.replace(/\s+/g, '');

const byBlock = (candidates: Candidate[]) =>
  [...groupBy(candidates, ({ expansion }) => blockOf(expansion.block)).values()].flatMap(([first, ...rest]) =>
    first ? [[first, ...rest] satisfies [Candidate, ...Candidate[]]] : [],
  );

export function judgeInstances(scene: Scene, forecast: Forecast, reported: Reported[]): InstancesVerdict[] {
  const blamer = blamerOf(scene, forecast);
  const alike = groupBy(reported, ({ failure, source, quotation }) =>
    [failure.why, failure.block && blockOf(failure.block), quotation?.block, source && formatPlace(source)].join(' '),
  );
  const verdicts = [...alike.values()].flatMap((errors) => {
    const [error] = errors;
    if (!error) return [];
    const { why } = error.failure;
    const candidates = expansionsMeant(scene, forecast, error).map((expansion) => {
      const isSensitive = why ? why === 'sensitive' : expansion.marks().length > 0;
      return { expansion, blames: isSensitive ? blamer.sensitive(expansion) : blamer.unknown(expansion) };
    });
    if (candidates.length === 0) return [judgeQuoted(scene, error, errors)];
    const on = (basis: Blame['basis']) => candidates.filter(({ blames }) => blames[0]?.basis === basis);
    const shown = byBlock(on('shown'));
    const presumed = [on('foreseen'), on('possible'), candidates].find(({ length }) => length > 0) ?? [];
    // Where the plan does not show which modules fail, there are no more of them than errors.
    const blocks = shown.length > 0 ? shown : byBlock(presumed).slice(0, errors.length);
    return blocks.map((group) => verdictOn(scene, forecast, group, errors));
  });
  return uniqueBy(verdicts, ({ resource, cause }) => `${resource} ${cause}`);
}

/** The `count` and `for_each` that cannot be planned, whatever the values that these files lack. */
export function foreseeInstances(scene: Scene): InstancesVerdict[] {
  const forecast = forecastOf(scene, { sure: true });
  const blamer = blamerOf(scene, forecast);
  const failing = forecast.evaluator.expansions().flatMap((expansion): Candidate[] => {
    if (!expansion.certain) return [];
    if (expansion.marks().length > 0) return [{ expansion, blames: blamer.sensitive(expansion) }];
    const doubts = expansion.doubts();
    const isSure = doubts.length > 0 && doubts.every(({ value }) => hasUnknown(value));
    const blames = isSure ? blamer.unknown(expansion).filter(({ basis }) => basis !== 'possible') : [];
    return blames.length > 0 ? [{ expansion, blames }] : [];
  });
  return byBlock(failing).map((group) => verdictOn(scene, forecast, group, []));
}
