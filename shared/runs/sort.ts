import type { Diagnostic } from '../model/apply.ts';
import { groupBy, maxBy, memoize, uniqueBy } from '../model/collections.ts';
import type { EvidenceFile, Piece } from '../model/evidence.ts';
import type { LoggedCommand } from '../model/log.ts';
import type { Run } from '../model/run.ts';
import type { State } from '../model/state.ts';
import type { Provider, Tool } from '../model/tool.ts';
import { reconstruct } from './instances.ts';
import type { Sorted } from './stages.ts';
import { breachesOf, gatherApplies, plansOf, type Applied } from './applies.ts';
import { follows } from './next.ts';
import { orderIn, type Order } from './order.ts';
import { isErrored, gatherPlans, type Planned } from './plans.ts';
import { byAge, objectFor, statesAround } from './states.ts';
import { withSubjects } from './subjects.ts';
import { mayBeIdle } from './standing.ts';

const workspaceOf = (state?: State) => /terraform\.tfstate\.d\/([^/]+)\//.exec(state?.place.file ?? '')?.[1];

/** Sorts the evidence of one root module into runs by its content, oldest first. There is always at least one. */
export function sortIntoRuns(files: readonly EvidenceFile[], workspace: string): Run[] {
  const order = orderIn(files);
  const pieces = files.flatMap((file) => file.pieces);
  const only = <Is extends Piece['is']>(is: Is) =>
    pieces.filter((piece): piece is Extract<Piece, { is: Is }> => piece.is === is);

  const isCurrent = (state: State) => Number((workspaceOf(state) ?? 'default') === workspace);
  const states = only('state').sort((a, b) => isCurrent(a) - isCurrent(b) || byAge(order)(a, b));
  const newest = states.at(-1);
  const plans = gatherPlans(only('plan'), only('apply'), order, (change) =>
    mayBeIdle(change, newest && objectFor(newest, change.address)?.value()),
  );
  const unclaimed = new Set(plans);
  const attempts = gatherApplies(only('apply'), order).map((applied) => {
    const plan = likeliest(plansOf(applied, [...unclaimed], order), applied, states, order);
    if (plan) unclaimed.delete(plan);
    return { plan, applied };
  });

  const add = (plan?: Planned, applied?: Applied): Sorted => {
    const run = { plan, applied, ...statesAround(plan, applied, states, order) };
    const sureness = memoize((candidate: Planned) => follows(candidate, run, order));
    const candidates = isErrored(plan) ? [] : plans;
    const next =
      candidates.find((one) => sureness(one) === 'shown') ??
      candidates.find((one) => unclaimed.has(one) && sureness(one));
    return { ...run, next };
  };
  const applies = attempts.map(({ plan, applied }) => add(plan, applied));
  const others = [...unclaimed].filter((plan) => !applies.some(({ next }) => next === plan)).map((plan) => add(plan));
  // Each of two plans may seem to undo the other; the one that the states surround was applied.
  const isFollower = (run: Sorted) =>
    others.some((other) => other.next === run.plan && (run.next !== other.plan || (other.after && !run.after)));
  const sorted = [...applies, ...others.filter((run) => !isFollower(run))];

  const used = new Set(sorted.flatMap(({ before, after }) => [before, after]));
  const alone = [...groupBy(states, (state) => state.lineage ?? workspaceOf(state)).values()]
    .filter((history) => !history.some((state) => used.has(state) && state.serial === history.at(-1)?.serial))
    .map((history): Sorted => ({ before: history.at(-2), after: history.at(-1), superseded: false }));

  const lead = ({ applied, plan }: Sorted) => applied?.[0] ?? plan?.forms[0];
  const modified = (piece: Piece) => files.find(({ path }) => path === piece.place.file)?.modified ?? 0;
  const leadsTo = ({ next }: Sorted, { plan }: Sorted) => Number(next !== undefined && next === plan);
  const age = ({ after, before }: Sorted) => {
    const state = after ?? before;
    return state && states.indexOf(state) + (after ? 0 : 0.5);
  };
  // Every run is judged, so a file's time decides no more than which of two unrelated runs is listed last.
  sorted.sort((a, b) => {
    const [first, second] = [lead(a), lead(b)];
    if (!first || !second) return 0;
    return (
      order(first, second) ||
      leadsTo(b, a) - leadsTo(a, b) ||
      Number(a.applied !== undefined) - Number(b.applied !== undefined) ||
      (age(a) ?? NaN) - (age(b) ?? NaN) ||
      modified(first) - modified(second)
    );
  });
  // A state that no run explains comes first, so that a run is what opens.
  const everything = [...alone, ...sorted];
  if (everything.length === 0) everything.push({ superseded: false });
  const laterThan = (after?: State) =>
    states.findLast(({ lineage, serial = 0 }) => lineage === after?.lineage && serial > (after?.serial ?? Infinity));
  return everything.map((run, i) => ({
    ...describe(run, String(i + 1), only('command'), files, workspace),
    later: laterThan(run.after),
  }));
}

