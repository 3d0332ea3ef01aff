import type { Marks } from '../../shared/api/answers.ts';
import type { Argument } from '../../shared/api/arguments.ts';
import type { Address } from '../../shared/model/address.ts';
import { groupBy, memoize } from '../../shared/model/collections.ts';
import { Refusal } from '../../shared/model/limits.ts';
import type { Reason } from '../../shared/model/review.ts';
import { formatValue, NULL } from '../../shared/model/value.ts';
import { commentOf } from '../../shared/report/comment.ts';
import { messageOf } from '../../shared/result.ts';
import { differences } from '../../shared/values/differences.ts';
import { storedIdOf } from '../store/directory.ts';
import { readMarks, saveMarks, type StoredMarks } from '../store/reviews.ts';
import type { Loaded } from './opening.ts';

/** The review of the open plan, and its reviewer's marks. Those outlive the plan, and lapse for what changes otherwise. */
export function openReview({ subject, directory }: Loaded, warn: (message: string) => void) {
  function reviewed() {
    const review = subject.review();
    if (!review) throw new Refusal('These files hold no plan that has yet to be applied.');
    return review;
  }

  const changes = memoize(() => groupBy(reviewed().changes, ({ address }) => address));
  /** Placeholders are keyed, so this tells a new secret from the old one without giving either away. */
  const digestOf = memoize((address: Address) => {
    const { prior, planned } = subject.resource(address)?.stages ?? {};
    const parts = differences(prior?.value ?? NULL, planned?.value ?? NULL);
    const actions = (changes().get(address) ?? []).map(({ action, deposed }) => [action, deposed]);
    return storedIdOf(
      actions,
      ...parts.map(({ path, before, after }) => [path, formatValue(before), formatValue(after)]),
    );
  });
  const digestOfReason = (reason: Reason) => storedIdOf(reason.changes.toSorted().map((one) => [one, digestOf(one)]));

  function marksOf({ ticks, approved }: StoredMarks): Marks {
    const ticked = reviewed().reasons.filter((one) => ticks[one.id] && ticks[one.id] === digestOfReason(one));
    const [then, now] = [new Map(approved?.changes), [...changes().keys()]];
    const since = approved && {
      approvedAt: approved.at,
      added: now.filter((address) => !then.has(address)),
      altered: now.filter((address) => then.has(address) && then.get(address) !== digestOf(address)),
      dropped: [...then.keys()].filter((address) => !changes().has(address)),
    };
    return { ticked: ticked.map(({ id }) => id), since: since ?? null };
  }

  const stored = memoize(
    async (): Promise<StoredMarks> => (await readMarks(directory).catch(() => {})) ?? { ticks: {} },
  );

  return {
    review: () => subject.review() ?? null,
    comment: () => commentOf([{ review: reviewed(), risks: subject.risks() }]),
    async marks({ tick, approve }: Argument<'marks'>): Promise<Marks> {
      const marks = await stored();
      const reason = reviewed().reasons.find(({ id }) => id === tick?.id);
      if (reason && tick?.done) marks.ticks[reason.id] = digestOfReason(reason);
      else if (reason) Reflect.deleteProperty(marks.ticks, reason.id);
      if (approve)
        marks.approved = {
          at: new Date().toISOString(),
          changes: [...changes().keys()].map((one) => [one, digestOf(one)]),
        };
      else if (approve === false) delete marks.approved;
      if (reason || approve !== undefined)
        await saveMarks(directory, marks).catch((error) =>
          warn(`This lasts only while the plan is open. ${messageOf(error)}`),
        );
      return marksOf(marks);
    },
  };
}
