// Tells a plan by its causes: why each instance changes, what follows from what, and which of it is dangerous.
import { blockOf, type Address } from '../model/address.ts';
import { groupBy, uniqueBy } from '../model/collections.ts';
import { idOf } from '../model/id.ts';
import { formatPath } from '../model/path.ts';
import type { Change } from '../model/plan.ts';
import { formatHop, formatRef, refOf, whole } from '../model/ref.ts';
import { EFFECTS, type Danger, type Effect, type Reason, type Review, type ReviewedChange } from '../model/review.ts';
import { formatText } from '../model/text.ts';
import type { Scene } from '../trace/scene.ts';
import { groundsOfUpdate } from './arguments.ts';
import { requested, UNEXPLAINED, vanished } from './causes.ts';
import { holdsData } from './data-loss.ts';
import { decoded, deltasAt, shownIn, type Shown } from './deltas.ts';
import { explainSymptoms } from './edits.ts';
import type { Ground } from './ground.ts';
import { guesser } from './guesses.ts';
import { turnoverIn } from './members.ts';
import { presenceOf } from './presence.ts';
import { groundsOfRead } from './reads.ts';
import { renamesOf } from './renames.ts';
import { hasVanished, settingOf, type Setting } from './setting.ts';
import { shiftsOf } from './shifts.ts';
import { forcing, isAccountedFor, spreadsOf, type Spread } from './spread.ts';
import { caveatsOf, headlineOf } from './summary.ts';

const MOST_DELTAS = 8;
/** An argument that reads a whole `for_each` follows from thousands. */
const MOST_LINKS = 24;

function groundsIn(setting: Setting): Ground[] {
  const { scene, changing } = setting;
  const [shifts, renames, guess] = [shiftsOf(setting), renamesOf(setting), guesser(setting)];
  const turnover = turnoverIn(setting);
  const by = groupBy(changing, ({ action }) =>
    action === 'update' || action === 'replace' ? 'value' : action === 'read' ? action : 'presence',
  );
  const settled = (by.get('presence') ?? []).map((instance) => {
    const { address } = instance;
    const cause = hasVanished(scene, instance)
      ? vanished(scene, address)
      : (renames.get(address) ?? shifts.get(address)?.cause);
    return { instance, at: whole(address), cause };
  });
  const { grounds, removed } = presenceOf(
    setting,
    settled.flatMap(({ instance, cause }) => (cause ? [] : [instance])),
  );
  return explainSymptoms(setting, [
    ...settled.flatMap(({ at, cause }) => (cause ? [{ at, cause }] : [])),
    ...grounds,
    ...(by.get('read') ?? []).flatMap((instance) => groundsOfRead(setting, instance)),
    ...(by.get('value') ?? []).flatMap((instance) =>
      groundsOfUpdate(setting, instance, { shift: shifts.get(instance.address), removed, guess, turnover }),
    ),
  ]);
}

/** Adds a ground for each change that no cause reaches, and for a replacement that none of its causes would force. */
function completed({ scene: { run }, changing }: Setting, grounds: Ground[]): Ground[] {
  const byInstance = groupBy(grounds, ({ at }) => at.resource);
  const unexplained = (resource: Address): Ground => ({ at: whole(resource), cause: UNEXPLAINED });
  const all = [
    ...grounds,
    ...changing.flatMap(({ address }) =>
      isAccountedFor(run, address, byInstance.get(address) ?? []) ? [] : unexplained(address),
    ),
  ];
  const reached = new Set(spreadsOf(run, all).flatMap(({ changes }) => changes));
  return [...all, ...changing.flatMap(({ address }) => (reached.has(address) ? [] : unexplained(address)))];
}

function reasonOf({ cause, starts, changes, isMerged }: Spread, shown: Shown, taken: Set<string>): Reason {
  const { reason, hops, place, advice, commands = [] } = cause;
  const text = cause.tell(starts, isMerged);
  // Lines move from plan to plan, so the id goes by names.
  let id = idOf(`${reason} ${hops[0] ? blockOf(formatHop(hops[0])) : ''} ${formatText(text)}`);
  while (taken.has(id)) id = idOf(id);
  taken.add(id);
  const deltas = deltasAt(shown, starts);
  return {
    ...{ id, reason, text, hops, place, advice, commands, changes },
    deltas: deltas.slice(0, MOST_DELTAS).map(decoded),
    more: Math.max(0, deltas.length - MOST_DELTAS),
    starts: [...new Set(starts.map(({ resource }) => resource))],
  };
}

