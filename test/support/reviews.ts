import { reviewJson } from '../../electron/cli/json/review.ts';
import { open } from '../../electron/open/open.ts';
import { reviewsOf } from '../../electron/open/review.ts';

/** The masked reviews of a directory. */
export const partsIn = async (dir: string) =>
  reviewsOf(await open({ paths: [dir] }, { key: new Uint8Array(32), prefer: 'unapplied' }));

/** As `--json` prints it. */
export const reviewIn = async (dir: string) => reviewJson(await partsIn(dir));

/** One line for each reason, to be read at a glance. */
export const reasonsIn = async (dir: string) =>
  (await reviewIn(dir)).reasons.map(
    ({ reason, text, changes }) => `${reason}: ${text} ${changes.toSorted().join(' ')}`,
  );