/** Of the plans that fit an apply alike: the one that the others follow and the state bears out, or else the latest. */
function likeliest(plans: Planned[], applied: Applied, states: State[], order: Order): Planned | undefined {
  if (plans.length < 2) return plans[0];
  const score = (plan: Planned) => {
    const { before, after, superseded, isPresumed } = statesAround(plan, applied, states, order);
    const sureness = plans.map((other) => follows(other, { plan, applied, after }, order));
    const support = [
      sureness.includes('shown'),
      after && !superseded,
      before,
      !isPresumed,
      sureness.includes('presumed'),
    ];
    return support.reduce((total: number, holds) => 2 * total + Number(Boolean(holds)), 0);
  };
  return maxBy(applied[0].outcome === 'complete' ? plans : plans.toReversed(), score);
}

function describe(
  sorted: Sorted,
  id: string,
  logged: LoggedCommand[],
  files: readonly EvidenceFile[],
  workspace: string,
): Run {
  const { plan, applied, next, before, after, superseded } = sorted;
  const [plans, applies] = [plan?.forms ?? [], applied ?? []];
  const commands = commandsOf(applies, logged);
  const diagnostics = withSubjects(diagnosticsOf(applies), applies);
  const instances = reconstruct(sorted, diagnostics);
  const stored = uniqueBy(
    [...instances.values()].map(({ provider }) => provider),
    ({ name }) => name,
  );
  const providers = mergeProviders([
    ...[...commands, ...applies].flatMap(({ providers }) => providers ?? []),
    ...applies.flatMap(breachesOf).flatMap(({ provider }) => provider ?? []),
    ...stored,
  ]);
  const places = new Set([...plans, ...applies].map(({ place }) => place.file));
  const tools = [
    ...commands,
    ...applies,
    ...plans,
    after,
    before,
    ...files.filter(({ path }) => places.has(path)),
  ].flatMap((piece) => piece?.tool ?? []);
  const tool: Tool = {
    // A saved plan goes by its providers' registry, and OpenTofu can use Terraform's too.
    name: plans.some(({ tool }) => tool?.name === 'tofu') ? 'tofu' : tools.find(({ name }) => name)?.name,
    version: tools.find(({ version }) => version)?.version,
    terragrunt:
      tools.some(({ terragrunt }) => terragrunt) ||
      files.some(({ path }) => /(^|\/)terragrunt\.hcl$|\.terragrunt-cache\//.test(path)),
  };
  return {
    id,
    tool,
    providers,
    workspace:
      workspaceOf(after ?? before) ??
      ((after ?? before)?.place.file.endsWith('terraform.tfstate') ? 'default' : workspace),
    unit: [...applies, ...plans].find(({ unit }) => unit)?.unit,
    timestamp: [...applies, ...commands.toReversed(), ...plans].find(({ timestamp }) => timestamp)?.timestamp,
    plans,
    applies,
    commands,
    before,
    after,
    superseded,
    nextPlans: next?.forms ?? [],
    outcome: outcomeOf(sorted),
    diagnostics,
    instances,
  };
}

/** The logged apply with the plan command just before it. */
function commandsOf(applies: Run['applies'], logged: LoggedCommand[]): LoggedCommand[] {
  const place = applies.find(({ form }) => form === 'log')?.place;
  const index = logged.findIndex((command) => command.place.file === place?.file && command.place.line === place.line);
  const previous = logged[index - 1];
  return index < 0
    ? []
    : logged.slice(
        previous?.place.file === place?.file && previous?.args.includes('plan') ? index - 1 : index,
        index + 1,
      );
}

/** A log repeats the console's errors, so it speaks only where the console names no breach. */
function diagnosticsOf(applies: Run['applies']): Diagnostic[] {
  const fullest =
    applies.find((apply) => breachesOf(apply).length > 0) ?? applies.find(({ diagnostics }) => diagnostics.length > 0);
  return fullest?.diagnostics ?? [];
}

function outcomeOf({ plan, applied, next, after }: Sorted): Run['outcome'] {
  const didNothing = applied?.every(({ operations }) => operations.every(({ action }) => action === 'read'));
  if (isErrored(plan) || (didNothing && applied?.some(({ planFailed }) => planFailed))) return 'plan-failed';
  if (!applied) return plan && !after && !next ? 'not-applied' : 'unrecorded';
  return applied.find(({ outcome }) => outcome !== 'unrecorded')?.outcome ?? 'unrecorded';
}

/** Each source knows a part: a state the namespace, a log or a lock file the version. */
const mergeProviders = (providers: Provider[]): Provider[] =>
  [...groupBy(providers, ({ name }) => name)].map(([name, parts]) => ({
    name,
    namespace: parts.find(({ namespace }) => namespace)?.namespace,
    host: parts.find(({ host }) => host)?.host,
    version: parts.find(({ version }) => version)?.version,
  }));