export function reviewOf(scene: Scene): Review {
  const { run } = scene;
  const [plan] = run.plans;
  const setting = settingOf(scene);
  const shown = shownIn(run);
  const grounds = completed(setting, groundsIn(setting));
  const deposed = plan?.changes().filter((change) => change.deposed && change.action !== 'no-op') ?? [];
  const leftOver = deposed.map(({ address }) => ({ at: whole(address), cause: requested(scene, address, 'deposed') }));

  const all = spreadsOf(run, grounds);
  // A postponed read that changes nothing is told under what it waits for.
  const others = new Set(all.flatMap(({ cause, changes }) => (cause.reason === 'deferred-read' ? [] : changes)));
  const isIdle = ({ cause, changes }: Spread) =>
    cause.reason === 'deferred-read' &&
    changes.every((one) => run.instances.get(one)?.action === 'read' && others.has(one));
  const spreads = [...all.filter((spread) => !isIdle(spread)), ...spreadsOf(run, leftOver)].sort(
    (a, b) => Number(!a.cause.reason) - Number(!b.cause.reason) || b.changes.length - a.changes.length,
  );
  const taken = new Set<string>();
  const told = spreads.map((spread) => ({ spread, reason: reasonOf(spread, shown, taken) }));
  const reaching = groupBy(
    told.flatMap(({ spread, reason }) => [...spread.reached].map((ground) => ({ ground, id: reason.id }))),
    ({ ground }) => ground,
  );
  const order = new Map(told.map(({ reason }, index) => [reason.id, index]));
  const idsOf = (own: Ground[]) =>
    [...new Set(own.flatMap((ground) => (reaching.get(ground) ?? []).map(({ id }) => id)))].sort(
      (a, b) => (order.get(a) ?? 0) - (order.get(b) ?? 0),
    );

  const byInstance = groupBy(grounds, ({ at }) => at.resource);
  const entries = [
    ...setting.changing.flatMap(({ address, change }) =>
      change ? [{ change, own: byInstance.get(address) ?? [] }] : [],
    ),
    ...deposed.map((change, index) => ({ change, own: leftOver.slice(index, index + 1) as Ground[] })),
  ];
  const changes = entries.map(({ change, own }): ReviewedChange => {
    const { address, deposed, action } = change;
    const links = own.flatMap((ground) =>
      'follows' in ground ? [{ from: refOf(ground.follows), to: ground.at.path.slice(0, 1) }] : [],
    );
    return {
      ...{ address, deposed, action: action as Effect, reasons: idsOf(own) },
      follows: uniqueBy(links, ({ from, to }) => `${formatRef(from)} ${to}`).slice(0, MOST_LINKS),
    };
  });

  const targets = new Map(setting.moves.pairs.map(({ from, to }) => [from, to]));
  const dangers = entries
    .flatMap(({ change: { address, deposed, action, forcedBy, createBeforeDestroy, keepsOld }, own }): Danger[] => {
      if ((action !== 'delete' && action !== 'replace') || keepsOld) return [];
      const forced = idsOf(forcing(run, own));
      return [
        {
          ...{
            resource: address,
            deposed,
            action,
            losesData: holdsData(address),
            createsFirst: createBeforeDestroy === true,
          },
          forcedBy: uniqueBy(
            forcedBy.map((path) => path.slice(0, 1)),
            formatPath,
          ),
          reasons: forced.length > 0 ? forced : idsOf(own),
          movesTo: deposed ? undefined : targets.get(address),
        },
      ];
    })
    .sort(
      (a, b) =>
        Number(b.losesData) - Number(a.losesData) || Number(b.action === 'delete') - Number(a.action === 'delete'),
    );

  const count = (test: (change: Change) => unknown) => plan?.changes().filter(test).length ?? 0;
  const counts = {
    ...(Object.fromEntries(
      EFFECTS.map((effect) => [effect, changes.filter(({ action }) => action === effect).length]),
    ) as Record<Effect, number>),
    import: count(({ importing }) => importing !== undefined),
    move: count(({ movedFrom }) => movedFrom),
    output: plan?.outputs().filter(({ action }) => action !== 'no-op').length ?? 0,
  };
  const reasons = told.map(({ reason }) => reason);
  const partial = Boolean(plan?.errored || plan?.cutOff);
  return {
    headline: headlineOf(counts, reasons, partial),
    ...{ counts, dangers, reasons, changes, partial, printed: shown.printed },
    moves: setting.moves.pairs.map(({ from, to, edits }) => ({
      from,
      to,
      edits: uniqueBy(
        edits.map(({ path }) => path.slice(0, 1)),
        formatPath,
      ),
    })),
    caveats: caveatsOf(scene, reasons),
  };
}
